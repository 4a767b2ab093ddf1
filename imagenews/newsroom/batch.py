"""Draft what is new or changed in a folder, once or as files arrive."""

import os
import time
from collections.abc import Callable, Iterator, Sequence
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
from imagenews.newsroom.scan import Contents, Found, scan
from imagenews.progress import progress_bar
from imagenews.story import Story, StoryPhoto

SETTLE = 2.0  # seconds for which a dropped file must have stayed as it is
STALLED = 30.0  # seconds after which a dropped file that cannot be read is reported


@dataclass
class Summary:
    drafted: int = 0
    known: int = 0
    """Photos that were done before."""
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
        intake.requeue_failed(self._folder)
        summary = self._draft(unseen := self._unseen(contents.photos))
        summary.known += len(contents.photos) - len(unseen)
        summary.failures = [*contents.problems, *summary.unread.values(), *summary.failures]
        self._translate_the_rest()
        return summary

    def watch(self, source: Path) -> Iterator[Summary]:
        """A summary whenever something has happened. A file is read once it has stopped changing."""
        intake.requeue_failed(self._folder)
        last: set[tuple[Path, str]] = set()
        tried: set[tuple[Path, str]] = set()
        stalled: dict[tuple[Path, str], tuple[float, str]] = {}
        told: set[str] = set()
        while True:
            try:
                contents = scan(source)
            except UsageError as error:  # A spreadsheet may be half saved.
                contents = Contents(problems=[str(error)])
            unseen = {(found.path, found.stamp): found for found in self._unseen(contents.photos)}
            ready = {key: found for key, found in unseen.items() if key in last and key not in tried}
            summary, now = self._draft(list(ready.values())), time.monotonic()
            last, tried = set(unseen), (tried | set(ready)) & set(unseen)
            stalled |= {key: (now, summary.unread[key[0]]) for key in ready if key[0] in summary.unread}
            stalled = {key: value for key, value in stalled.items() if key in unseen}
            problems = [*contents.problems, *(cause for since, cause in stalled.values() if now - since >= STALLED)]
            summary.failures += [problem for problem in problems if problem not in told]
            told = set(problems)
            if summary.drafted or summary.failures or summary.notices:
                yield summary
            time.sleep(SETTLE)

    def _unseen(self, photos: Sequence[Found]) -> list[Found]:
        with self._folder.archive.reading() as database:
            stamps = sources.stamps(database)
        return [found for found in photos if stamps.get(os.fsencode(found.path)) != found.stamp]

    def _draft(self, unseen: Sequence[Found]) -> Summary:
        summary = Summary()
        if unseen:
            intake.fingerprint_old_photos(self._folder, self._readers)
            self._read(unseen, summary)
            self._readers.rest()
        intake.queue_waiting(self._folder, self._group)
        with progress_bar("Drafting") as report:
            for done, story in enumerate(Runner(self._folder, self._crew).run(), 1):
                if story.error:
                    summary.failures.append(f"{', '.join(photo.file for photo in story.photos)}: {story.error}")
                else:
                    summary.drafted += 1
                    self._tell(story)
                if done % 16 == 1:
                    with self._folder.archive.reading() as database:
                        total = done + jobs.waiting(database)
                report(done, max(done, total))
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
