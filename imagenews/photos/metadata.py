"""One Photo from all that is known of it: what the reporter typed, then the sidecar, then the file."""

import re
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

from imagenews.photos.exif import read_exif
from imagenews.photos.files import open_photo, shown_name
from imagenews.photos.iptc import read_iptc
from imagenews.photos.pixels import upright_size
from imagenews.photos.record import Record, parse_stamp, png_profile
from imagenews.photos.xmp import read_xmp
from imagenews.places.gazetteer import Gazetteer, Pin
from imagenews.places.local_time import at_place, local_time, typed_time
from imagenews.story import Photo, PlaceSource

MAX_SIDECAR_BYTES = 10_000_000
LONGEST_FIELD = 5000  # characters
BOILERPLATE = (
    r"\W*|<.*>|[a-z]{3}|\S*[_\d\\]\S*",
    r".*\.(jpe?g|heic|png|tiff?|dng|mp4)",
    r"[\w -]{0,20}(digital (still )?camera|camera phone)\W*",
    r"(sony|minolta|nikon|samsung|konica|kodak|dcim|gopro|dji)( (dsc|csc|camera|pictures))*",
    r"default|untitled|unknown|none|picture|image|photo|screenshot|my beautiful picture",
    r"(created|made|processed|edited) with .{1,30}",
)
ABOUT_PLACE, ABOUT_TIME = re.compile("has no position|was taken as"), re.compile("has no capture time|clock")
DATE_IN_NAME = re.compile(r"(?<!\d)20\d\d[-_]?\d\d[-_]?\d\d(?!\d)")


def read_photo(path: Path, gazetteer: Gazetteer, pin: Pin | None = None, time: str | None = None) -> Photo:
    """Read the metadata and no pixels."""
    warnings: list[str] = []

    def block(name: str, read: Callable[[], Record]) -> Record:
        try:
            return read()
        except Exception:  # A parser can fail in any way on damaged bytes, and the other blocks may be sound.
            warnings.append(f"The {name} could not be read, and was left out.")
            return Record()

    with open_photo(path) as image:
        width, height = upright_size(image)
        exif = block("EXIF data", lambda: read_exif(image, path))
        xmp = block("XMP data", lambda: read_xmp(image.info.get("xmp") or png_profile(image, "xmp")))
        iptc = block("IPTC data", lambda: read_iptc(image))
    sidecar = block("XMP sidecar", lambda: _read_sidecar(path))

    def described(field: str) -> Any:
        values = (getattr(record, field) for record in (sidecar, xmp, iptc, exif))
        return next((value for value in values if value and not (field == "caption" and is_boilerplate(value))), None)

    fields = {name: described(name) for name in ("caption", "byline", "credit", "copyright", "instructions", "city")}
    for name in [name for name, text in fields.items() if text and len(text) > LONGEST_FIELD]:
        warnings.append(f"The {name} field is over {LONGEST_FIELD:,} characters, and was left out.")
        del fields[name]
    photo = Photo(file=shown_name(path), path=path, width=width, height=height, warnings=warnings, **fields)
    if pin:
        set_pin(photo, pin, "typed")
    else:
        _set_place(photo, {"sidecar": sidecar, "exif": exif, "xmp": xmp}, gazetteer)
    if time:
        set_time(photo, time)
    else:
        _set_time(photo, sidecar, [exif, xmp, iptc])
    return photo


def set_pin(photo: Photo, pin: Pin, source: PlaceSource) -> None:
    """A known instant keeps its meaning at the first place that it gets. A moved photo keeps its clock time."""
    moment = photo.taken_at
    if isinstance(moment, datetime):
        photo.taken_at = at_place(moment.replace(tzinfo=None) if photo.place else moment, pin.place.timezone)
    photo.lat, photo.lon, photo.place, photo.position_source = pin.lat, pin.lon, pin.place, source
    photo.warnings = [one for one in photo.warnings if not ABOUT_PLACE.search(one)]
    photo.warnings += [pin.warning] if pin.warning else []


def set_time(photo: Photo, typed: str) -> None:
    photo.taken_at, photo.time_source = typed_time(typed, photo.place.timezone if photo.place else None), "typed"
    photo.warnings = [one for one in photo.warnings if not ABOUT_TIME.search(one)]


def is_boilerplate(caption: str) -> bool:
    """True for what a camera or an editing program wrote where a caption goes."""
    return len(caption) < 100 and any(re.fullmatch(pattern, caption, re.IGNORECASE) for pattern in BOILERPLATE)


def sidecar_names(path: Path) -> list[str]:
    """darktable and digiKam write photo.jpg.xmp; Lightroom and Apple Photos write photo.xmp."""
    return [name + suffix for name in (path.name, path.stem) for suffix in (".xmp", ".XMP")]


def _read_sidecar(path: Path) -> Record:
    for sidecar in map(path.with_name, sidecar_names(path)):
        if sidecar.is_file():
            with sidecar.open("rb") as file:
                return read_xmp(file.read(MAX_SIDECAR_BYTES))
    return Record()


def _set_place(photo: Photo, records: dict[Literal["sidecar", "exif", "xmp"], Record], gazetteer: Gazetteer) -> None:
    for source, record in records.items():
        if record.position:
            photo.lat, photo.lon = record.position
            photo.place, photo.position_source = gazetteer.locate(*record.position), source
            return
    hint = f"Its city field says {photo.city}." if photo.city else "Messaging apps and phone browsers remove it."
    photo.warnings.append(f"The photo has no position. {hint} Give it with `write --place`, or on the desk.")


def _set_time(photo: Photo, sidecar: Record, embedded: list[Record]) -> None:
    zone = photo.place.timezone if photo.place else None
    stamps = [record.taken_at for record in embedded if record.taken_at]
    camera = max(stamps, key=lambda stamp: isinstance(stamp, datetime), default=None)
    gps = next((record.gps_time for record in (sidecar, *embedded) if record.gps_time), None)
    # Most sidecars only repeat the camera's clock. One that differs is a person's correction, which GPS does not undo.
    if sidecar.taken_at and not str(camera).startswith(str(sidecar.taken_at)[:19]):
        camera, gps = sidecar.taken_at, None
    elif isinstance(sidecar.taken_at, datetime) and sidecar.taken_at.tzinfo:
        camera = sidecar.taken_at
    photo.taken_at, doubt = local_time(camera, gps, zone)
    photo.time_source = "file" if photo.taken_at else None
    photo.warnings += [doubt] if doubt else []
    if photo.taken_at is None:
        match = DATE_IN_NAME.search(photo.file)
        day = parse_stamp(match[0].replace("_", "-")) if match else None
        hint = f" Its name suggests {day}, which may be the day it was sent." if day else ""
        photo.warnings.append(f"The photo has no capture time.{hint} Give it with `write --time`, or on the desk.")
