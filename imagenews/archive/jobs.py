"""The stories that wait to be drafted. A worker leases a job, and loses it by dying or by hanging."""

import time
from collections.abc import Callable
from sqlite3 import Connection
from typing import NamedTuple

from imagenews.story import Story

LEASE = 3600  # seconds since its holder last finished anything


class Job(NamedTuple):
    story_id: str
    photos: int
    may_split: bool
    turn: int
    """It rises when the story is queued again, which outdates any work in hand."""
    tries: int


def queue(database: Connection, story: Story, *, urgent: bool, may_split: bool = False) -> None:
    database.execute(
        """INSERT INTO jobs (story_id, photos, urgent, may_split) VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET
        photos = excluded.photos, urgent = excluded.urgent, may_split = excluded.may_split,
        turn = turn + 1, tries = 0""",
        (story.id, len(story.photos), urgent, may_split),
    )


def keep_whole(database: Connection, story: Story) -> None:
    """A story that a person has worked on is not split by a batch."""
    database.execute("UPDATE jobs SET may_split = 0, turn = turn + 1 WHERE story_id = ? AND may_split", (story.id,))


def cancel(database: Connection, story: Story) -> None:
    database.execute("DELETE FROM jobs WHERE story_id = ?", (story.id,))


def lease(database: Connection, holder: str, photos: float, alive: Callable[[str], bool]) -> list[Job]:
    """Jobs with up to that many photos in all, those that a person waits for first."""
    held = database.execute("SELECT holder, max(expires) FROM jobs WHERE holder > '' GROUP BY holder").fetchall()
    for other, expires in held:
        if expires < time.time() or not alive(other):
            release(database, other)
    jobs: list[Job] = []
    query = f"SELECT {', '.join(Job._fields)} FROM jobs WHERE holder IS NULL ORDER BY urgent DESC, rowid"
    for job in map(Job._make, free := database.execute(query)):
        if (photos := photos - job.photos) < 0 and jobs:
            break
        jobs.append(job)
    free.close()
    rows = [(holder, time.time() + LEASE, job.story_id) for job in jobs]
    database.executemany("UPDATE jobs SET holder = ?, expires = ? WHERE story_id = ?", rows)
    return jobs


def release(database: Connection, holder: str) -> None:
    database.execute("UPDATE jobs SET holder = NULL WHERE holder = ?", (holder,))


def renew(database: Connection, holder: str) -> None:
    """One job's expiry speaks for all its holder's."""
    query = "UPDATE jobs SET expires = ? WHERE rowid = (SELECT max(rowid) FROM jobs WHERE holder = ?)"
    database.execute(query, (time.time() + LEASE, holder))


def finish(database: Connection, job: Job, holder: str) -> bool:
    """False if the job is no longer this holder's, or no longer the same job."""
    query = "DELETE FROM jobs WHERE story_id = ? AND turn = ? AND holder = ?"
    return bool(database.execute(query, (job.story_id, job.turn, holder)).rowcount)


def count_try(database: Connection, job: Job, holder: str) -> None:
    query = "UPDATE jobs SET tries = tries + 1 WHERE story_id = ? AND turn = ? AND holder = ?"
    database.execute(query, (job.story_id, job.turn, holder))


def waiting(database: Connection, only_urgent: bool = False) -> int:
    return int(database.execute("SELECT count(*) FROM jobs WHERE urgent >= ?", (only_urgent,)).fetchone()[0])


def story_ids(database: Connection) -> set[str]:
    return {story_id for (story_id,) in database.execute("SELECT story_id FROM jobs")}


def ahead_of(database: Connection, story_id: str) -> int | None:
    """How many stories will be drafted first: 0 once its own is in hand, and None if it has no job."""
    query = """SELECT CASE WHEN own.holder IS NOT NULL THEN 0 ELSE (SELECT count(*) FROM jobs AS other
        WHERE other.holder IS NOT NULL OR (other.urgent, own.rowid) > (own.urgent, other.rowid)) END
        FROM jobs AS own WHERE own.story_id = ?"""
    row = database.execute(query, (story_id,)).fetchone()
    return row[0] if row else None
