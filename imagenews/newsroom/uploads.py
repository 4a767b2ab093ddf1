"""Photos that a reporter sends, and the story that they become."""

import shutil
import time
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

from pydantic import BaseModel

from imagenews.archive import jobs, sources, stories
from imagenews.errors import PhotoError
from imagenews.newsroom.changes import Line, Notes, clean, set_place_and_time
from imagenews.newsroom.folder import WorkingFolder
from imagenews.newsroom.readers import Readers
from imagenews.pipeline import require_count
from imagenews.places.gazetteer import Gazetteer
from imagenews.story import PlaceSource, Story, StoryPhoto
from imagenews.writing.notes import require_limit

SCRATCH = ".uploads"
KEPT = 7 * 24 * 3600  # seconds, for a photo that is never sent with a story


class Filing(BaseModel):
    """What a reporter sends with the photos."""

    notes: Notes = ""
    private_notes: Notes = ""
    place: Line = ""
    place_source: PlaceSource = "typed"
    time: Line = ""
    reporter: Line = ""


def scratch(folder: WorkingFolder) -> TemporaryDirectory[str]:
    (folder.path / SCRATCH).mkdir(exist_ok=True)
    return TemporaryDirectory(dir=folder.path / SCRATCH)


def receive(folder: WorkingFolder, readers: Readers, name: str, content: BinaryIO) -> StoryPhoto:
    shown = " ".join(clean(name).replace("\\", "/").rpartition("/")[2].split())[-120:] or "photo"
    # The sender's name for the file is shown, but only its plain characters reach the disk.
    safe = "_" + "".join(char if char.isascii() and (char.isalnum() or char in "-.") else "_" for char in shown)
    with scratch(folder) as place:
        with Path(place, safe).open("wb") as file:
            shutil.copyfileobj(content, file)
        try:
            photo = readers.read(Path(place, safe))
        except PhotoError as error:
            raise PhotoError(str(error).replace(safe, shown, 1)) from None
    photo.file = shown
    with folder.archive.writing() as database:
        sources.hold(database, photo, uploaded=True)
    return photo


def submit(folder: WorkingFolder, uploaded: Sequence[str], filing: Filing, gazetteer: Gazetteer) -> str:
    """Queue a story and return its id. Sent twice, or with nothing new, it is the story that there already is."""
    require_count(len(uploaded))
    require_limit(filing.notes)
    key = sha256(repr((sorted(set(uploaded)), filing.model_dump())).encode()).hexdigest()
    with folder.archive.writing() as database:
        if earlier := stories.sent_as(database, key):
            return earlier
        held = [sources.held(database, name) for name in uploaded]
        if not all(held):
            raise PhotoError("A photo is no longer on the server. Send it again.")
        photos = list({photo.fingerprint: photo for photo in held if photo}.values())
        showing = [stories.showing(database, photo.fingerprint) for photo in photos]
        same = next((one for one in showing[0] if all(one in others for others in showing)), None)
        if same and not (filing.notes or filing.private_notes or filing.place or filing.time):
            return same
        for photo, others in zip(photos, showing, strict=True):
            photo.warnings += [f"The photo is also in story {other}." for other in others[:1]]
        set_place_and_time(photos, filing.place, filing.place_source, filing.time, gazetteer)
        typed: dict[str, Any] = {name: getattr(filing, name) or None for name in ("notes", "private_notes", "reporter")}
        stories.save(database, story := Story(status="queued", photos=photos, **typed), "sent", filing.reporter or None)
        stories.mark_sent(database, story, key)
        jobs.queue(database, story, urgent=True)
    return story.id


def clear_old(folder: WorkingFolder) -> None:
    with folder.archive.writing() as database:
        for photo in (old := sources.uploaded_before(database, time.time() - KEPT)):
            sources.let_go(database, photo)
    folder.discard(old)
    for left in (folder.path / SCRATCH).glob("*"):
        if left.stat().st_mtime < time.time() - 3600:
            shutil.rmtree(left, ignore_errors=True)
