"""What one block of metadata records, whichever standard it follows."""

import re
from dataclasses import dataclass
from datetime import UTC, date, datetime

from PIL.Image import Image

from imagenews.places.coordinates import Position
from imagenews.story import Moment, printable

STAMP = re.compile(
    r"(\d{4})[-:/.]?(\d\d)[-:/.]?(\d\d)"
    r"(?:[T ]+(\d\d):?(\d\d)(?::?(\d\d))?(?:\.\d+)?\s*(Z|[-+](?:0\d|1[0-4]):?[0-5]\d)?)?"
)


@dataclass
class Record:
    position: Position | None = None
    taken_at: Moment | None = None
    gps_time: datetime | None = None
    caption: str | None = None
    byline: str | None = None
    credit: str | None = None
    copyright: str | None = None
    instructions: str | None = None
    city: str | None = None


def png_profile(image: Image, name: str) -> bytes:
    """ImageMagick and GIMP keep a PNG's metadata as a hex dump under a three-line heading."""
    return bytes.fromhex("".join(image.info.get(f"Raw profile type {name}", "").split("\n")[3:]))


def clean_text(value: str | bytes | None) -> str | None:
    """Text without padding. Cameras rarely declare a character set: what is not UTF-8 is Windows-1252."""
    if isinstance(value, bytes):
        try:
            return clean_text(value.decode())
        except UnicodeDecodeError:
            return clean_text(value.decode("cp1252", errors="replace"))
    return printable(value or "", " ").strip() or None


def parse_stamp(text: str | None) -> Moment | None:
    """Read an EXIF, XMP or IPTC date, keeping as much as it really states."""
    if not (match := STAMP.match(text or "")):
        return None
    year, month, day, hour, minute, second, offset = match.groups("")
    try:
        known = date(int(year), int(month), int(day))
    except ValueError:
        return None
    if not 1826 <= known.year < 2200:
        return None
    try:
        return datetime.fromisoformat(f"{known}T{hour}:{minute}:{second or '00'}{offset}")
    except ValueError:
        return known


def parse_gps_time(text: str | None) -> datetime | None:
    """A receiver without a fix reports a day from before GPS cameras existed."""
    stamp = parse_stamp(text)
    if not isinstance(stamp, datetime) or stamp.year <= 2000:
        return None
    return stamp.astimezone(UTC) if stamp.tzinfo else stamp.replace(tzinfo=UTC)
