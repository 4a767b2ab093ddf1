"""The one record of a newsroom's stories: a SQLite file, with its own copies of the photos beside it.

Each module works on one table, through a connection from `Archive.reading` or `Archive.writing`.
"""

from imagenews.archive.store import Archive, holds_archive

__all__ = ["Archive", "holds_archive"]
