"""The files that batches have seen, and the photos that are read but in no story yet."""

import os
import time
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from imagenews.story import StoryPhoto


class Source(NamedTuple):
    stamp: str
    """It changes with the file, its sidecar or its notes."""
    notes: str | None
    fingerprint: str


def stamps(database: Connection) -> dict[bytes, str]:
    return dict(database.execute("SELECT path, stamp FROM sources"))


def get(database: Connection, path: Path) -> Source | None:
    query = "SELECT stamp, notes, fingerprint FROM sources WHERE path = ?"
    row = database.execute(query, (os.fsencode(path),)).fetchone()
    return Source(*row) if row else None


def of_picture(database: Connection, fingerprint: str) -> dict[Path, str | None]:
    """Each file with this picture, and its notes."""
    query = "SELECT path, notes FROM sources WHERE fingerprint = ? ORDER BY rowid"
    return {Path(os.fsdecode(path)): notes for path, notes in database.execute(query, (fingerprint,))}


def record(database: Connection, path: Path, source: Source) -> None:
    query = """INSERT INTO sources VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET
        stamp = excluded.stamp, notes = excluded.notes, fingerprint = excluded.fingerprint"""
    database.execute(query, (os.fsencode(path), *source))


def hold(database: Connection, photo: StoryPhoto, uploaded: bool = False) -> None:
    """A batch's photo waits to be grouped, and an uploaded one for its reporter to send the story."""
    query = """INSERT INTO waiting VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET
        photo = excluded.photo, uploaded_at = max(uploaded_at, excluded.uploaded_at)"""  # With a NULL, max is NULL.
    database.execute(
        query, (photo.sha256, photo.fingerprint, photo.model_dump_json(), time.time() if uploaded else None)
    )


def held(database: Connection, sha256: str) -> StoryPhoto | None:
    return next(iter(_held(database, "sha256 = ?", sha256)), None)


def ungrouped(database: Connection, fingerprint: str | None = None) -> list[StoryPhoto]:
    if fingerprint:
        return _held(database, "uploaded_at IS NULL AND fingerprint = ?", fingerprint)
    return _held(database, "uploaded_at IS NULL")


def uploaded_before(database: Connection, moment: float) -> list[StoryPhoto]:
    return _held(database, "uploaded_at < ?", moment)


def let_go(database: Connection, photo: StoryPhoto) -> None:
    database.execute("DELETE FROM waiting WHERE sha256 = ?", (photo.sha256,))


def in_use(database: Connection, sha256: str) -> bool:
    query = "SELECT 1 FROM photos WHERE sha256 = :it UNION ALL SELECT 1 FROM waiting WHERE sha256 = :it"
    return bool(database.execute(query, {"it": sha256}).fetchone())


def _held(database: Connection, test: str, *values: object) -> list[StoryPhoto]:
    rows = database.execute(f"SELECT photo FROM waiting WHERE {test} ORDER BY rowid", values)
    return [StoryPhoto.model_validate_json(photo) for (photo,) in rows]
