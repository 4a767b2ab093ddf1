"""The local time at the place, from the clocks that a photo records or from what the reporter typed."""

import re
import warnings
from datetime import UTC, date, datetime, timedelta, timezone
from zoneinfo import ZoneInfo

from dateutil import parser

from imagenews.errors import UsageError
from imagenews.story import Moment

DRIFT = timedelta(minutes=5)
STALE_FIX = timedelta(minutes=20)
UTC_OFFSETS = [timedelta(hours=hours) for hours in (*range(-12, 15), -3.5, -2.5, 3.5, 4.5, 5.5, 5.75, 6.5, 9.5, 10.5)]
RESET_DAYS = (date(1970, 1, 1), date(1980, 1, 1), date(2000, 1, 1))


def local_time(camera: Moment | None, gps: datetime | None, zone: str | None) -> tuple[Moment | None, str | None]:
    """The capture time, and a warning if the clocks leave it in doubt."""
    if gps and not isinstance(camera, datetime):
        return at_place(gps, zone), None
    if not isinstance(camera, datetime):
        return camera, None
    local = at_place(camera, zone)
    if gps is None:
        if camera.date() in RESET_DAYS:
            return None, f"The camera's clock reads {camera:%Y-%m-%d}, as after a reset, so it was not used."
        if camera.date() > date.today() + timedelta(days=2):
            return None, f"The camera's clock reads {camera:%Y-%m-%d}, in the future, so it was not used."
        return local, None
    if local.tzinfo and abs(local - gps) <= STALE_FIX:
        return local, None

    # A camera that states the place's own offset was not left on another zone: its fix is old.
    if camera.tzinfo is None or camera.utcoffset() != local.utcoffset():
        for offset in UTC_OFFSETS:
            if abs(camera.replace(tzinfo=timezone(offset)) - gps) <= DRIFT:
                corrected = at_place(camera.replace(tzinfo=timezone(offset)), zone)
                changed = f"The camera's clock ({camera:%H:%M}) was on another time zone; the GPS clock corrected it."
                return corrected, changed if zone else None
    return local, (
        f"The camera's clock ({camera:%Y-%m-%d %H:%M}) and the GPS clock ({gps:%Y-%m-%d %H:%M} UTC) disagree. "
        "The camera's was used; confirm the date and time."
    )


def at_place(moment: datetime, zone: str | None) -> datetime:
    """A time without an offset is taken as already local. The result has a fixed offset, as its JSON does."""
    if zone is None:
        return moment
    local = moment.astimezone(ZoneInfo(zone)) if moment.tzinfo else moment.replace(tzinfo=ZoneInfo(zone))
    return local.replace(tzinfo=timezone(local.utcoffset() or timedelta()))


def today_at(zone: str | None) -> date:
    return datetime.now(UTC).astimezone(ZoneInfo(zone) if zone else None).date()


def typed_time(text: str, zone: str | None) -> Moment:
    """Read "2024-01-15 10:42", "15 Jan 2024, 10.42am" or "yesterday 6pm". Nothing left out is guessed."""
    spelled = re.sub(r"\b(\d{4}):(\d\d):(\d\d)", r"\1-\2-\3", text.strip())
    spelled = re.sub(r"(?<![\d.])(\d\d?)\.(\d\d)(?![\d.])", r"\1:\2", spelled)
    for word, days in (("today", 0), ("yesterday", 1)):
        spelled = re.sub(word, str(today_at(zone) - timedelta(days)), spelled, flags=re.IGNORECASE)
    advice = "Write it like 2024-01-15 10:42."
    try:
        with warnings.catch_warnings(action="error"):  # An unknown zone name is only a warning to dateutil.
            # dateutil reads UTC+4 as four hours west, the POSIX way.
            spelled = re.sub(r"(?:UTC|GMT)\s*(?=[-+]\d)", "", spelled, flags=re.IGNORECASE)
            one = parser.parse(spelled, default=datetime(2004, 1, 1, 0))
            # With other defaults and the other order of day and month, what was typed in full stays the same.
            other = parser.parse(spelled, default=datetime(2008, 3, 2, 1), dayfirst=not re.match(r"\d{4}", spelled))
            one.utcoffset()
    except (ValueError, OverflowError, Warning):
        raise UsageError(f"{text!r} is not a date and time. {advice}") from None
    if one.date() != other.date() or one.year < 1826:
        raise UsageError(f"The date in {text!r} is incomplete or can be read two ways. {advice}")
    if one.date() > today_at(zone) + timedelta(days=1):
        raise UsageError(f"{text!r} is in the future. Give the time when the photo was taken.")
    return at_place(one, zone) if one.hour == other.hour else one.date()
