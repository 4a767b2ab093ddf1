"""Work in a process of its own, so that a crash in a decoder or a model costs only the work in hand."""

import multiprocessing
import os
import signal
import traceback
from collections.abc import Callable
from functools import cache
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from threading import Thread
from typing import Any, Generic, TypeVar

from imagenews.errors import ImagenewsError

Worker = TypeVar("Worker")
Result = TypeVar("Result")


class CrashError(Exception):
    """The process died, hung, or met an error that nothing expected."""


class Isolated(Generic[Worker]):
    """`make` builds the worker in the other process, at the first call and again after a crash. One call at a time."""

    def __init__(self, make: Callable[[], Worker], patience: float | None = None, background: bool = False) -> None:
        self._make, self._patience, self._background = make, patience, background
        self._running: tuple[BaseProcess, Connection] | None = None
        self._closed = False

    def call(self, method: Callable[..., Result], *arguments: Any) -> Result:
        if self._closed:
            raise ImagenewsError("The program is stopping.")
        if not self._running or not self._running[0].is_alive():
            context = multiprocessing.get_context("spawn")
            ours, theirs = context.Pipe()
            started = context.Process(target=_serve, args=(theirs, self._make, self._background), daemon=True)
            started.start()
            theirs.close()
            self._running = started, ours
        process, pipe = self._running
        try:
            pipe.send((method, arguments))
            if not pipe.poll(self._patience):
                raise TimeoutError
            result: Result | Exception = pipe.recv()
        except (EOFError, OSError) as error:
            process.kill()
            process.join()
            if self._closed:
                raise ImagenewsError("The program is stopping.") from None
            raise CrashError("it took too long" if isinstance(error, TimeoutError) else "the program crashed") from None
        if isinstance(result, Exception):
            raise result
        return result

    def close(self) -> None:
        self._closed = True
        if self._running:
            self._running[0].kill()

    def rest(self) -> None:
        """Give its memory back. The next call starts it again."""
        if self._running:
            self._running[0].kill()
            self._running[0].join()


def _serve(pipe: Connection, make: Callable[[], Any], background: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()
    if background and hasattr(os, "nice"):
        os.nice(10)
    worker = cache(make)
    while True:
        try:
            method, arguments = pipe.recv()
        except (EOFError, OSError):
            os._exit(0)
        try:
            result = method(worker(), *arguments)
        except (ImagenewsError, OSError) as error:
            result = error
        except Exception as error:
            result = CrashError(traceback.format_exception_only(error)[-1].strip()[:200])
        pipe.send(result)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
