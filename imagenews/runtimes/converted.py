"""The cache of converted models. A conversion happens once, whatever is killed and however many start together."""

import os
import shutil
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from filelock import FileLock

from imagenews.progress import Report, progress_bar
from imagenews.runtimes.cache import kept_folder

SMALL = 100_000_000  # bytes; a larger file is known by its size and date, since hashing it would slow every start
UNUSED = 30 * 24 * 3600  # seconds, after which a conversion goes when another of its kind is made


def converted(label: str, sources: Sequence[Path], version: str, convert: Callable[[Path, Report], None]) -> Path:
    """The folder that `convert` has filled from these files."""
    key = sha256(version.encode())
    for path in sources:
        about = path.stat()
        key.update(path.read_bytes() if about.st_size < SMALL else f"{about.st_size} {about.st_mtime_ns}".encode())
    folder = kept_folder("openvino") / f"{label}-{key.hexdigest()[:20]}"
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.parent / "lock"):
            if not folder.exists():
                part = folder.with_name("unfinished")
                for old in folder.parent.glob(f"{label}-*"):
                    if time.time() - old.stat().st_mtime > UNUSED:
                        shutil.rmtree(part, ignore_errors=True)
                        with suppress(OSError):  # Renamed first, so that a kill leaves no half of it in use.
                            old.rename(part)
                shutil.rmtree(part, ignore_errors=True)
                part.mkdir()
                with progress_bar(f"Converting the {label} model, once", announce=True) as report:
                    convert(part, report)
                part.rename(folder)
    with suppress(OSError):
        os.utime(folder)
    return folder
