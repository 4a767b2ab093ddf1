"""From a position to words, and from a typed name to a position."""

import re
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from tzfpy import get_tz, get_tzs

from imagenews.errors import UsageError
from imagenews.places.coordinates import parse_position
from imagenews.places.own_places import read_own_places
from imagenews.places.towns import NEAR_KM, Town, fold, towns
from imagenews.story import Place

CITY_POPULATION = 100_000
CITY_CORE = 0.65  # of its radius: farther out, a suburb keeps its own name
FAR_BETTER_KNOWN = 20  # times the population of the next town of that name
TAKES_THE = re.compile(r"^United |Republic|Islands|Netherlands|Philippines|Bahamas|Maldives|Seychelles|Gambia|Territor")


@dataclass(frozen=True)
class Pin:
    """A position that the reporter gave."""

    lat: float
    lon: float
    place: Place
    warning: str | None = None


class Gazetteer:
    def __init__(self, home_country: str | None = None, own_places: Path | None = None) -> None:
        self._towns = towns()
        self._home = self._towns.country_code(home_country) if home_country else None
        if home_country and not self._home:
            raise UsageError(f"No country is called {home_country!r}. Give its English name or ISO code, such as MU.")
        self._own: list[Town] = []
        for name, lat, lon, region in read_own_places(own_places) if own_places else []:
            known = self._town_at(lat, lon, self._towns.around(lat, lon, _zones(lat, lon)))
            code, region = (known.country_code, region or known.region) if known else (None, region)
            self._own.append(Town(name, lat, lon, code, region, population=0))

    def locate(self, lat: float, lon: float) -> Place:
        """Only towns in the point's own time zone count, which keeps a border town's neighbour abroad out."""
        zones = _zones(lat, lon)
        if zones[0].startswith("Etc/"):
            return Place(label="at sea", phrase="at sea", dateline="AT SEA", timezone=zones[0])
        around = self._towns.around(lat, lon, zones)
        town = self._town_at(lat, lon, around)
        if town is None:
            return self._uninhabited(zones[0])
        own = [
            mine
            for mine in self._own
            if mine.country_code == town.country_code and mine.km_to(lat, lon) <= around[0].km_to(lat, lon) + 0.1
        ]
        mine = min(own, key=lambda place: place.km_to(lat, lon), default=None)
        if mine and (mine.km_to(lat, lon) <= mine.radius or town.km_to(lat, lon) > town.radius):
            town = mine
        return self._describe(town, lat, lon, zones[0], one_region=len({near.region for near in around[:3]}) == 1)

    def find(self, typed: str) -> Pin:
        """Read coordinates, or "Town", "Town, Country" or "Town, Region, Country"."""
        if position := parse_position(typed):
            return Pin(*position, self.locate(*position))
        if not re.search(r"[^\W\d_]{2}", typed):
            raise UsageError(f"{typed!r} is not a position. Give latitude, then longitude, such as -20.3163,57.5259.")
        if not (found := self._named(typed)):
            raise UsageError(
                f"The gazetteer has no place called {typed!r}. Check the spelling, try 'Town, Country', "
                "or give coordinates as LAT,LON."
            )
        found = [town for town in found if town.country_code == self._home] or found
        town, *others = sorted(found, key=lambda town: -town.population)
        others = [other for other in others if other.km_to(town.lat, town.lon) > town.radius + NEAR_KM]
        if others and others[0].population * FAR_BETTER_KNOWN >= town.population:
            listed = "; ".join(f"{self._full_name(one)} ({one.lat},{one.lon})" for one in [town, *others][:10])
            more = f"; and {len(others) - 9} more" if len(others) > 9 else ""
            raise UsageError(f"{typed!r} is ambiguous. Give one of these, by name or coordinates: {listed}{more}.")
        doubt = f"{typed!r} was taken as {self._full_name(town)}; smaller places share the name." if others else None
        return Pin(town.lat, town.lon, self._describe(town, town.lat, town.lon, _zones(town.lat, town.lon)[0]), doubt)

    def search(self, typed: str) -> list[tuple[str, float, float]]:
        """The full name and the position of each town that it may mean, the likeliest first."""
        found = sorted(self._named(typed), key=lambda town: (town.country_code != self._home, -town.population))
        return [(self._full_name(town), town.lat, town.lon) for town in found[:8]]

    def _named(self, typed: str) -> list[Town]:
        name, *areas = (part.strip() for part in typed.split(","))
        found = [town for town in self._own if fold(town.name) == fold(name) and self._lies_in(town, areas)]
        return found or [town for town in self._towns.named(name) if self._lies_in(town, areas)]

    def _lies_in(self, town: Town, areas: list[str]) -> bool:
        region = f" {fold(town.region or '')} "
        return all(
            f" {fold(area)} " in region or self._towns.country_code(area) == town.country_code for area in areas if area
        )

    def _full_name(self, town: Town) -> str:
        return _listed(town.name, town.region, self._towns.country_name(town.country_code))

    def _town_at(self, lat: float, lon: float, around: list[Town]) -> Town | None:
        """The town that a reader knows: a city rather than its district, except at home."""
        if not around:
            return None
        nearest = next((town for town in around if town.km_to(lat, lon) <= town.radius), around[0])
        # A city's extent is only reckoned, so it is not trusted across a border.
        around = [town for town in around if (town.country_code, town.region) == (nearest.country_code, nearest.region)]
        inside = [town for town in around if town.km_to(lat, lon) <= town.radius]
        if nearest.country_code == self._home:
            return inside[0] if inside else nearest
        town = min(inside, key=lambda town: town.km_to(lat, lon) / town.radius, default=nearest)
        cities = [
            city
            for city in around
            if city.population >= max(CITY_POPULATION if inside else 20_000, 3 * town.population)
            and city.km_to(lat, lon) <= (CITY_CORE * city.radius if inside else city.radius + NEAR_KM)
        ]
        return max(cities, key=lambda city: city.population, default=town)

    def _describe(self, town: Town, lat: float, lon: float, zone: str, one_region: bool = True) -> Place:
        km = town.km_to(lat, lon)
        country = self._towns.country_name(town.country_code)
        abroad = country if town.country_code != self._home and country != town.name else None
        state = town.region if town.country_code == "US" else None
        if km <= town.radius:
            phrase, dateline = f"in {town.name}", _listed(town.name.upper(), state or abroad)
        elif km <= town.radius + NEAR_KM:
            phrase, dateline = f"near {town.name}", _listed(f"NEAR {town.name.upper()}", state or abroad)
        else:
            phrase, state = f"about {_km(km)} {town.direction_to(lat, lon)} of {town.name}", town.region
            # Between regions, the nearest town's region need not be the photo's.
            dateline = _listed(state.upper(), abroad) if state and one_region else (country or phrase).upper()
        return Place(
            name=town.name,
            region=town.region,
            country=country,
            country_code=town.country_code,
            distance_km=round(km, 1),
            label=_listed(phrase.removeprefix("in "), state if state != town.name else None, abroad),
            phrase=phrase,
            dateline=dateline,
            timezone=zone,
            context=self._context(town) if abroad else None,
        )

    def _context(self, town: Town) -> str | None:
        capital = self._towns.capital(town.country_code)
        if capital is None or (km := capital.km_to(town.lat, town.lon)) <= capital.radius:
            return None
        # Far from the capital, the distance to it tells a reader nothing.
        if km > 300 or town.population > 1_000_000 or town.country_code in ("IL", "PS"):
            return None
        direction = capital.direction_to(town.lat, town.lon)
        return f"{town.name} is about {_km(km)} {direction} of the capital, {capital.name}."

    def _uninhabited(self, zone: str) -> Place:
        rows = (line.split("\t") for line in files("tzdata").joinpath("zoneinfo/zone.tab").read_text().splitlines())
        code = next((row[0] for row in rows if row[2:3] == [zone]), None)
        country = self._towns.country_name(code)
        name = country or "a remote area"
        phrase = f"in the {name}" if TAKES_THE.search(name) else f"in {name}"
        return Place(
            country=country, country_code=code, label=name, phrase=phrase, dateline=name.upper(), timezone=zone
        )


def _zones(lat: float, lon: float) -> list[str]:
    """The point's time zone first, then any that overlap it."""
    zones = [zone for zone in [get_tz(lon, lat), *get_tzs(lon, lat)] if zone] or ["Etc/UTC"]
    return sorted(dict.fromkeys(zones), key=lambda zone: zone.startswith("Etc/"))


def _km(km: float) -> str:
    return f"{round(km) if km < 100 else round(km / 10) * 10:,} km"


def _listed(*parts: str | None) -> str:
    return ", ".join(part for part in parts if part)
