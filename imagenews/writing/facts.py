"""The closed list of facts that a story may draw on."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import partial

from imagenews.kinds import Kind
from imagenews.places.local_time import today_at
from imagenews.places.towns import fold, towns
from imagenews.story import Fact, Source, StoryPhoto
from imagenews.wording import mentions, outside_quotes, parts_of_speech
from imagenews.writing import style

LOCAL_TOWNS, LOCAL_KM = 40, 20


@dataclass(frozen=True)
class Sighting:
    """A photo, and what the models saw in it."""

    photo: StoryPhoto
    scene: Kind | None = None
    description: str | None = None


@dataclass(frozen=True)
class PhotoFacts:
    seen: Fact | None
    own_caption: Fact | None
    place: Fact | None
    day: Fact | None
    taken: Fact | None
    """The time of day with the day, as far as they are known."""


@dataclass
class Facts:
    all: list[Fact] = field(default_factory=list)
    notes: list[Fact] = field(default_factory=list)
    photos: list[PhotoFacts] = field(default_factory=list)
    kind: Kind | None = None
    scene: Fact | None = None
    scene_headline: str = ""
    scene_day: Fact | None = None
    towns: list[str] = field(default_factory=list)
    """The photos' own, and those around."""
    place: Fact | None = None
    day: Fact | None = None
    context: Fact | None = None

    def add(self, source: Source, text: str | None) -> Fact | None:
        if not text:
            return None
        if not any((fact.source, fact.text) == (source, text) for fact in self.all):
            self.all.append(Fact(id=f"f{len(self.all) + 1}", source=source, text=text))
        return next(fact for fact in self.all if (fact.source, fact.text) == (source, text))


def gather_facts(sightings: Sequence[Sighting], notes: Sequence[str], today: date | None = None) -> Facts:
    """The first sighting is the lead photo. The story takes the first place and the first day that are known."""
    facts, lead = Facts(), sightings[0]
    place = next((sighting.photo.place for sighting in sightings if sighting.photo.place), None)
    facts.towns = _towns_around([sighting.photo for sighting in sightings])
    for note in notes:
        facts.notes += filter(None, [facts.add("notes", outside_quotes(note, partial(_with_towns, facts.towns)))])
    if kind := lead.scene:
        named = (text for word, text in kind.settings.items() if mentions(lead.description or "", word))
        setting = next(named, kind.setting)
        facts.kind, facts.scene = kind, facts.add("scene", _worded(kind.lead, setting))
        facts.scene_headline = _worded(kind.headline, style.without_articles(setting))
    facts.photos = [_photo_facts(facts, sighting, today) for sighting in sightings]
    facts.place = next((photo.place for photo in facts.photos if photo.place), None)
    facts.day = next((photo.day for photo in facts.photos if photo.day), None)
    if facts.scene and lead.photo.taken_at and facts.day:
        facts.scene_day = facts.add("time", style.part_of_day(facts.day.text, lead.photo.taken_at))
    facts.context = facts.add("gazetteer", place.context if place else None)
    return facts


def _worded(wording: str, setting: str) -> str:
    return style.capitalised(wording.replace("{setting}", setting).strip(" ."))


def _towns_around(photos: Sequence[StoryPhoto]) -> list[str]:
    names = [photo.place.name for photo in photos if photo.place and photo.place.name]
    for photo in [photo for photo in photos if photo.lat is not None][:1]:
        names += [town.name for town in towns().largest(LOCAL_TOWNS, (photo.lat or 0, photo.lon or 0), LOCAL_KM)]
    return names


def _with_towns(names: list[str], text: str) -> str:
    """Reading and Bath are towns only where the reporter gave them a capital."""
    spelled = {typed: name for name in reversed(names) for typed in (name.lower(), fold(name)) if typed in text.lower()}
    for typed in sorted(spelled, key=len, reverse=True):
        if len(typed) > 3 and not parts_of_speech(typed):
            text = re.sub(rf"(?i)\b{re.escape(typed)}\b", spelled[typed].replace("\\", r"\\"), text)
    return text


def _photo_facts(facts: Facts, sighting: Sighting, today: date | None) -> PhotoFacts:
    photo, day, taken = sighting.photo, None, None
    if photo.taken_at:
        day = style.day_phrase(photo.taken_at, today or today_at(photo.place.timezone if photo.place else None))
        taken = f"at {style.clock(photo.taken_at)} {day}" if isinstance(photo.taken_at, datetime) else day
    return PhotoFacts(
        seen=facts.add("caption", sighting.description),
        own_caption=facts.add("metadata", " ".join((photo.caption or "").split())),
        place=facts.add("place", photo.place.phrase if photo.place else None),
        day=facts.add("time", day),
        taken=facts.add("time", taken),
    )
