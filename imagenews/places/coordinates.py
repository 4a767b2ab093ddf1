"""Coordinates as cameras store them and as people type them."""

import math
import re
from collections.abc import Sequence

Position = tuple[float, float]

LONGEST = 200  # characters
NUMBER = r"\d+(?:[.,]\d+)?"
ANGLE = re.compile(
    rf"(?P<before>[NSEW])?\s*(?P<sign>[-+])?(?P<degrees>{NUMBER})\s*[°º]?"
    rf"(?:\s*(?P<minutes>{NUMBER})\s*['′’](?:\s*(?P<seconds>{NUMBER})\s*(?:[\"″”]|''))?)?\s*(?P<after>[NSEW])?",
    re.IGNORECASE,
)


def signed_degrees(parts: Sequence[float], reference: str) -> float:
    """Degrees, minutes and seconds as one number. A minus sign and an S or W say the same thing, once."""
    size = sum(abs(part) / 60**order for order, part in enumerate(parts))
    return -size if math.copysign(1, parts[0]) < 0 or reference.upper().startswith(("S", "W")) else size


def real_position(lat: float, lon: float) -> Position | None:
    """None for what cameras write when they have no fix: 0,0, NaN or a value off the globe."""
    return (round(lat, 7), round(lon, 7)) if abs(lat) <= 90 and abs(lon) <= 180 and (lat or lon) else None


def parse_position(text: str) -> Position | None:
    """Read "-20.3163, 57.5259" or 20°19'S 57°31'E."""
    text = text.replace("−", "-").replace("–", "-").strip("()[] ")
    if len(text) > LONGEST:
        return None
    for separator in (";", r",\s+", ",", r"(?<=[NSns])\s*(?=\d)", r"\s+(?=[EWew])", r"\s+"):
        angles = [ANGLE.fullmatch(half.strip()) for half in re.split(separator, text)]
        if len(angles) == 2 and angles[0] and angles[1]:
            (lat, lat_side), (lon, lon_side) = _angle(angles[0]), _angle(angles[1])
            if lat_side in ("E", "W") and lon_side in ("N", "S"):
                return real_position(lon, lat)
            return None if lat_side in ("E", "W") or lon_side in ("N", "S") else real_position(lat, lon)
    return None


def _angle(match: re.Match[str]) -> tuple[float, str]:
    parts = [float((match[part] or "0").replace(",", ".")) for part in ("degrees", "minutes", "seconds")]
    side = (match["before"] or match["after"] or "").upper()
    return signed_degrees([-parts[0] if match["sign"] == "-" else parts[0], *parts[1:]], side), side
