"""Keeping and reading stories."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from imagenews.archive.migrations import migrate
from imagenews.atomic import replacing
from imagenews.errors import ImagenewsError
from imagenews.story import Story

DATABASE = "archive.sqlite"


def holds_archive(folder: Path) -> bool:
    return (folder / DATABASE).is_file()


class Archive:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        folder.mkdir(parents=True, exist_ok=True)
        with self._connect() as database:
            migrate(database)

    @contextmanager
    def _connect(self) -> Iterator[sqlite3.Connection]:
        """One transaction. The journal is SQLite's default one, because WAL does not work on a network share."""
        try:
            with closing(sqlite3.connect(self.folder / DATABASE, timeout=30)) as database, database:
                yield database
        except sqlite3.DatabaseError as error:
            raise ImagenewsError(
                f"{self.folder / DATABASE} cannot be used ({error}). Check the disk's space and permissions, "
                "or restore the file from a backup."
            ) from error

    def add(self, story: Story) -> None:
        """The photos are copied first, so a story is never kept without them."""
        rows = []
        for photo in story.photos:
            if photo.path is None:
                raise ValueError(f"{photo.file} has no file to copy")
            copy = Path("photos", photo.sha256 + photo.path.suffix.lower())
            with replacing(self.folder / copy) as part:
                shutil.copyfile(photo.path, part)
            rows.append((story.id, photo.sha256, copy.as_posix()))
        with self._connect() as database:
            database.execute("INSERT INTO stories VALUES (?, ?)", (story.id, story.model_dump_json()))
            database.executemany("INSERT INTO photos VALUES (?, ?, ?)", rows)

    def photo_hashes(self) -> set[str]:
        with self._connect() as database:
            return {sha256 for (sha256,) in database.execute("SELECT sha256 FROM photos")}

    def stories(self) -> list[Story]:
        """Oldest first. Each photo's `path` is the archive's own copy."""
        with self._connect() as database:
            rows = database.execute("SELECT story FROM stories ORDER BY rowid").fetchall()
            copies = dict(database.execute("SELECT sha256, copy FROM photos").fetchall())
        stories = [Story.model_validate_json(story) for (story,) in rows]
        for photo in (photo for story in stories for photo in story.photos):
            photo.path = self.folder / copies[photo.sha256]
        return stories
