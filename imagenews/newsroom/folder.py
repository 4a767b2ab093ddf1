"""A newsroom's working folder: the archive, and the views made from it."""

from collections.abc import Sequence
from pathlib import Path

from PIL.Image import Image

from imagenews.archive import Archive, holds_archive
from imagenews.atomic import replacing, write_text
from imagenews.errors import UsageError
from imagenews.exports import pages
from imagenews.photos.pixels import read_pixels
from imagenews.pipeline import Shot
from imagenews.settings import Settings
from imagenews.story import Story, StoryPhoto

INDEX, JSON_LINES = "index.html", "stories.jsonl"
OUR_NAMES = (INDEX, JSON_LINES, "assets", "photos", "pictures", "stories")
THUMBNAIL = (560, 560)


class WorkingFolder:
    def __init__(self, path: Path, settings: Settings) -> None:
        if not holds_archive(path) and (taken := [name for name in OUR_NAMES if (path / name).exists()]):
            raise UsageError(f"{path} already has its own {taken[0]}, and no archive. Choose another --out.")
        self.path, self.archive, self._settings = path, Archive(path), settings

    def keep(self, story: Story, shots: Sequence[Shot]) -> Path:
        """Archive a new story, and return its page."""
        self.archive.add(story)
        for shot in shots:
            self._save_pictures(shot.photo, shot.picture.pixels)
        return self._save_page(story)

    def refresh(self) -> Path:
        """Write the index and stories.jsonl, make again any view that is missing, and return the index."""
        stories = self.archive.stories()
        for story in stories:
            if not (self.path / pages.page(story)).exists():
                self._save_page(story)
            for photo in story.photos:
                if photo.path and not all(
                    (self.path / view(photo)).exists() for view in (pages.picture, pages.thumbnail)
                ):
                    self._save_pictures(photo, read_pixels(photo.path))
        for name, content in pages.page_assets().items():
            with replacing(self.path / "assets" / name) as part:
                part.write_bytes(content)
        write_text(self.path / JSON_LINES, "".join(f"{story.model_dump_json()}\n" for story in stories))
        write_text(self.path / INDEX, pages.index_page(stories, self._settings))
        return self.path / INDEX

    def _save_page(self, story: Story) -> Path:
        page = self.path / pages.page(story)
        write_text(page, pages.story_page(story, self._settings))
        return page

    def _save_pictures(self, photo: StoryPhoto, pixels: Image) -> None:
        small = pixels.copy()
        small.thumbnail(THUMBNAIL)
        for name, image in ((pages.picture(photo), pixels), (pages.thumbnail(photo), small)):
            with replacing(self.path / name) as part:
                image.save(part, "JPEG", quality=85)
