"""A folder's files become queued stories. Each step is one transaction, so a run can stop anywhere."""

from contextlib import suppress
from datetime import timedelta
from sqlite3 import Connection
from typing import Literal

from imagenews.archive import jobs, listing, sources, stories
from imagenews.archive.sources import Source
from imagenews.errors import PhotoError, UsageError
from imagenews.newsroom import grouping
from imagenews.newsroom.folder import WorkingFolder
from imagenews.newsroom.isolated import CrashError
from imagenews.newsroom.readers import Reader, Readers
from imagenews.newsroom.redraft import as_read, with_edits
from imagenews.newsroom.scan import Found
from imagenews.story import Story, StoryPhoto
from imagenews.writing.notes import joined_notes, require_limit

QUEUED, PARTED = "queued", "drafted as a story of its own"
"""The two acts with which a batch starts a story's history. They are stored, so their wording must stay."""
Outcome = Literal["new", "changed", "known", "closed"]
"""`closed` is a change to a story that is approved or spiked, which is left as it is."""


def take_in(folder: WorkingFolder, found: Found, photo: StoryPhoto) -> Outcome:
    notes, spare = joined_notes(found.notes), [photo]
    try:
        require_limit(notes or "")
        with folder.archive.writing() as database:
            before = sources.get(database, found.path)
            old_notes = before.notes if before and before.fingerprint == photo.fingerprint else None
            copies = sources.of_picture(database, photo.fingerprint)
            # The tags are those of the picture's first file that is still there, and not of a later copy.
            leads = next((path for path in copies if path.exists()), found.path) == found.path
            outcome: Outcome = "known"
            if story_id := next(iter(stories.showing(database, photo.fingerprint)), None):
                story = stories.get(database, story_id)
                spare += story.photos
                still_wanted = any(text == old_notes for path, text in copies.items() if path != found.path)
                outcome = _update(database, story, photo if leads else None, None if still_wanted else old_notes, notes)
            elif stories.was_deleted(database, photo):
                notes = None
            elif not (held := sources.ungrouped(database, photo.fingerprint)) or leads:
                for earlier in held:
                    sources.let_go(database, earlier)
                sources.hold(database, photo)
                spare, outcome = held, "new"
            if outcome != "closed":
                sources.record(database, found.path, Source(found.stamp, notes, photo.fingerprint))
        return outcome
    except UsageError as error:
        raise UsageError(f"{photo.file}: {error}") from None
    finally:
        folder.discard(spare)


def _update(database: Connection, story: Story, photo: StoryPhoto | None, old: str | None, new: str | None) -> Outcome:
    """A file that the archive knows has new tags or new notes."""
    was = story.model_copy(deep=True)
    for at, kept in enumerate(story.photos):
        if photo and kept.fingerprint == photo.fingerprint and _told(with_edits(photo, kept)) != _told(kept):
            story.photos[at] = with_edits(photo, kept)
    if old != new:
        parts = f"\n\n{story.notes or ''}\n\n"
        if old and f"\n\n{old}\n\n" in parts and not _shared(database, story, old):
            story.notes = joined_notes([parts.replace(f"\n\n{old}\n\n", f"\n\n{new}\n\n" if new else "\n\n", 1)])
        elif new and f"\n\n{new}\n\n" not in parts:
            story.notes = joined_notes([story.notes, new])
    if story == was:
        return "known"
    if story.status in ("approved", "spiked"):
        return "closed"
    require_limit(story.notes or "")
    stories.save(database, story, "updated from its file")
    jobs.queue(database, story, urgent=False)
    return "changed"


def _shared(database: Connection, story: Story, notes: str) -> bool:
    """True if more than one of the story's photos came with these notes."""
    return sum(notes in sources.of_picture(database, photo.fingerprint).values() for photo in story.photos) > 1


def _told(photo: StoryPhoto) -> dict[str, object]:
    """What a story may take from a photo's tags."""
    kept = {"lat", "lon", "taken_at", "width", "caption", "byline", "credit", "copyright", "instructions"}
    return as_read(photo).model_dump(include=kept)


def notes_of(database: Connection, photo: StoryPhoto) -> str:
    return joined_notes(list(sources.of_picture(database, photo.fingerprint).values())) or ""


def queue_waiting(folder: WorkingFolder, group: bool) -> None:
    with folder.archive.writing() as database:
        photos = [(photo, notes_of(database, photo)) for photo in sources.ungrouped(database)]
        if group:
            groups = grouping.by_place_and_time(photos, _open_stories(database, [photo for photo, _ in photos]))
        else:
            groups = [grouping.Group([photo], [notes]) for photo, notes in photos]
        for one in groups:
            story = one.story or Story(status="queued", photos=[])
            story.photos, story.notes = one.photos, joined_notes(one.notes)
            stories.save(database, story, "given more photos" if one.story else QUEUED)
            jobs.queue(database, story, urgent=False, may_split=len(story.photos) > 1)
        for photo, _ in photos:
            sources.let_go(database, photo)


def _open_stories(database: Connection, photos: list[StoryPhoto]) -> list[Story]:
    """The drafts from those days that came from a batch, and that no person has touched."""
    if not (days := {moment.date() for moment in map(grouping.instant, photos) if moment}):
        return []
    near = {str(day + timedelta(days=step)) for day in days for step in (-1, 0, 1)}
    listed = (one for one in listing.find(database, listing.Filters()) if (one.taken_at or "")[:10] in near)
    found = (stories.get(database, one.id) for one in listed if one.status in ("queued", "draft"))
    return [
        story
        for story in found
        if not story.edited_by
        and all(sources.of_picture(database, photo.fingerprint) for photo in story.photos)
        and stories.history(database, story.id)[-1].action in (QUEUED, PARTED)
    ]


def fingerprint_old_photos(folder: WorkingFolder, readers: Readers) -> None:
    """Format 1 kept no fingerprints. A photo whose copy is lost is known by its file's hash."""
    with folder.archive.reading() as database:
        old = [stories.get(database, story_id) for story_id in stories.without_fingerprints(database)]
    for story in old:
        found = {}
        for photo in story.photos:
            with suppress(PhotoError, CrashError):
                found[photo.sha256] = readers.call(Reader.fingerprint, photo)
        with folder.archive.writing() as database:
            story = stories.get(database, story.id)
            for photo in story.photos:
                photo.fingerprint = found.get(photo.sha256, photo.sha256)
            stories.save(database, story, "upgraded")


def requeue_failed(folder: WorkingFolder) -> None:
    with folder.archive.writing() as database:
        for listed in listing.find(database, listing.Filters(status="failed")):
            story = stories.get(database, listed.id)
            story.status, story.error = "queued", None
            stories.save(database, story, "queued")
            jobs.queue(database, story, urgent=False)
