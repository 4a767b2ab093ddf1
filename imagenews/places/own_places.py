"""A newsroom's own places, from a CSV file."""

import csv
import io
from pathlib import Path

from imagenews.errors import UsageError
from imagenews.places.coordinates import parse_position
from imagenews.places.towns import fold
from imagenews.settings import read_text

COLUMNS = {
    "name": ("name", "place", "town", "village", "locality"),
    "lat": ("lat", "latitude"),
    "lon": ("lon", "lng", "long", "longitude"),
    "region": ("region", "district", "state"),
}


def read_own_places(path: Path) -> list[tuple[str, float, float, str | None]]:
    """Each row's name, latitude, longitude and region. Rows above the header, and empty ones, are passed over."""
    text = read_text(path)
    for delimiter in ",;\t|":
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        for row in reader:
            header = {key: at for at, cell in enumerate(row) for key, names in COLUMNS.items() if fold(cell) in names}
            if header.keys() >= {"name", "lat", "lon"}:
                rows = (cells for cells in reader if any(map(str.strip, cells)) and cells != row)
                return [_place(cells, header, len(row), f"{path}, line {reader.line_num}") for cells in rows]
    raise UsageError(f"{path} has no header row. It needs the columns name, lat and lon; region is optional.")


def _place(cells: list[str], header: dict[str, int], width: int, where: str) -> tuple[str, float, float, str | None]:
    row = {key: " ".join(cells[at].split()) if at < len(cells) else "" for key, at in header.items()}
    position = parse_position(f"{row['lat']}; {row['lon']}")
    if not row["name"] or position is None or any(map(str.strip, cells[width:])):
        raise UsageError(f"{where}: {', '.join(cells)!r} is not a name with a latitude and a longitude in degrees.")
    return row["name"], *position, row.get("region") or None
