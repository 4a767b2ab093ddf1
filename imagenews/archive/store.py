"""The archive's file, and its transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from imagenews.archive.migrations import migrate
from imagenews.errors import ImagenewsError

DATABASE = "archive.sqlite"


def holds_archive(folder: Path) -> bool:
    return (folder / DATABASE).is_file()


class Archive:
    """The journal is SQLite's default one, because WAL does not work on a network share."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        folder.mkdir(parents=True, exist_ok=True)
        with self.reading() as database:
            migrate(database)

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self.folder / DATABASE, timeout=60, isolation_level=None)) as database:
                yield database
        except sqlite3.DatabaseError as error:
            raise ImagenewsError(
                f"{self.folder / DATABASE} cannot be used ({error}). Check the disk's space and permissions, "
                "or restore the file from a backup."
            ) from error

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction, with no other writer from its start."""
        with self.reading() as database, database:
            database.execute("PRAGMA secure_delete = ON")
            database.execute("BEGIN IMMEDIATE")
            yield database
