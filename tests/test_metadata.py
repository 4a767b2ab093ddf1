import struct

import pytest
from conftest import gps_at
from PIL.TiffImagePlugin import IFDRational

from imagenews.photos.metadata import read_photo

ORIGINAL, OFFSET, OFFSET_ORIGINAL, DESCRIPTION, ARTIST, MODIFIED = 0x9003, 0x9010, 0x9011, 0x10E, 0x13B, 0x132
NOON = {ORIGINAL: "2024:05:10 12:00:00"}
NO_FIX = (IFDRational(0, 0),) * 3


def xmp(attributes="", elements=""):
    return f"""<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
    <rdf:Description xmlns:e="http://ns.adobe.com/exif/1.0/" xmlns:dc="http://purl.org/dc/elements/1.1/"
    xmlns:ps="http://ns.adobe.com/photoshop/1.0/" {attributes}>
    {elements}</rdf:Description></rdf:RDF></x:xmpmeta>""".encode()


IN_CUREPIPE = 'e:GPSLatitude="20,18.978S" e:GPSLongitude="57,31,33E"'


def with_iptc(path, fields):
    block = b"".join(struct.pack(">BBBH", 0x1C, *key, len(value)) + value for key, value in fields.items())
    segment = b"Photoshop 3.0\x008BIM\x04\x04\0\0" + struct.pack(">I", len(block)) + block + b"\0" * (len(block) % 2)
    path.write_bytes(b"\xff\xd8\xff\xed" + struct.pack(">H", len(segment) + 2) + segment + path.read_bytes()[2:])
    return path


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp", "avif", "heic", "tiff"])
def test_each_format_gives_position_and_time(suffix, make_photo, gazetteer):
    gps = {1: "S", 2: (34, 36, 12), 3: "W", 4: (58, 22, 54)}
    photo = read_photo(make_photo(f"a.{suffix}", gps=gps, exif=NOON), gazetteer)
    assert (photo.place.label, photo.taken_at.isoformat()) == ("Buenos Aires, Argentina", "2024-05-10T12:00:00-03:00")


def test_a_sign_is_applied_once(make_photo, gazetteer):
    packet = xmp('e:GPSLatitude="-33.8568" e:GPSLatitudeRef="S" e:GPSLongitude="151.2153"')
    assert read_photo(make_photo(xmp=packet), gazetteer).lat == -33.8568


@pytest.mark.parametrize("gps", [gps_at(0, 0), {1: "N", 2: NO_FIX, 3: "E", 4: NO_FIX}, gps_at(95, 10)])
def test_placeholder_positions(gps, make_photo, gazetteer):
    photo = read_photo(make_photo(gps=gps, exif=NOON), gazetteer)
    assert (photo.lat, photo.place, photo.taken_at.hour) == (None, None, 12)
    assert "--place" in photo.warnings[0]
    assert read_photo(make_photo(gps=gps, xmp=xmp(IN_CUREPIPE)), gazetteer).place.name == "Curepipe"


def test_the_prime_meridian_is_a_position(make_photo, gazetteer):
    assert read_photo(make_photo(gps=gps_at(51.4779, 0.0)), gazetteer).place.name == "London"


@pytest.mark.parametrize("sidecar", ["photo.xmp", "photo.jpg.xmp", "photo.XMP"])
def test_typed_then_sidecar_then_file(sidecar, make_photo, gazetteer):
    path = make_photo(gps=gps_at(48.85, 2.35), exif=NOON, main={ARTIST: "In file", DESCRIPTION: "Kept from the file"})
    creator = "<dc:creator><rdf:Seq><rdf:li>Zoë Li</rdf:li></rdf:Seq></dc:creator>"
    attributes = f'{IN_CUREPIPE} ps:DateCreated="2024-05-09T08:15" ps:Credit="Agency" ps:Instructions="No sales"'
    path.with_name(sidecar).write_bytes(b"\xef\xbb\xbf" + xmp(attributes, creator))
    photo = read_photo(path, gazetteer)
    assert (photo.place.name, photo.taken_at.isoformat()) == ("Curepipe", "2024-05-09T08:15:00+04:00")
    assert (photo.byline, photo.credit, photo.instructions) == ("Zoë Li", "Agency", "No sales")
    assert photo.caption == "Kept from the file"
    typed = read_photo(path, gazetteer, gazetteer.find("Pune"), "2024-01-15 10:42")
    assert (typed.place.name, typed.taken_at.isoformat()) == ("Pune", "2024-01-15T10:42:00+05:30")


