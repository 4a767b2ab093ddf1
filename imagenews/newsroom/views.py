"""The working folder's pages, index and stories.jsonl, which are made from the archive."""

from contextlib import suppress
from pathlib import Path

from filelock import FileLock

from imagenews.archive import stories
from imagenews.atomic import replacing, sweep, write_bytes, write_text
from imagenews.errors import PhotoError
from imagenews.exports import pages
from imagenews.newsroom.folder import INDEX, JSON_LINES, LOCKS, WorkingFolder


def refresh(folder: WorkingFolder) -> Path:
    """Write the index and stories.jsonl, and any page that is missing or out of date. Return the index."""
    with FileLock(folder.path / LOCKS / "views"):
        with folder.archive.reading() as database:
            shown = stories.page_revisions(database)
        cards, written = [], {}
        with replacing(folder.path / JSON_LINES) as part, part.open("w", encoding="utf-8", newline="\n") as lines:
            for story in (story for story in stories.every(folder.archive) if story.body):
                lines.write(f"{story.model_dump_json()}\n")
                if shown.get(story.id) != story.revision or not (folder.path / pages.page(story)).exists():
                    write_text(folder.path / pages.page(story), pages.story_page(story, folder.settings))
                    written[story.id] = story.revision
                for photo in story.photos:
                    with suppress(PhotoError):  # A lost copy costs only its picture.
                        folder.picture(photo)
                cards += [pages.card(story)] if story.status != "spiked" else []
        for name, content in pages.page_assets().items():
            write_bytes(folder.path / "assets" / name, content)
        write_text(folder.path / INDEX, pages.index_page(cards[::-1], folder.settings))
        with folder.archive.writing() as database:
            stories.mark_pages(database, written)
            kept = {f"{story_id}.html" for story_id in stories.page_revisions(database)}
        for page in (folder.path / "stories").glob(f"{'[0-9a-f]' * 12}.html"):
            if page.name not in kept:
                page.unlink(missing_ok=True)
        for name in (".", "photos", "pictures", "stories"):
            sweep(folder.path / name)
    return folder.path / INDEX
