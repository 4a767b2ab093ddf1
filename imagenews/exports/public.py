"""What may leave the newsroom. Every format is made from these fields, and sees no others."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import date, datetime
from functools import partial

from PIL.Image import Image

from imagenews.errors import ImagenewsError
from imagenews.places.gazetteer import Gazetteer
from imagenews.places.towns import fold
from imagenews.story import Approval, Place, Story, StoryPhoto, printable
from imagenews.translation.table import TABLE, translated_dateline
from imagenews.writing.caption import photo_credit
from imagenews.writing.style import day_of

Files = Iterator[tuple[str, bytes]]
SOURCE_TYPES = "http://cv.iptc.org/newscodes/digitalsourcetype/"
MACHINE_TEXT, CAMERA_PHOTO = f"{SOURCE_TYPES}trainedAlgorithmicMedia", f"{SOURCE_TYPES}digitalCapture"
TOPICS = "http://cv.iptc.org/newscodes/mediatopic/"
DISTANCE = re.compile(r"[\d,]+ km")
# Before any other word, a town may be part of something else: "in Curepipe market".
AFTER_A_PLACE = "|".join(
    [
        r"on|at|and|by|for|since|after|from|to|until|through|over|with|shows|carries|has|have|was|were|is|are|will|\w+ed",
        "a|le|e|ek|finn|pe|ti|pou|depi|montre",
        *TABLE["calendar"].values(),
    ]
)


class WithheldError(ImagenewsError):
    """A story's text gives away what an editor chose to withhold."""


@dataclass(frozen=True)
class PublicPhoto:
    name: str
    caption: str
    alt_text: str
    byline: str | None
    credit: str | None
    copyright: str | None
    pixels: Callable[[int], Image]
    """Bare pixels, with at most so many on the long side."""


@dataclass(frozen=True)
class PublicPlace:
    label: str
    town: str | None
    region: str | None
    country: str | None
    lat: float
    lon: float


@dataclass(frozen=True)
class PublicStory:
    """One story in one language."""

    id: str
    language: str
    revision: int
    headline: str
    dateline: str | None
    body: tuple[str, ...]
    photos: tuple[PublicPhoto, ...]
    place: PublicPlace | None
    day: date | None
    written_at: datetime
    topic: str | None
    approval: Approval | None
    notice: str

    @property
    def paragraphs(self) -> list[str]:
        lead, *rest = self.body
        return [f"{self.dateline} — {lead}" if self.dateline else lead, *rest]


