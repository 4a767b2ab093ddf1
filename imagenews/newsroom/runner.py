"""Lease jobs, have them drafted, and write the results. A batch and the desk each run one of these."""

import secrets
from collections.abc import Iterator
from sqlite3 import Connection

from filelock import FileLock, Timeout

from imagenews.archive import jobs, stories
from imagenews.archive.jobs import Job
from imagenews.errors import NotFoundError, PhotoError
from imagenews.newsroom.crews import AT_ONCE, Crew
from imagenews.newsroom.drafter import Order
from imagenews.newsroom.folder import LOCKS, WorkingFolder
from imagenews.newsroom.intake import PARTED, notes_of
from imagenews.newsroom.redraft import as_read, redrafted
from imagenews.story import Story

MOST_TRIES = 3


class Runner:
    """It shows that it lives by holding a file lock, which the system takes back however it dies."""

    def __init__(self, folder: WorkingFolder, crew: Crew) -> None:
        self._folder, self._crew, self._name = folder, crew, secrets.token_hex(8)

    def run(self) -> Iterator[Story]:
        """Each story as it is drafted or fails for good, until no job is free."""
        locks = self._folder.path / LOCKS
        try:
            with FileLock(locks / self._name):
                while leased := self._lease():
                    yield from self._work(leased)
        finally:
            (locks / self._name).unlink(missing_ok=True)

    def _lease(self) -> dict[str, Job]:
        with self._folder.archive.writing() as database:
            jobs.release(database, self._name)
            return {job.story_id: job for job in jobs.lease(database, self._name, self._crew.capacity, self._alive)}

    def _alive(self, holder: str) -> bool:
        path = self._folder.path / LOCKS / holder
        try:
            FileLock(path).acquire(timeout=0).lock.release()
        except Timeout:
            return True
        path.unlink(missing_ok=True)
        return False

    def _work(self, leased: dict[str, Job]) -> Iterator[Story]:
        alone: list[list[Order]] = []
        together: list[list[Order]] = []
        for job in list(leased.values()):
            try:
                order = self._order(job)
            except (PhotoError, NotFoundError) as error:
                yield from self._settle({job.story_id: str(error)}, leased)
                continue
            if job.tries:
                alone.append([order])
            elif together and sum(len(one.photos) for one in (*together[-1], order)) <= AT_ONCE:
                together[-1].append(order)
            else:
                together.append([order])
        for results in self._crew.draft(together + alone):
            yield from self._settle(results, leased)
        yield from self._settle(dict.fromkeys(leased, "its worker was lost"), leased)

    def _order(self, job: Job) -> Order:
        with self._folder.archive.reading() as database:
            story = stories.get(database, job.story_id)
            photo_notes = [notes_of(database, photo) for photo in story.photos] if job.may_split else None
        pictures = [self._folder.picture(photo).resolve() for photo in story.photos]
        return Order(story.id, list(map(as_read, story.photos)), pictures, story.notes, photo_notes)

    def _settle(self, results: dict[str, list[Story]] | dict[str, str], leased: dict[str, Job]) -> list[Story]:
        settled = []
        with self._folder.archive.writing() as database:
            for story_id, result in results.items():
                if not (job := leased.pop(story_id, None)):
                    continue
                if isinstance(result, str) and job.tries + 1 < MOST_TRIES:
                    jobs.count_try(database, job, self._name)
                elif jobs.finish(database, job, self._name):
                    story = stories.get(database, story_id)
                    settled += (
                        [_fail(database, story, result)] if isinstance(result, str) else _keep(database, story, result)
                    )
            jobs.renew(database, self._name)
        return settled


def _keep(database: Connection, story: Story, fresh: list[Story]) -> list[Story]:
    if len(fresh) > 1:
        story.notes = fresh[0].notes
    stories.save(database, ours := redrafted(story, fresh[0]), "redrafted" if story.body else "drafted")
    for other in fresh[1:]:
        stories.save(database, other, PARTED)
    return [ours, *fresh[1:]]


def _fail(database: Connection, story: Story, cause: str) -> Story:
    story.error = f"It could not be drafted in {MOST_TRIES} tries: {cause.rstrip('.')}."
    story.status = "failed" if story.status == "queued" else story.status
    stories.save(database, story, "failed")
    return story
