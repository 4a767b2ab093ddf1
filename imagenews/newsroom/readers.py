"""Photos are decoded in processes of their own, a few at once."""

import os
from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from queue import LifoQueue
from typing import Any, TypeVar

from imagenews.errors import PhotoError
from imagenews.newsroom.folder import WorkingFolder
from imagenews.newsroom.isolated import CrashError, Isolated
from imagenews.photos.files import shown_name
from imagenews.photos.finding import size_and_date
from imagenews.photos.pixels import fingerprinted_pixels
from imagenews.pipeline import Pipeline, read_shot
from imagenews.story import Story, StoryPhoto, Translation

Result = TypeVar("Result")
PATIENCE = 600  # seconds


class Reader:
    def __init__(self, folder: WorkingFolder) -> None:
        self._folder = folder

    @cached_property
    def _pipeline(self) -> Pipeline:
        return Pipeline(self._folder.settings)

    def read(self, path: Path) -> StoryPhoto:
        """Its copy and its pictures go into the working folder."""
        before = size_and_date(path)
        shot = read_shot(path, self._pipeline.gazetteer)
        self._folder.store(path, shot.photo, shot.picture.pixels)
        if size_and_date(path) != before:
            self._folder.discard([shot.photo])
            raise PhotoError(f"{shown_name(path)} changed while it was being read. Try it again.")
        return shot.photo

    def fingerprint(self, photo: StoryPhoto) -> str:
        return fingerprinted_pixels(self._folder.original(photo))[1]

    def translate(self, story: Story, language: str) -> Translation:
        return self._pipeline.translate(story, language)

    def run(self, work: Callable[..., Result], *arguments: Any) -> Result:
        return work(self._folder, *arguments)


class Readers:
    def __init__(self, folder: WorkingFolder, background: bool = False) -> None:
        self.count = max(2, min(8, os.cpu_count() or 1))
        self._all = [Isolated(partial(Reader, folder), PATIENCE, background) for _ in range(self.count)]
        self._idle: LifoQueue[Isolated[Reader]] = LifoQueue()
        for reader in self._all:
            self._idle.put(reader)

    def read(self, path: Path) -> StoryPhoto:
        try:
            return self.call(Reader.read, path)
        except CrashError as error:
            raise PhotoError(f"{shown_name(path)} could not be read: {error}. Save it again as a JPEG.") from None

    def call(self, method: Callable[..., Result], *arguments: Any) -> Result:
        reader = self._idle.get()
        try:
            return reader.call(method, *arguments)
        finally:
            self._idle.put(reader)

    def rest(self) -> None:
        for reader in self._all:
            reader.rest()

    def close(self) -> None:
        for reader in self._all:
            reader.close()
