"""A newsroom's own places, from a CSV file."""

from pathlib import Path

from imagenews.errors import UsageError
from imagenews.places.coordinates import parse_position
from imagenews.spreadsheet import csv_rows

COLUMNS = {
    "name": ("name", "place", "town", "village", "locality"),
    "lat": ("lat", "latitude"),
    "lon": ("lon", "lng", "long", "longitude"),
    "region": ("region", "district", "state"),
}


def read_own_places(path: Path) -> list[tuple[str, float, float, str | None]]:
    """Each row's name, latitude, longitude and region."""
    return [_place(row, f"{path}, line {line}") for line, row in csv_rows(path, COLUMNS, ("name", "lat", "lon"))]


def _place(cells: dict[str, str], where: str) -> tuple[str, float, float, str | None]:
    row = {key: " ".join(cell.split()) for key, cell in cells.items()}
    position = parse_position(f"{row.get('lat', '')}; {row.get('lon', '')}")
    if "name" not in row or position is None:
        shown = ", ".join(row.values())
        raise UsageError(f"{where}: {shown!r} is not a name with a latitude and a longitude in degrees.")
    return row["name"], *position, row.get("region")
