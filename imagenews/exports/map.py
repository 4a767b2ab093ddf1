"""The map of one story or of many."""

import gzip
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

import folium

from imagenews.places.towns import Town, towns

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


class Marker(NamedTuple):
    lat: float
    lon: float
    title: str
    place: str
    link: str | None = None
    picture: str | None = None


@dataclass(frozen=True)
class Map:
    """folium runs Jinja over any text that it is given, and is slow over many markers, so those go in `data`."""

    name: str
    script: str
    data: dict[str, Any]


def draw_map(markers: Sequence[Marker], tiles: str | None, view: Sequence[tuple[float, float]] = ()) -> Map | None:
    """With no markers there is no map, unless it is given points to have in `view`."""
    if not (points := [(marker.lat, marker.lon) for marker in markers] or list(view)):
        return None
    lats, lons = [lat for lat, _ in points], [lon for _, lon in points]
    eastward = [lon % 360 for lon in lons]
    if max(eastward) - min(eastward) < min(90, max(lons) - min(lons) - 1):  # Both sides of the date line, in one view.
        lons = eastward
    chart = folium.Map(location=(lats[0], lons[0]), tiles=None, prefer_canvas=True, scroll_wheel_zoom=False)
    chart.options["max_zoom"] = 18  # folium sets it only on a tile layer, and clustering needs it.
    figure = chart.get_root()
    figure.render()
    data = {
        "markers": [(marker.lat, lon, *marker[2:]) for marker, lon in zip(markers, lons, strict=False)],
        "bounds": [[min(lats), min(lons)], [max(lats), max(lons)]],
        "towns": _town_names(points),
        "tiles": tiles,
    }
    return Map(chart.get_name(), figure.script.render(), data)  # type: ignore[attr-defined]


def _town_names(points: Sequence[tuple[float, float]]) -> list[tuple[str, float, float]]:
    """Labels for a map without tiles, the largest first: the world's cities and the towns around the markers."""
    neighbourhoods = list(dict.fromkeys((round(lat, 1), round(lon, 1)) for lat, lon in points))
    named = _around(None).union(*map(_around, neighbourhoods[:MOST_NEIGHBOURHOODS]))
    return [(town.name, town.lat, town.lon) for town in sorted(named, key=lambda town: (-town.population, town.name))]


@lru_cache(4096)
def _around(centre: tuple[float, float] | None) -> frozenset[Town]:
    return frozenset(
        towns().largest(12, centre, 30) + towns().largest(20, centre, 150) if centre else towns().largest(150)
    )


def map_assets() -> dict[str, bytes]:
    """The files that a page with a map loads, by name. All are local, so it works with no network."""
    assets = {
        name: files(package).joinpath("data", name).read_bytes()
        for package, names in LIBRARIES.items()
        for name in names
    }
    return assets | {"outlines.js": b"const OUTLINES = " + gzip.decompress(OUTLINES.read_bytes()) + b";"}
