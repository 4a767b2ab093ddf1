"""Write a file so that a crash leaves either the old one or the whole new one."""

import errno
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from imagenews.errors import ImagenewsError

ABANDONED = 3600  # seconds


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    path.parent.mkdir(parents=True, exist_ok=True)
    part = path.with_name(f".{secrets.token_hex(4)}-{path.name[-100:]}")
    try:
        yield part
        part.replace(path)
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise ImagenewsError(f"{path} cannot be written: the disk is full. Make room, and run it again.") from None
        raise
    finally:
        part.unlink(missing_ok=True)


def write_bytes(path: Path, content: bytes) -> None:
    with replacing(path) as part:
        part.write_bytes(content)


def write_text(path: Path, text: str) -> None:
    write_bytes(path, text.encode())


def sweep(folder: Path) -> None:
    """Remove the part files that a killed program left behind."""
    for part in folder.glob(f".{'[0-9a-f]' * 8}-*"):
        with suppress(FileNotFoundError):
            if time.time() - part.stat().st_mtime > ABANDONED:
                part.unlink()
