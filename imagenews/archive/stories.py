"""Stories and their revisions."""

from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import PurePath
from sqlite3 import Connection
from typing import NamedTuple

from imagenews.archive.store import Archive
from imagenews.errors import NotFoundError
from imagenews.photos.finding import SUFFIXES
from imagenews.story import Story, StoryPhoto

PAGE = 500  # stories read under one lock


class Revision(NamedTuple):
    number: int
    at: str
    author: str | None
    action: str


def copy_name(photo: StoryPhoto) -> str:
    """Where the archive's own copy of a new photo goes."""
    suffix = PurePath(photo.file).suffix.lower()
    return f"photos/{photo.sha256}{suffix * (suffix in SUFFIXES)}"


def get(database: Connection, story_id: str) -> Story:
    if not (row := database.execute("SELECT story FROM stories WHERE id = ?", (story_id,)).fetchone()):
        raise NotFoundError(f"There is no story {story_id}. It may have been deleted.")
    return Story.model_validate_json(row[0])


def every(archive: Archive) -> Iterator[Story]:
    """Oldest first, in little memory, and without keeping writers waiting."""
    last = 0
    while True:
        with archive.reading() as database:
            query = "SELECT rowid, story FROM stories WHERE rowid > ? ORDER BY rowid LIMIT ?"
            if not (rows := database.execute(query, (last, PAGE)).fetchall()):
                return
        yield from (Story.model_validate_json(story) for _, story in rows)
        last = rows[-1][0]


def save(database: Connection, story: Story, action: str, author: str | None = None) -> None:
    """Keep a new story, or a new revision of one."""
    (last,) = database.execute("SELECT max(number) FROM revisions WHERE story_id = ?", (story.id,)).fetchone()
    story.revision = (last or 0) + 1
    story.settle()
    saved = story.model_dump_json()
    database.execute("INSERT OR IGNORE INTO stories (id, story) VALUES (?, '')", (story.id,))
    database.execute("UPDATE stories SET story = ? WHERE id = ?", (saved, story.id))  # A trigger lists and indexes it.
    now = datetime.now(UTC).isoformat(timespec="seconds")
    database.execute(
        "INSERT INTO revisions VALUES (?, ?, ?, ?, ?, ?)", (story.id, story.revision, now, author, action, saved)
    )
    rows = [(story.id, photo.sha256, copy_of(database, photo), photo.fingerprint or None) for photo in story.photos]
    database.execute("DELETE FROM photos WHERE story_id = ?", (story.id,))
    database.executemany("INSERT INTO photos VALUES (?, ?, ?, ?)", rows)


def copy_of(database: Connection, photo: StoryPhoto) -> str:
    row = database.execute("SELECT copy FROM photos WHERE sha256 = ?", (photo.sha256,)).fetchone()
    return row[0] if row else copy_name(photo)


def showing(database: Connection, fingerprint: str) -> list[str]:
    """The stories that have this picture, any spiked ones last."""
    query = """SELECT id FROM photos JOIN listing ON id = story_id WHERE fingerprint = ?
        ORDER BY status = 'spiked', number"""
    return [story_id for (story_id,) in database.execute(query, (fingerprint,))]


def without_fingerprints(database: Connection) -> list[str]:
    """Stories from format 1, until their photos have been read again."""
    return [one for (one,) in database.execute("SELECT DISTINCT story_id FROM photos WHERE fingerprint IS NULL")]


def was_deleted(database: Connection, photo: StoryPhoto) -> bool:
    query = "SELECT 1 FROM deleted WHERE fingerprint IN (?, ?)"
    return bool(database.execute(query, (photo.fingerprint, photo.sha256)).fetchone())


def delete(database: Connection, story: Story) -> None:
    """Only its pictures' fingerprints stay, so that a batch does not bring it back."""
    database.execute("DELETE FROM search WHERE rowid = (SELECT number FROM listing WHERE id = ?)", (story.id,))
    for table in ("photos", "revisions", "jobs", "posts"):
        database.execute(f"DELETE FROM {table} WHERE story_id = ?", (story.id,))
    for table in ("listing", "stories"):
        database.execute(f"DELETE FROM {table} WHERE id = ?", (story.id,))
    for photo in story.photos:
        if not showing(database, photo.fingerprint):
            database.execute("INSERT OR IGNORE INTO deleted VALUES (?)", (photo.fingerprint or photo.sha256,))
            database.execute("UPDATE sources SET notes = NULL WHERE fingerprint = ?", (photo.fingerprint,))


def history(database: Connection, story_id: str) -> list[Revision]:
    """Newest first."""
    query = "SELECT number, at, author, action FROM revisions WHERE story_id = ? ORDER BY number DESC"
    return [Revision(*row) for row in database.execute(query, (story_id,))]


def revision(database: Connection, story_id: str, number: int) -> Story:
    query = "SELECT story FROM revisions WHERE story_id = ? AND number = ?"
    if not (row := database.execute(query, (story_id, number)).fetchone()):
        raise NotFoundError(f"Story {story_id} has no revision {number}.")
    return Story.model_validate_json(row[0])


def sent_as(database: Connection, upload_key: str) -> str | None:
    row = database.execute("SELECT id FROM stories WHERE upload_key = ?", (upload_key,)).fetchone()
    return row[0] if row else None


def mark_sent(database: Connection, story: Story, upload_key: str) -> None:
    database.execute("UPDATE stories SET upload_key = ? WHERE id = ?", (upload_key, story.id))


def page_revisions(database: Connection) -> dict[str, int | None]:
    """The revision that each story's page in the working folder shows."""
    return dict(database.execute("SELECT id, page_revision FROM stories"))


def mark_pages(database: Connection, shown: dict[str, int]) -> None:
    database.executemany("UPDATE stories SET page_revision = ? WHERE id = ?", [row[::-1] for row in shown.items()])


def changes(database: Connection) -> tuple[int, int]:
    """It differs after any story is saved or deleted."""
    count, last = database.execute("SELECT (SELECT count(*) FROM listing), max(rowid) FROM revisions").fetchone()
    return count, last
