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
    [
        "ALTER TABLE stories ADD COLUMN page_revision INTEGER",
        "ALTER TABLE stories ADD COLUMN upload_key TEXT",
        "CREATE INDEX stories_by_upload ON stories (upload_key)",
        "ALTER TABLE photos ADD COLUMN fingerprint TEXT",
        "CREATE INDEX photos_by_fingerprint ON photos (fingerprint)",
        "CREATE TABLE deleted (fingerprint TEXT PRIMARY KEY)",
        """CREATE TABLE revisions (
            story_id TEXT NOT NULL REFERENCES stories (id),
            number INTEGER NOT NULL,
            at TEXT NOT NULL,
            author TEXT,
            action TEXT NOT NULL,
            story TEXT NOT NULL,
            PRIMARY KEY (story_id, number)
        )""",
        "INSERT INTO revisions SELECT id, 1, json_extract(story, '$.drafted_at'), NULL, 'drafted', story FROM stories",
        """CREATE TABLE jobs (
            story_id TEXT PRIMARY KEY REFERENCES stories (id),
            photos INTEGER NOT NULL,
            urgent INTEGER NOT NULL,
            may_split INTEGER NOT NULL,
            turn INTEGER NOT NULL DEFAULT 1,
            tries INTEGER NOT NULL DEFAULT 0,
            holder TEXT,
            expires REAL
        )""",
        "CREATE INDEX jobs_in_order ON jobs (holder, urgent DESC)",
        "CREATE TABLE sources (path BLOB PRIMARY KEY, stamp TEXT NOT NULL, notes TEXT, fingerprint TEXT NOT NULL)",
        "CREATE INDEX sources_by_fingerprint ON sources (fingerprint)",
        """CREATE TABLE waiting (
            sha256 TEXT PRIMARY KEY, fingerprint TEXT NOT NULL, photo TEXT NOT NULL, uploaded_at REAL
        )""",
        "CREATE INDEX waiting_by_fingerprint ON waiting (fingerprint)",
        """CREATE TABLE listing (
            number INTEGER PRIMARY KEY,
            id TEXT NOT NULL UNIQUE,
            status TEXT, headline TEXT, scene TEXT, reporter TEXT, taken_at TEXT, place TEXT, sha256 TEXT,
            photos INTEGER, lat REAL, lon REAL
        )""",
        "CREATE VIRTUAL TABLE search USING fts5 (words, tokenize = 'porter unicode61 remove_diacritics 2')",
        """CREATE TRIGGER list_story AFTER UPDATE OF story ON stories BEGIN
            INSERT OR REPLACE INTO listing VALUES (
                coalesce((SELECT number FROM listing WHERE id = new.id), (SELECT max(number) + 1 FROM listing)),
                new.id,
                json_extract(new.story, '$.status'),
                json_extract(new.story, '$.headline'),
                json_extract(new.story, '$.scene'),
                json_extract(new.story, '$.reporter'),
                json_extract(new.story, '$.taken_at'),
                json_extract(new.story, '$.place.label'),
                json_extract(new.story, '$.photos[0].sha256'),
                json_array_length(new.story, '$.photos'),
                (SELECT atom FROM json_tree(new.story, '$.photos') WHERE key = 'lat' AND atom IS NOT NULL),
                (SELECT atom FROM json_tree(new.story, '$.photos') WHERE key = 'lon' AND atom IS NOT NULL)
            );
            INSERT OR REPLACE INTO search (rowid, words)
            SELECT (SELECT number FROM listing WHERE id = new.id), group_concat(atom, ' ') FROM json_tree(new.story)
            WHERE key IN ('headline', 'text', 'caption', 'label', 'byline', 'reporter', 'file');
        END""",
        "UPDATE stories SET story = story",
        """CREATE TABLE posts (
            story_id TEXT NOT NULL REFERENCES stories (id), site TEXT NOT NULL, post TEXT NOT NULL,
            PRIMARY KEY (story_id, site)
        )""",
        "CREATE TABLE users (name TEXT PRIMARY KEY COLLATE NOCASE, role TEXT NOT NULL, password TEXT NOT NULL)",
        "CREATE TABLE tokens (digest TEXT PRIMARY KEY, name TEXT NOT NULL COLLATE NOCASE, expires REAL)",
    ],
]


def migrate(database: sqlite3.Connection) -> None:
    """All steps or none, even if two programs open the archive together."""
    if database.execute("PRAGMA user_version").fetchone()[0] == len(MIGRATIONS):
        return
    with database:
        database.execute("BEGIN IMMEDIATE")
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version > len(MIGRATIONS):
            raise UsageError("This archive was written by a newer imagenews. Upgrade to open it.")
        for number, statements in enumerate(MIGRATIONS[version:], version + 1):
            for statement in statements:
                database.execute(statement)
            database.execute(f"PRAGMA user_version = {number}")
