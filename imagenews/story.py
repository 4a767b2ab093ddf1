"""The types that every stage passes around. Their JSON form is the public format."""

import re
import secrets
from datetime import UTC, date, datetime
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, Field, PlainSerializer

Source = Literal["scene", "caption", "place", "time", "gazetteer", "metadata", "notes"]
Author = Literal["model", "fallback", "editor"]
Status = Literal["queued", "failed", "draft", "approved", "spiked"]
PlaceSource = Literal["typed", "search", "pin", "device"]
"""How a person gave a position."""
Precision = Literal["rounded", "exact", "withheld"]


def printable(text: str, stand_in: str = "") -> str:
    """Without the characters that XML, Word or UTF-8 cannot hold."""
    return re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufffe\uffff]", stand_in, text)


def read_moment(value: Any) -> Any:
    if isinstance(value, str):
        return datetime.fromisoformat(value) if "T" in value else date.fromisoformat(value)
    return value


# Some files record a day and no time, and that must not turn into midnight.
Moment = Annotated[
    datetime | date, BeforeValidator(read_moment), PlainSerializer(lambda value: value.isoformat(), when_used="json")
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
    position_source: PlaceSource | Literal["sidecar", "exif", "xmp"] | None = None
    taken_at: Moment | None = None
    time_source: Literal["typed", "file"] | None = None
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
    fingerprint: str = ""
    """Of its pixels alone, so it outlasts a new name or new tags."""
    caption_by: Literal["model", "photographer", "editor"] = "model"
    alt_text: str = ""
    scene: str | None = None
    edited: list[str] = []
    """The fields that an editor has set. Neither a redraft nor the file's own tags change them."""


class Fact(BaseModel, frozen=True):
    id: str
    source: Source
    text: str


class Paragraph(BaseModel):
    text: str
    facts: list[str]
    sources: list[Source]
    written_by: Author


class Translated(BaseModel):
    text: str
    flags: list[str] = []
    """What seems wrong with it."""


class Translation(BaseModel):
    headline: str
    captions: list[str]
    body: list[Translated]
    flags: list[str] = []
    """Those of the headline and the captions."""
    stale: bool = False
    written_by: Literal["model", "editor"] = "model"
    model: str
    made_from: str
    """The `wording` of the story that it translates."""


class Approval(BaseModel):
    by: str
    at: datetime


class Story(BaseModel):
    """Until it is drafted, a story has only its photos and notes."""

    id: str = Field(default_factory=lambda: secrets.token_hex(6))
    status: Status = "draft"
    revision: int = 1
    drafted_at: datetime = Field(default_factory=lambda: datetime.now(UTC))
    headline: str = ""
    headline_by: Author = "fallback"
    dateline: str | None = None
    scene: str | None = None
    topic: str | None = None
    """The scene's IPTC Media Topic."""
    place: Place | None = None
    taken_at: Moment | None = None
    notes: str | None = None
    """As typed, private lines included."""
    private_notes: str | None = None
    facts: list[Fact] = []
    body: list[Paragraph] = []
    photos: list[StoryPhoto]
    to_confirm: list[str] = []
    confirmed: list[str] = []
    models: dict[str, str] = {}
    translations: dict[str, Translation] = {}
    reporter: str | None = None
    edited_by: str | None = None
    cut: list[str] | None = None
    """The facts whose paragraphs an editor removed. None until an editor changes the body."""
    approval: Approval | None = None
    share_place: Precision = "rounded"
    share_credit: bool = True
    merged_into: str | None = None
    error: str | None = None

    def wording(self) -> str:
        """A digest of all the text that a reader sees."""
        captions = [photo.caption for photo in self.photos]
        return sha256(repr((self.headline, [one.text for one in self.body], captions)).encode()).hexdigest()[:16]

    def settle(self) -> None:
        """Bring up to date the fields that follow from others. It takes the first place and time that are known."""
        self.place = next((photo.place for photo in self.photos if photo.place), None)
        self.dateline = self.place.dateline if self.place else None
        self.taken_at = next((photo.taken_at for photo in self.photos if photo.taken_at), None)
        self.confirmed = [item for item in self.to_confirm if item in self.confirmed]
        for translation in self.translations.values():
            translation.stale = translation.made_from != self.wording()
