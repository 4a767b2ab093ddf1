"""The archive's format versions. Append only: an archive at version N has had the first N applied."""

import sqlite3

from imagenews.errors import UsageError

MIGRATIONS: list[list[str]] = [
    [
        "CREATE TABLE stories (id TEXT PRIMARY KEY, story TEXT NOT NULL)",
        """CREATE TABLE photos (
            story_id TEXT NOT NULL REFERENCES stories (id),
            sha256 TEXT NOT NULL,
            copy TEXT NOT NULL,
            PRIMARY KEY (story_id, sha256)
        )""",
        "CREATE INDEX photos_by_sha256 ON photos (sha256)",
    ],
]


def migrate(database: sqlite3.Connection) -> None:
    """All steps or none, even if two programs open the archive together."""
    with database:
        database.execute("BEGIN IMMEDIATE")
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version > len(MIGRATIONS):
            raise UsageError("This archive was written by a newer imagenews. Upgrade to open it.")
        for number, statements in enumerate(MIGRATIONS[version:], version + 1):
            for statement in statements:
                database.execute(statement)
            database.execute(f"PRAGMA user_version = {number}")