@pytest.mark.parametrize("content", [b"<x:xmpmeta", b'<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'])
def test_a_bad_sidecar_is_named_and_costs_nothing_else(content, make_photo, gazetteer):
    path = make_photo(gps=gps_at(48.85, 2.35), exif=NOON)
    path.with_suffix(".xmp").write_bytes(content)
    photo = read_photo(path, gazetteer)
    assert (photo.place.name, photo.warnings) == ("Paris", ["The XMP sidecar could not be read, and was left out."])


@pytest.mark.parametrize(
    ("exif", "gps", "expected"),
    [
        (NOON | {OFFSET_ORIGINAL: "+02:00", OFFSET: "+01:00"}, None, "2024-05-10T12:00:00+02:00"),
        (NOON | {OFFSET: "+01:00"}, None, "2024-05-10T12:00:00"),
        (NOON | {OFFSET_ORIGINAL: "+02:00"}, gps_at(-20.3, 57.5), "2024-05-10T14:00:00+04:00"),
        (
            {ORIGINAL: "2024:05:10 20:17:00"},
            gps_at(34.05, -118.24) | {7: (20, 17, 0), 29: "2024:05:10"},
            "2024-05-10T13:17:00-07:00",
        ),
        # The fix is an hour old, and the camera states the place's own offset.
        (
            NOON | {OFFSET_ORIGINAL: "+04:00"},
            gps_at(-20.3, 57.5) | {7: (7, 0, 0), 29: "2024:05:10"},
            "2024-05-10T12:00:00+04:00",
        ),
        ({ORIGINAL: "2024:05:10 12:00:00\0"}, None, "2024-05-10T12:00:00"),
        ({ORIGINAL: "2024:05:10"}, None, "2024-05-10"),
        ({ORIGINAL: "2024:05:10   :  :  "}, None, "2024-05-10"),
        ({ORIGINAL: "0000:00:00 00:00:00"}, None, None),
        ({ORIGINAL: "1970:01:01 00:03:00"}, None, None),
        ({ORIGINAL: "2150:01:01 09:00:00"}, None, None),
        (None, None, None),
    ],
)
def test_capture_time(exif, gps, expected, make_photo, gazetteer):
    photo = read_photo(make_photo(exif=exif, gps=gps, main={MODIFIED: "2025:01:01 09:00:00"}), gazetteer)
    assert photo.model_dump(mode="json")["taken_at"] == expected


@pytest.mark.parametrize("fields", [{(2, 90): b"K\xf6ln"}, {(1, 90): b"\x1b%G", (2, 90): "Köln".encode()}])
def test_iptc_text(fields, make_photo, gazetteer):
    more = {(2, 55): b"20240115", (2, 60): b"104200+0400", (2, 116): b"\xa9 Li", (2, 40): b"Editorial use only"}
    photo = read_photo(with_iptc(make_photo(), fields | more), gazetteer)
    assert (photo.city, photo.copyright, photo.instructions) == ("Köln", "© Li", "Editorial use only")
    assert photo.taken_at.isoformat() == "2024-01-15T10:42:00+04:00"


@pytest.mark.parametrize(
    "text", ["DCIM\\100MEDIA\\DJI_0001.JPG", "OLYMPUS DIGITAL CAMERA   ", "SONY DSC", "default", "IMG_0012", " "]
)
def test_camera_boilerplate_is_no_caption(text, make_photo, gazetteer):
    assert read_photo(make_photo(main={DESCRIPTION: text}), gazetteer).caption is None


def test_a_date_in_the_name_is_only_offered(make_photo, gazetteer):
    photo = read_photo(make_photo("IMG-20240115-WA0007.jpg"), gazetteer)
    assert (photo.lat, photo.taken_at) == (None, None)
    assert "2024-01-15" in photo.warnings[1]