def editions(story: Story, gazetteer: Gazetteer, pixels: Callable[[StoryPhoto, int], Image]) -> list[PublicStory]:
    """The English, then each translation that is not stale."""
    place, dateline, swaps = _shared_place(story, gazetteer)
    credits = [] if story.share_credit else [name for photo in story.photos for name in _credits(photo)]
    towns = [name for photo in story.photos if story.share_place == "withheld" for name in _towns(photo.place)]

    def shown(text: str) -> str:
        for pattern, replacement in swaps:
            text = re.sub(pattern, replacement.replace("\\", r"\\"), text)
        for name in credits:
            text = re.sub(rf" ?\([^()]*{re.escape(name)}[^()]*\)", "", text)
        for kind, names in (("place", towns), ("credit", credits)):
            if told := next((name for name in names if f" {fold(name)} " in f" {fold(text)} "), None):
                raise WithheldError(
                    f"Story {story.id} has its {kind} withheld, but its text names {told}. Edit that out."
                )
        return printable(text)

    def credited(text: str | None) -> str | None:
        return printable(text) if text and story.share_credit else None

    told = [not (story.share_place == "withheld" and "gazetteer" in one.sources) for one in story.body]
    photos = tuple(
        PublicPhoto(
            f"{story.id}-{number}.jpg",
            shown(photo.caption or ""),
            shown(photo.alt_text),
            credited(photo.byline),
            credited(photo.credit),
            credited(photo.copyright),
            partial(pixels, photo),
        )
        for number, photo in enumerate(story.photos, 1)
    )
    checked = f"Approved by {story.approval.by}." if story.approval else "Not approved by an editor."
    english = PublicStory(
        id=story.id,
        language="en",
        revision=story.revision,
        headline=shown(story.headline),
        dateline=dateline,
        body=tuple(shown(one.text) for one, kept in zip(story.body, told, strict=True) if kept),
        photos=photos,
        place=place,
        day=day_of(story.taken_at) if story.taken_at else None,
        written_at=story.approval.at if story.approval else story.drafted_at.replace(microsecond=0),
        topic=story.topic,
        approval=story.approval,
        notice=f"Machine-written from a photo and a reporter's notes. {checked}",
    )
    made = [english]
    for language, one in story.translations.items():
        if not one.stale:
            kept = told if len(told) == len(one.body) else [True] * len(one.body)
            flagged = len(one.flags) + sum(bool(paragraph.flags) for paragraph in one.body)
            doubts = f" The translator flagged {flagged} of its sentences as doubtful." if flagged else ""
            translated = replace(
                english,
                id=f"{story.id}-{language}",
                language=language,
                headline=shown(one.headline),
                dateline=translated_dateline(dateline, language),
                body=tuple(shown(paragraph.text) for paragraph, keep in zip(one.body, kept, strict=True) if keep),
                photos=tuple(replace(a, caption=shown(b)) for a, b in zip(photos, one.captions, strict=True)),
                notice=f"Machine-written and machine-translated.{doubts} {checked}",
            )
            made.append(translated)
    return made


def _credits(photo: StoryPhoto) -> list[str]:
    return [name for name in (photo_credit(photo, None), photo.byline, photo.credit) if name]


def _towns(place: Place | None) -> list[str]:
    return [place.name, TABLE["places"].get(place.name, place.name)] if place and place.name else []


def _shared_place(story: Story, gazetteer: Gazetteer) -> tuple[PublicPlace | None, str | None, list[tuple[str, str]]]:
    """The place and dateline to give out, and the changes to the text that go with them."""
    shared, swaps = [], []
    for photo in story.photos:
        if not (place := photo.place) or photo.lat is None or photo.lon is None:
            continue
        if story.share_place == "withheld":
            swaps += _without(place)
            continue
        lat, lon = (
            (photo.lat, photo.lon) if story.share_place == "exact" else (round(photo.lat, 2), round(photo.lon, 2))
        )
        if story.share_place == "rounded" and (distance := DISTANCE.search(place.phrase)):
            place = gazetteer.locate(lat, lon)
            swaps.append((re.escape(photo.place.phrase), place.phrase))
            if rounded := DISTANCE.search(place.phrase):  # as a translation has it
                swaps.append(
                    (rf"(?<!about )\b{distance[0]}(?=.{{0,30}}{re.escape(photo.place.name or '')})", rounded[0])
                )
        shared.append((PublicPlace(place.label, place.name, place.region, place.country, lat, lon), place.dateline))
    return (*shared[0], swaps) if shared else (None, None, swaps)


def _without(place: Place) -> list[tuple[str, str]]:
    """The phrase with the region and country that a caption adds, in English and in Kreol."""
    areas = [name for area in (place.region, place.country) if area for name in (area, TABLE["places"].get(area, area))]
    tail = rf"(, ({'|'.join(map(re.escape, areas))})\b)*" if areas else ""
    kreol = [rf"(dan|pre ar) {re.escape(name)}" for name in _towns(place)]
    phrases = [
        (rf" {phrase}{tail}(?=$|[,.;:]| ({AFTER_A_PLACE})\b)", "") for phrase in (re.escape(place.phrase), *kreol)
    ]
    return [*phrases, (" taken(?= shows| carries)| pran(?= montre)", "")]
