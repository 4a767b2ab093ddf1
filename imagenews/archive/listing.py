"""Finding stories, without reading them whole."""

import re
from datetime import date
from sqlite3 import Connection
from typing import NamedTuple

from pydantic import BaseModel, Field

from imagenews.story import Status

MOST_WORDS = 12


class Listed(NamedTuple):
    id: str
    status: Status
    headline: str
    scene: str | None
    reporter: str | None
    taken_at: str | None
    place: str | None
    sha256: str
    photos: int
    lat: float | None
    lon: float | None


class Filters(BaseModel):
    q: str = Field(default="", description="Words that must all occur. Private notes are not searched.")
    status: Status | None = Field(default=None, description="Without it, spiked stories are left out.")
    topic: str | None = Field(default=None, description="A scene, such as flood.")
    reporter: str | None = None
    since: date | None = Field(default=None, description="The first day on which the photo may have been taken.")
    until: date | None = None


def find(database: Connection, filters: Filters, limit: int = -1, offset: int = 0) -> list[Listed]:
    """Newest first."""
    where, values = _where(filters)
    query = f"SELECT {', '.join(Listed._fields)} FROM listing WHERE {where} ORDER BY number DESC LIMIT ? OFFSET ?"
    return [Listed(*row) for row in database.execute(query, [*values, limit, offset])]


def count(database: Connection, filters: Filters) -> int:
    where, values = _where(filters)
    return int(database.execute(f"SELECT count(*) FROM listing WHERE {where}", values).fetchone()[0])


def choices(database: Connection) -> tuple[list[str], list[str]]:
    """The scenes and the reporters that there are to filter by."""
    pairs = database.execute("SELECT DISTINCT scene, reporter FROM listing").fetchall()
    return sorted({scene for scene, _ in pairs if scene}), sorted({name for _, name in pairs if name})


def _where(filters: Filters) -> tuple[str, list[str]]:
    # Each word goes in quotes, so nothing that is typed can be FTS5's own syntax.
    words = re.findall(r'[^\s"\x00]*\w[^\s"\x00]*', filters.q)[:MOST_WORDS]
    tests = {
        "number IN (SELECT rowid FROM search WHERE search MATCH ?)": " ".join(f'"{word}"*' for word in words),
        "status = ?" if filters.status else "status != ?": filters.status or "spiked",
        "scene = ?": filters.topic,
        "reporter = ?": filters.reporter,
        "substr(taken_at, 1, 10) >= ?": filters.since,
        "substr(taken_at, 1, 10) <= ?": filters.until,
    }
    given = {test: str(value) for test, value in tests.items() if value}
    return " AND ".join(given), list(given.values())
