"""The GeoNames towns that ship with the package, as arrays."""

import json
import math
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

INDEX = Path(__file__).with_name("towns.npz")
EARTH_RADIUS_KM = 6371.0
PEOPLE_PER_KM2 = 5000
SMALLEST_RADIUS_KM = 1.5
NEAR_KM = 8  # beyond a town's edge
COMPASS = ["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"]
PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})


def fold(name: str) -> str:
    """A name without the accents, case and punctuation that people leave out."""
    letters = unicodedata.normalize("NFKD", name.casefold().translate(PLAIN_LETTERS))
    words = re.findall(r"[^\W_]+", re.sub(r"[\u0300-\u036f'’‘`ʻ]", "", letters))
    return " ".join({"st": "saint", "ste": "sainte"}.get(word, word) for word in words)


def distance_km(lat: float, lon: float, lats: ArrayLike, lons: ArrayLike) -> NDArray[np.float64]:
    start, end, turn = math.radians(lat), np.radians(lats), np.radians(np.subtract(lons, lon))
    haversine = np.sin((end - start) / 2) ** 2 + math.cos(start) * np.cos(end) * np.sin(turn / 2) ** 2
    return np.asarray(2 * EARTH_RADIUS_KM * np.arcsin(np.sqrt(np.minimum(haversine, 1))))


def radius_km(population: ArrayLike) -> NDArray[np.float64]:
    """GeoNames gives a town's centre and no boundary, so its extent is reckoned from its population."""
    return np.asarray(np.maximum(np.sqrt(np.divide(population, math.pi * PEOPLE_PER_KM2)), SMALLEST_RADIUS_KM))


@dataclass(frozen=True)
class Town:
    name: str
    lat: float
    lon: float
    country_code: str | None
    region: str | None
    population: int

    @property
    def radius(self) -> float:
        return float(radius_km(self.population))

    def km_to(self, lat: float, lon: float) -> float:
        return float(distance_km(self.lat, self.lon, lat, lon))

    def direction_to(self, lat: float, lon: float) -> str:
        start, end, turn = math.radians(self.lat), math.radians(lat), math.radians(lon - self.lon)
        east = math.sin(turn) * math.cos(end)
        north = math.cos(start) * math.sin(end) - math.sin(start) * math.cos(end) * math.cos(turn)
        return COMPASS[round(math.degrees(math.atan2(east, north)) / 45) % 8]


class Towns:
    """Rows are sorted by time zone, so a zone's towns are one slice."""

    def __init__(self) -> None:
        with np.load(INDEX) as index:
            self._lat, self._lon = index["lat"] / 1e4, index["lon"] / 1e4
            self._population, self._area = index["population"], index["area"]
            self._names = index["names"].tobytes().decode().split("\n")
            tables = json.loads(index["tables"].tobytes())
        self._areas, self._zones, self._countries = tables["areas"], tables["zones"], tables["countries"]

    def _town(self, row: int) -> Town:
        code, region = self._areas[self._area[row]]
        lat, lon = float(self._lat[row]), float(self._lon[row])
        return Town(self._names[row], lat, lon, code, region or None, int(self._population[row]))

    def around(self, lat: float, lon: float, zones: Iterable[str]) -> list[Town]:
        """In these time zones, the three nearest towns and all that the point is in or near, nearest first."""
        rows = np.concatenate([np.arange(*self._zones.get(zone, (0, 0))) for zone in zones])
        distances = distance_km(lat, lon, self._lat[rows], self._lon[rows])
        if len(rows) > 3:
            keep = distances <= np.maximum(np.partition(distances, 2)[2], radius_km(self._population[rows]) + NEAR_KM)
            rows, distances = rows[keep], distances[keep]
        return [self._town(row) for row in rows[np.argsort(distances)]]

    def largest(self, count: int, near: tuple[float, float] | None = None, within_km: float = 0) -> list[Town]:
        rows = np.arange(len(self._lat))
        if near:
            rows = rows[np.abs(self._lat - near[0]) < within_km / 110]
            rows = rows[distance_km(*near, self._lat[rows], self._lon[rows]) < within_km]
        return [self._town(row) for row in rows[np.argsort(-self._population[rows], kind="stable")[:count]]]

    @cached_property
    def _spellings(self) -> list[str]:
        with np.load(INDEX) as index:
            return list(index["spellings"].tobytes().decode().split("\n"))

    def named(self, name: str) -> list[Town]:
        """Towns of this name. The larger ones also answer to their other names: Bombay, Roma."""
        key = f"|{fold(name)}|"
        return [self._town(row) for row, spellings in enumerate(self._spellings) if key in spellings]

    def country_name(self, code: str | None) -> str | None:
        return str(self._countries[code][0]).removeprefix("The ") if code in self._countries else None

    def country_code(self, name: str) -> str | None:
        wanted = {"uk": "gb", "britain": "gb"}.get(fold(name), fold(name)).removeprefix("the ")
        for code, (_, long_code, _) in self._countries.items():
            if wanted in (code.lower(), long_code.lower(), fold(self.country_name(code) or "")):
                return str(code)
        return None

    def capital(self, code: str | None) -> Town | None:
        row = self._countries[code][2] if code in self._countries else None
        return None if row is None else self._town(row)


@cache
def towns() -> Towns:
    return Towns()
