"""Finding the photos in a folder."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from imagenews.progress import console

SUFFIXES = {f".{end}" for end in "jpg jpeg jpe jfif mpo heic heif hif png webp avif tif tiff".split()}  # noqa: SIM905
HIDDEN = (".", "__MACOSX", "@eaDir", "$RECYCLE.BIN")  # Systems keep their thumbnails and rubbish in these.


def files_in(folder: Path, skip: Callable[[Path], bool]) -> Iterator[tuple[Path, list[str]]]:
    """Each folder with its files' names. Hidden folders, and those that `skip` picks, are not entered."""

    def refuse(error: OSError) -> None:
        if not isinstance(error, FileNotFoundError | PermissionError) or error.filename == str(folder):
            raise error
        console.print(f"{error.filename} cannot be opened, and was passed over: {error.strerror}.")

    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = sorted(name for name in folders if not name.startswith(HIDDEN) and not skip(Path(parent, name)))
        yield Path(parent), sorted(names)


def is_photo(name: str) -> bool:
    return not name.startswith(".") and Path(name).suffix.lower() in SUFFIXES


def photos_in(folder: Path, skip: Callable[[Path], bool]) -> list[Path]:
    return [parent / name for parent, names in files_in(folder, skip) for name in names if is_photo(name)]


def size_and_date(path: Path) -> tuple[int, int] | None:
    with suppress(OSError):  # Reading the file will say what is wrong with it.
        about = path.stat()
        return about.st_size, about.st_mtime_ns
    return None
