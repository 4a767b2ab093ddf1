"""EXIF, read by exifread from the bytes that Pillow finds: alone, it misses them in several containers."""

import io
import logging
import math
import re
from pathlib import Path
from typing import Any

import exifread
from PIL import Image

from imagenews.photos.record import Record, clean_text, parse_gps_time, parse_stamp, png_profile
from imagenews.places.coordinates import Position, real_position, signed_degrees

logging.getLogger("exifread").setLevel(logging.CRITICAL)


def read_exif(image: Image.Image, path: Path) -> Record:
    tags = _tags(image, path)

    def text(name: str) -> str | None:
        value = tags.get(name)
        return clean_text(value) if isinstance(value, str | bytes) else None

    # OffsetTime belongs to the last edit, and DateTime is that edit's time: neither says when the shutter fired.
    original, digitized = (
        parse_stamp((text(f"EXIF DateTime{event}") or "") + (text(f"EXIF OffsetTime{event}") or ""))
        for event in ("Original", "Digitized")
    )
    clock = _numbers(tags.get("GPS GPSTimeStamp"))
    gps_clock = ":".join(f"{int(part):02}" for part in clock) if all(map(math.isfinite, clock)) else ""
    return Record(
        position=_position(tags),
        taken_at=original or digitized,
        gps_time=parse_gps_time(f"{text('GPS GPSDate')} {gps_clock}"),
        caption=text("Image ImageDescription"),
        byline=text("Image Artist"),
        copyright=text("Image Copyright"),
    )


def _tags(image: Image.Image, path: Path) -> dict[str, Any]:
    block = image.info.get("exif") or png_profile(image, "exif")
    if not block and image.format != "TIFF":
        return {}
    with path.open("rb") if image.format == "TIFF" else io.BytesIO(block.removeprefix(b"Exif\0\0")) as file:
        found = exifread.process_file(file, details=False, extract_thumbnail=False)
    return {name: tag.values for name, tag in found.items()}


def _numbers(value: Any) -> list[float]:
    if isinstance(value, str):  # Some phones write "52,00000,50,00000,34,01180".
        return [float(part.replace(",", ".")) for part in re.findall(r"-?\d+(?:[.,]\d+)?", value)]
    parts = value if isinstance(value, list) else []
    return [
        (part.numerator / part.denominator if part.denominator else math.nan) if hasattr(part, "numerator") else part[0]
        for part in parts
    ]


def _position(tags: dict[str, Any]) -> Position | None:
    angles = []
    for axis in ("Latitude", "Longitude"):
        parts = _numbers(tags.get(f"GPS GPS{axis}"))
        if not 1 <= len(parts) <= 3:
            return None
        if len(parts) == 3 and math.isnan(parts[2]):  # Decimal minutes, with 0/0 for the unused seconds.
            parts.pop()
        angles.append(signed_degrees(parts, str(tags.get(f"GPS GPS{axis}Ref", ""))))
    return real_position(*angles)
