"""The types that every stage passes around. Their JSON form is the public format."""

from datetime import date, datetime
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, Field, PlainSerializer

Source = Literal["scene", "caption", "place", "time", "gazetteer", "metadata", "notes"]
Author = Literal["model", "fallback", "editor"]


def _read_moment(value: object) -> object:
    if isinstance(value, str):
        return datetime.fromisoformat(value) if "T" in value else date.fromisoformat(value)
    return value


# Some files record a day and no time, and that must not turn into midnight.
Moment = Annotated[
    datetime | date, BeforeValidator(_read_moment), PlainSerializer(lambda value: value.isoformat(), when_used="json")
]


class Place(BaseModel):
    """Where a position is, in words."""

    name: str | None = None
    region: str | None = None
    country: str | None = None
    country_code: str | None = None
    distance_km: float | None = None
    label: str
    """With the country: "near Curepipe, Mauritius"."""
    phrase: str
    """As it stands in a sentence: "near Curepipe"."""
    dateline: str
    timezone: str
    context: str | None = None
    """A sentence that places the town for a distant reader."""


class Photo(BaseModel):
    """What a file, its sidecar and the reporter say about one photo."""

    file: str
    path: Path | None = Field(default=None, exclude=True)
    lat: float | None = None
    lon: float | None = None
    position_source: Literal["typed", "sidecar", "exif", "xmp"] | None = None
    taken_at: Moment | None = None
    width: int
    height: int
    place: Place | None = None
    caption: str | None = None
    byline: str | None = None
    credit: str | None = None
    copyright: str | None = None
    instructions: str | None = None
    city: str | None = None
    warnings: list[str] = []


class StoryPhoto(Photo):
    """A photo in a story. Its `caption` is the photographer's own if there is one."""

    sha256: str
    caption_by: Literal["model", "photographer"] = "model"
    alt_text: str = ""
    scene: str | None = None


class Fact(BaseModel, frozen=True):
    id: str
    source: Source
    text: str


class Paragraph(BaseModel):
    text: str
    facts: list[str]
    sources: list[Source]
    written_by: Author


class Story(BaseModel):
    id: str
    status: Literal["draft"] = "draft"
    drafted_at: datetime
    headline: str
    headline_by: Author
    dateline: str | None
    scene: str | None
    topic: str | None
    """The scene's IPTC Media Topic."""
    place: Place | None
    taken_at: Moment | None
    notes: str | None
    """As typed, private lines included."""
    facts: list[Fact]
    body: list[Paragraph]
    photos: list[StoryPhoto]
    to_confirm: list[str]
    models: dict[str, str]
    translations: dict[str, object] = {}
