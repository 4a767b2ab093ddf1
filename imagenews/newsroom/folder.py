"""A newsroom's working folder: the archive, and its own copy and pictures of each photo."""

import os
import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path

from PIL.Image import Image

from imagenews.archive import Archive, holds_archive, sources, stories
from imagenews.atomic import replacing, write_bytes
from imagenews.errors import UsageError
from imagenews.exports import pages
from imagenews.photos.finding import SUFFIXES
from imagenews.photos.pixels import as_jpeg, read_pixels
from imagenews.pipeline import Shot
from imagenews.settings import Settings
from imagenews.story import Story, StoryPhoto

INDEX, JSON_LINES, LOCKS = "index.html", "stories.jsonl", ".locks"
OUR_NAMES = (INDEX, JSON_LINES, "assets", "photos", "pictures", "stories")


class WorkingFolder:
    def __init__(self, path: Path, settings: Settings, must_exist: bool = False) -> None:
        if must_exist and not holds_archive(path):
            raise UsageError(f"{path} has no archive. Name the folder that was given to --out or --data.")
        taken = [name for name in OUR_NAMES if (path / name).exists()]
        if taken and not holds_archive(path):
            raise UsageError(f"{path} already has its own {taken[0]}, and no archive. Choose another folder.")
        self.path, self.archive, self.settings = path, Archive(path), settings

    def store(self, original: Path, photo: StoryPhoto, pixels: Image) -> None:
        """The files come first, so that the archive never has a photo without them."""
        if not (copy := self.path / stories.copy_name(photo)).exists():
            with replacing(copy) as part, original.open("rb") as source, part.open("wb") as target:
                shutil.copyfileobj(source, target)
                target.flush()
                os.fsync(target.fileno())
        self._save_pictures(photo, pixels)

    def keep(self, story: Story, shots: Sequence[Shot]) -> None:
        """Archive a story that was drafted straight from its files."""
        for shot in shots:
            if shot.photo.path:
                self.store(shot.photo.path, shot.photo, shot.picture.pixels)
        with self.archive.writing() as database:
            stories.save(database, story, "written")

    def original(self, photo: StoryPhoto) -> Path:
        with self.archive.reading() as database:
            return self.path / stories.copy_of(database, photo)

    def picture(self, photo: StoryPhoto) -> Path:
        """It is made again if it, or its thumbnail, is missing."""
        path = self.path / pages.picture(photo)
        if not (path.exists() and (self.path / pages.thumbnail(photo)).exists()):
            self._save_pictures(photo, read_pixels(self.original(photo)))
        return path

    def discard(self, photos: Iterable[StoryPhoto]) -> None:
        """Remove the files of those that nothing has any more."""
        for photo in photos:
            with self.archive.writing() as database:
                if not sources.in_use(database, photo.sha256):
                    copies = (f"photos/{photo.sha256}{suffix}" for suffix in ("", *SUFFIXES))
                    for name in (*copies, pages.picture(photo), pages.thumbnail(photo)):
                        (self.path / name).unlink(missing_ok=True)

    def _save_pictures(self, photo: StoryPhoto, pixels: Image) -> None:
        write_bytes(self.path / pages.picture(photo), as_jpeg(pixels))
        write_bytes(self.path / pages.thumbnail(photo), as_jpeg(pixels, pages.THUMBNAIL))
