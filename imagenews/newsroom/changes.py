"""An editor's changes to a story, and how they are applied."""

from difflib import SequenceMatcher
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from imagenews.errors import UsageError
from imagenews.newsroom.redraft import subject
from imagenews.photos.metadata import set_pin, set_time
from imagenews.places.gazetteer import Gazetteer
from imagenews.story import Paragraph, PlaceSource, Precision, Story, StoryPhoto, Translated, Translation, printable
from imagenews.writing.notes import MAX_CHARACTERS, require_limit

SAME_PARAGRAPH = 0.45  # likeness, above which an edited paragraph keeps its sources


def clean(text: str) -> str:
    return printable(text).replace("\r\n", "\n").strip()


Line = Annotated[str, Field(max_length=3000), AfterValidator(lambda text: " ".join(clean(text).split()))]
Lines = Annotated[list[Line], Field(max_length=200)]
Notes = Annotated[str, Field(max_length=2 * MAX_CHARACTERS), AfterValidator(clean)]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class PhotoChanges(Strict):
    caption: Line | None = None
    alt_text: Line | None = None
    byline: Line | None = None
    credit: Line | None = None


class TranslationChanges(Strict):
    headline: Line
    body: Lines
    captions: Lines


class Changes(Strict):
    """What is left out stays as it is."""

    revision: int | None = Field(description="The one that was edited, to be told of a conflict; or null to overwrite.")
    headline: Line | None = None
    body: Lines | None = None
    photos: dict[str, PhotoChanges] = Field(default={}, description="By sha256.")
    lead_photo: str | None = None
    place: Line | None = Field(default=None, description="A name, or LAT,LON.")
    place_source: PlaceSource = "typed"
    time: Line | None = None
    notes: Notes | None = None
    private_notes: Notes | None = None
    confirmed: Lines | None = None
    share_place: Precision | None = None
    share_credit: bool | None = None
    translations: dict[str, TranslationChanges] = {}


def apply(changes: Changes, story: Story, gazetteer: Gazetteer) -> bool:
    """True if the facts have changed, so that the story needs a new draft."""
    was = story.model_copy(deep=True)
    if not story.body and (changes.headline or changes.body):
        raise UsageError("The story has no draft to edit yet.")
    if changes.headline not in (None, story.headline):
        story.headline, story.headline_by = _required(changes.headline, "headline"), "editor"
    if changes.body is not None:
        _set_body(story, [text for text in changes.body if text])
    for photo in story.photos:
        for name, value in changes.photos.get(photo.sha256, PhotoChanges()).model_dump(exclude_none=True).items():
            if value != (getattr(photo, name) or ""):
                setattr(photo, name, _required(value, name) if name in ("caption", "alt_text") else value or None)
                photo.caption_by = "editor" if name == "caption" else photo.caption_by
                _mark(photo, name)
    set_place_and_time(story.photos, changes.place, changes.place_source, changes.time, gazetteer)
    _set_lead_photo(story, changes.lead_photo)
    for name in ("notes", "private_notes"):
        if (text := getattr(changes, name)) is not None and text != clean(getattr(story, name) or ""):
            setattr(story, name, text or None)
    require_limit(story.notes or "")
    for name in ("confirmed", "share_place", "share_credit"):
        if (value := getattr(changes, name)) is not None:
            setattr(story, name, value)
    for language, edited in changes.translations.items():
        if language not in story.translations:
            raise UsageError(f"The story has no translation into {language}.")
        _set_translation(story, story.translations[language], edited)
    story.settle()
    return story.notes != was.notes or _facts(story) != _facts(was)


def set_place_and_time(
    photos: list[StoryPhoto], place: str | None, source: PlaceSource, time: str | None, gazetteer: Gazetteer
) -> None:
    pin = gazetteer.find(place) if place else None
    for photo in photos:
        if pin:
            set_pin(photo, pin, source)
            _mark(photo, "place", *["taken_at"] * bool(photo.taken_at))
        if time:
            set_time(photo, time)
            _mark(photo, "taken_at")


def _facts(story: Story) -> dict[str, object]:
    return {one.sha256: (one.lat, one.lon, str(one.taken_at), one.byline, one.credit) for one in story.photos}


def _mark(photo: StoryPhoto, *names: str) -> None:
    photo.edited = sorted({*photo.edited, *names})


def _required(text: str | None, name: str) -> str:
    if not text:
        raise UsageError(f"The {name.replace('_', ' ')} cannot be empty.")
    return text


def _set_lead_photo(story: Story, sha256: str | None) -> None:
    order = sorted(range(len(story.photos)), key=lambda at: story.photos[at].sha256 != sha256)
    fresh = [one for one in story.translations.values() if one.made_from == story.wording()]
    story.photos = [story.photos[at] for at in order]
    for translation in fresh:
        translation.captions, translation.made_from = [translation.captions[at] for at in order], story.wording()


def _set_body(story: Story, texts: list[str]) -> None:
    """An edited paragraph keeps the sources of the one that it most resembles."""
    _required("".join(texts), "body")
    unchanged = {paragraph.text: paragraph for paragraph in story.body if paragraph.text in texts}
    gone, body = [paragraph for paragraph in story.body if paragraph.text not in unchanged], []
    for text in texts:
        if text in unchanged:
            body.append(unchanged[text])
            continue
        likeness = [SequenceMatcher(None, one.text.split(), text.split()).ratio() for one in gone]
        was = gone.pop(likeness.index(max(likeness))) if max(likeness, default=0) > SAME_PARAGRAPH else None
        facts, sources = (was.facts, was.sources) if was else ([], [])
        body.append(Paragraph(text=text, facts=facts, sources=sources, written_by="editor"))
    if body != story.body:
        story.cut = [*(story.cut or []), *filter(None, (subject(story, paragraph) for paragraph in gone))]
    story.body = body


def _set_translation(story: Story, translation: Translation, edited: TranslationChanges) -> None:
    """An editor who changes a translation has the English beside it, so it is no longer stale."""
    old = {paragraph.text: paragraph for paragraph in translation.body}
    body = [old.get(text, Translated(text=text)) for text in edited.body if text]
    heads = (edited.headline, edited.captions) != (translation.headline, translation.captions)
    if heads or body != translation.body:
        if len(edited.captions) != len(story.photos) or not body:
            raise UsageError("A translation needs a body, and a caption for each photo. Translate the story again.")
        translation.headline, translation.captions = _required(edited.headline, "headline"), edited.captions
        translation.body, translation.flags = body, [] if heads else translation.flags
        translation.written_by, translation.made_from = "editor", story.wording()
