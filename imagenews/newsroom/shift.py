"""The desk's background work: draft whatever is queued, and keep the working folder's views up to date."""

from collections.abc import Callable
from threading import Event, Thread

from imagenews.archive import jobs, stories
from imagenews.errors import ImagenewsError
from imagenews.newsroom import intake, uploads, views
from imagenews.newsroom.crews import LocalCrew
from imagenews.newsroom.folder import WorkingFolder
from imagenews.newsroom.isolated import CrashError
from imagenews.newsroom.readers import Reader, Readers
from imagenews.newsroom.runner import Runner
from imagenews.pipeline import Pipeline
from imagenews.progress import complain

AT_ONCE = 4  # photos; a reporter waits on the lease before theirs
LOOK_EVERY, AFTER_TROUBLE, VIEWS_EVERY = 1.0, 20.0, 30.0  # seconds


class Shift:
    def __init__(self, folder: WorkingFolder, readers: Readers, make_pipeline: Callable[[], Pipeline]) -> None:
        self.trouble: str | None = None
        """Why nothing can be drafted just now."""
        self._folder, self._readers = folder, readers
        self._crew = LocalCrew(make_pipeline, AT_ONCE, background=True)
        self._woken, self._stopped = Event(), Event()
        self._threads = [Thread(target=self._repeat, args=(work,), daemon=True) for work in (self._draft, self._tidy)]

    def start(self) -> None:
        for thread in self._threads:
            thread.start()

    def wake(self) -> None:
        self._woken.set()

    def stop(self) -> None:
        self._stopped.set()
        self._woken.set()
        self._crew.close()
        self._threads[0].join()

    def _repeat(self, work: Callable[[], None]) -> None:
        while not self._stopped.is_set():
            try:
                work()
            except (ImagenewsError, OSError, CrashError) as error:
                if not self._stopped.is_set() and str(error) != self.trouble:
                    complain(error)
                self.trouble = str(error)
                self._stopped.wait(AFTER_TROUBLE)

    def _draft(self) -> None:
        self._crew.load()
        self.trouble = None
        while not self._stopped.is_set():
            self._woken.clear()
            with self._folder.archive.reading() as database:
                waiting = jobs.waiting(database)
            for _ in Runner(self._folder, self._crew).run() if waiting else ():
                self.trouble = None
            self._woken.wait(LOOK_EVERY)

    def _tidy(self) -> None:
        intake.fingerprint_old_photos(self._folder, self._readers)
        shown = None
        while not self._stopped.wait(VIEWS_EVERY):
            with self._folder.archive.reading() as database:
                state = stories.changes(database)
            if state != shown:
                self._readers.call(Reader.run, views.refresh)
                shown = state
            uploads.clear_old(self._folder)
