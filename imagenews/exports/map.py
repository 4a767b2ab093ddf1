"""The map of one story or of many."""

import gzip
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Any

import folium
from folium.plugins import FastMarkerCluster

from imagenews.places.towns import towns

OUTLINES = Path(__file__).with_name("outlines.json.gz")
LIBRARIES = {
    "xstatic.pkg.leaflet": [
        "leaflet.js",
        "leaflet.css",
        "images/marker-icon.png",
        "images/marker-icon-2x.png",
        "images/marker-shadow.png",
    ],
    "xstatic.pkg.leaflet_markercluster": ["leaflet.markercluster.js", "MarkerCluster.css", "MarkerCluster.Default.css"],
}
MOST_NEIGHBOURHOODS = 60  # whose towns are named on one map


@dataclass(frozen=True)
class Marker:
    lat: float
    lon: float
    title: str
    place: str
    link: str | None = None


@dataclass(frozen=True)
class Map:
    """folium runs Jinja over any text that it is given, so its script holds only numbers. The words go in `data`."""

    name: str
    script: str
    data: dict[str, Any]


def draw_map(markers: Sequence[Marker], tiles: str | None) -> Map | None:
    if not markers:
        return None
    lats, lons = [marker.lat for marker in markers], [marker.lon for marker in markers]
    eastward = [lon % 360 for lon in lons]
    if max(eastward) - min(eastward) < min(90, max(lons) - min(lons) - 1):  # Both sides of the date line, in one view.
        lons = eastward
    chart = folium.Map(location=(lats[0], lons[0]), tiles=None, prefer_canvas=True, scroll_wheel_zoom=False)
    chart.options["max_zoom"] = 18  # folium sets it only on a tile layer, and clustering needs it.
    rows = [[lat, lon, number] for number, (lat, lon) in enumerate(zip(lats, lons, strict=True))]
    FastMarkerCluster(rows, callback="storyMarker", max_cluster_radius=45).add_to(chart)
    figure = chart.get_root()
    figure.render()
    data = {
        "markers": [{"title": marker.title, "place": marker.place, "link": marker.link} for marker in markers],
        "bounds": [[min(lats), min(lons)], [max(lats), max(lons)]],
        "towns": _town_names(markers),
        "tiles": tiles,
    }
    return Map(chart.get_name(), figure.script.render(), data)  # type: ignore[attr-defined]


def _town_names(markers: Sequence[Marker]) -> list[tuple[str, float, float]]:
    """Labels for a map without tiles, the largest first: the world's cities and the towns around the markers."""
    neighbourhoods = list(dict.fromkeys((round(marker.lat, 1), round(marker.lon, 1)) for marker in markers))
    named = set(towns().largest(150))
    for centre in neighbourhoods[:MOST_NEIGHBOURHOODS]:
        named.update(towns().largest(12, centre, 30), towns().largest(20, centre, 150))
    return [(town.name, town.lat, town.lon) for town in sorted(named, key=lambda town: (-town.population, town.name))]


def map_assets() -> dict[str, bytes]:
    """The files that a page with a map loads, by name. All are local, so it works with no network."""
    assets = {
        name: files(package).joinpath("data", name).read_bytes()
        for package, names in LIBRARIES.items()
        for name in names
    }
    return assets | {"outlines.js": b"const OUTLINES = " + gzip.decompress(OUTLINES.read_bytes()) + b";"}
