"""Opening a photo file, within the stated limits."""

import logging
import mmap
import os
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import file_digest
from pathlib import Path

from PIL import Image, ImageFile, UnidentifiedImageError
from pillow_heif import register_heif_opener

from imagenews.errors import PhotoError

MAX_PIXELS = 16_384 * 12_288  # The largest "200 MP" phone sensor.
MAX_BYTES = 1_000_000_000
FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "HEIF", "TIFF")  # The JPEG reader opens MPO too.
ENDINGS = {"JPEG": b"\xff\xd9", "MPO": b"\xff\xd9", "PNG": b"IEND"}
TOO_LARGE = "is larger than the limit of 200 megapixels and 1 GB. Save a smaller copy."

logging.getLogger("PIL.TiffImagePlugin").setLevel(logging.CRITICAL)  # It logs what it then raises.
register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
Image.MAX_IMAGE_PIXELS = max(Image.MAX_IMAGE_PIXELS or 0, MAX_PIXELS)


def shown_name(path: Path) -> str:
    """The file's name as text, even if its bytes are not UTF-8."""
    return os.fsencode(path.name).decode(errors="replace")


@contextmanager
def open_photo(path: Path) -> Iterator[ImageFile.ImageFile]:
    """Open a photo. Whatever goes wrong while it is read becomes a PhotoError."""
    name = shown_name(path)
    try:
        if path.is_dir():
            raise PhotoError(f"{name} is a folder. Name the photos in it, or use `imagenews batch`.")
        if not path.stat().st_size:
            raise PhotoError(f"{name} is empty. Copy it from the camera or phone again.")
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=FORMATS) as image:
            if image.width * image.height > MAX_PIXELS or path.stat().st_size > MAX_BYTES:
                raise PhotoError(f"{name} {TOO_LARGE}")
            _require_ending(image, path)
            yield image
    except FileNotFoundError:
        raise PhotoError(f"{name} was not found in {path.parent.resolve()}. Check the path.") from None
    except PermissionError:
        raise PhotoError(f"{name} may not be read. Check its permissions.") from None
    except Image.DecompressionBombError:
        raise PhotoError(f"{name} {TOO_LARGE}") from None
    except UnidentifiedImageError:
        raise PhotoError(
            f"{name} is not a photo, or is truncated or damaged. Use JPEG, HEIC, PNG, WebP, AVIF, TIFF or MPO."
        ) from None
    except (OSError, EOFError, SyntaxError, ValueError, TypeError, RuntimeError, MemoryError, struct.error) as error:
        cause = " ".join(str(error).split()) or "it claims an impossible size"
        raise PhotoError(
            f"{name} is truncated or damaged ({cause}). Copy it from the camera or phone again."
        ) from error


def _require_ending(image: ImageFile.ImageFile, path: Path) -> None:
    """Notice a half-copied file without decoding it. The HEIF decoder would not: it leaves the lost tiles blank."""
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        if image.format == "HEIF":
            whole = _picture_data_end(content) <= len(content)
        elif image.format in ENDINGS and image.fp:  # From past the header, whose thumbnail has an ending too.
            whole = content.rfind(ENDINGS[image.format], image.fp.tell()) >= 0
        else:
            return
    if not whole:
        raise EOFError("its end is missing")


def _picture_data_end(content: mmap.mmap) -> int:
    """Where a HEIF file says that its mdat box ends. A box opens with its size, where 1 means a longer one follows."""
    end = 0
    while end < len(content):
        size, name = struct.unpack_from(">I4s", content, end)
        size = struct.unpack_from(">Q", content, end + 8)[0] if size == 1 else size
        end += size
        if name == b"mdat" or not size:
            break
    return end


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()
