"""XMP, inside a photo or in a sidecar."""

import re

from defusedxml.ElementTree import fromstring

from imagenews.photos.record import Record, clean_text, parse_gps_time, parse_stamp
from imagenews.places.coordinates import Position, real_position, signed_degrees

RDF = "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}"
DC = "{http://purl.org/dc/elements/1.1/}"
EXIF = "{http://ns.adobe.com/exif/1.0/}"
PHOTOSHOP = "{http://ns.adobe.com/photoshop/1.0/}"
RIGHTS = "{http://ns.adobe.com/xap/1.0/rights/}"
LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"


def read_xmp(packet: bytes) -> Record:
    values = _properties(packet) if packet else {}

    def text(name: str) -> str | None:
        return next(iter(values.get(name, [])), None)

    restrictions = dict.fromkeys(filter(None, [text(f"{PHOTOSHOP}Instructions"), text(f"{RIGHTS}UsageTerms")]))
    return Record(
        position=_position(
            *(
                (text(f"{EXIF}GPS{axis}") or "") + (text(f"{EXIF}GPS{axis}Ref") or "")
                for axis in ("Latitude", "Longitude")
            )
        ),
        taken_at=parse_stamp(text(f"{EXIF}DateTimeOriginal")) or parse_stamp(text(f"{PHOTOSHOP}DateCreated")),
        gps_time=parse_gps_time(text(f"{EXIF}GPSTimeStamp")),
        caption=text(f"{DC}description"),
        byline=", ".join(values.get(f"{DC}creator", [])) or None,
        credit=text(f"{PHOTOSHOP}Credit"),
        copyright=text(f"{DC}rights"),
        instructions=" ".join(restrictions) or None,
        city=text(f"{PHOTOSHOP}City"),
    )


def _properties(packet: bytes) -> dict[str, list[str]]:
    """The photo's own properties, which may be attributes, elements or lists. Nested ones describe other things."""
    root = fromstring(packet if packet.startswith((b"\xff\xfe", b"\xfe\xff")) else packet.strip(b"\0 \r\n\t"))
    found: dict[str, list[str | None]] = {}
    for description in (one for graph in root.iter(f"{RDF}RDF") for one in graph.findall(f"{RDF}Description")):
        found |= {name: [value] for name, value in description.attrib.items()}
        for element in description:
            items = sorted(element.iter(f"{RDF}li"), key=lambda item: item.get(LANGUAGE) != "x-default")
            found[element.tag] = [item.text for item in items or [element]]
    return {name: [text for text in map(clean_text, texts) if text] for name, texts in found.items()}


def _position(lat: str, lon: str) -> Position | None:
    """XMP writes "20,18.978S" or "20,18,58.7S"; some tools write plain decimals."""
    angles = []
    for text in (lat, lon):
        if not (match := re.fullmatch(r"([-+]?\d+(?:\.\d+)?(?:, ?\d+(?:\.\d+)?){0,2}) ?([NSEW]*)", text)):
            return None
        angles.append(signed_degrees([float(part) for part in match[1].split(",")], match[2]))
    return real_position(*angles)
