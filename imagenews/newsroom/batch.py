"""Draft what is new or changed in a folder."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from imagenews.archive import jobs, sources, stories
from imagenews.errors import PhotoError, UsageError
from imagenews.newsroom import intake
from imagenews.newsroom.crews import Crew
from imagenews.newsroom.editing import add_translation
from imagenews.newsroom.folder import WorkingFolder
from imagenews.newsroom.readers import Reader, Readers
from imagenews.newsroom.runner import Runner
from imagenews.newsroom.scan import Contents, Found
from imagenews.progress import progress_bar
from imagenews.story import Story, StoryPhoto


@dataclass
class Summary:
    drafted: int = 0
    known: int = 0
    """Photos that were done before, or are copies of another."""
    failures: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    unread: dict[Path, str] = field(default_factory=dict)


class Batch:
    """`tell` is given each story as it is drafted."""

    def __init__(self, folder: WorkingFolder, crew: Crew, group: bool, tell: Callable[[Story], None]) -> None:
        self._folder, self._crew, self._group, self._tell = folder, crew, group, tell
        self._readers = Readers(folder)

    def close(self) -> None:
        self._readers.close()
        self._crew.close()

    def run(self, contents: Contents) -> Summary:
        self.retry_failed()
        summary = self.draft(unseen := self.unseen(contents.photos))
        summary.known += len(contents.photos) - len(unseen)
        summary.failures = [*contents.problems, *summary.unread.values(), *summary.failures]
        summary.notices += contents.notices
        self._translate_the_rest()
        return summary

    def retry_failed(self) -> None:
        intake.requeue_failed(self._folder)

    def unseen(self, photos: Sequence[Found]) -> list[Found]:
        with self._folder.archive.reading() as database:
            stamps = sources.stamps(database)
        return [found for found in photos if stamps.get(os.fsencode(found.path)) != found.stamp]

    def draft(self, unseen: Sequence[Found]) -> Summary:
        summary = Summary()
        if unseen:
            intake.fingerprint_old_photos(self._folder, self._readers)
            self._read(unseen, summary)
            self._readers.rest()
        intake.queue_waiting(self._folder, self._group)
        with self._folder.archive.reading() as database:
            total = jobs.waiting(database)
        with progress_bar("Drafting") as report:
            for done, story in enumerate(Runner(self._folder, self._crew).run(), 1):
                if story.error:
                    summary.failures.append(f"{', '.join(photo.file for photo in story.photos)}: {story.error}")
                else:
                    summary.drafted += 1
                    self._tell(story)
                report(done, max(done, total))  # A group may part into several stories.
        return summary

    def _read(self, unseen: Sequence[Found], summary: Summary) -> None:
        def read(found: Found) -> StoryPhoto | PhotoError:
            try:
                return PhotoError(found.problem) if found.problem else self._readers.read(found.path)
            except PhotoError as error:
                return error

        pool = ThreadPoolExecutor(self._readers.count)
        try:
            with progress_bar("Reading") as report:
                for done, (found, photo) in enumerate(zip(unseen, pool.map(read, unseen), strict=True), 1):
                    try:
                        if isinstance(photo, PhotoError):
                            raise photo
                        outcome = intake.take_in(self._folder, found, photo)
                        summary.known += outcome == "known"
                        if outcome == "closed":
                            summary.notices.append(f"{found.path} has changed, but its story is approved or spiked.")
                    except (PhotoError, UsageError) as error:
                        # Each of these starts with the file's name, which several folders may share.
                        summary.unread[found.path] = found.problem or f"{found.path.parent}{os.sep}{error}"
                    report(done, len(unseen))
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def _translate_the_rest(self) -> None:
        """The drafts from earlier runs. An approved story gains no text that its editor has not seen."""
        if language := self._folder.settings.lang:
            for story in stories.every(self._folder.archive):
                made = story.translations.get(language)
                if story.status == "draft" and (not made or (made.stale and made.written_by == "model")):
                    translation = self._readers.call(Reader.translate, story, language)
                    add_translation(self._folder, story.id, language, translation, None)
