"""Seeded fuzzing of the notes and metadata readers, and what longer runs of it found.

Run this file with a seed and a count for a longer one. It caps its own memory and processor time.
"""

import subprocess
import sys
import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random

import pytest
from conftest import EXAMPLES
from PIL import Image
from scripts import ScriptedWriter

from imagenews import ImagenewsError, UsageError
from imagenews.errors import PhotoError
from imagenews.photos.metadata import read_photo
from imagenews.pipeline import read_shot
from imagenews.places.coordinates import parse_position
from imagenews.places.gazetteer import Gazetteer
from imagenews.story import Translated
from imagenews.translation.notes import in_english
from imagenews.writing.draft import Draft
from imagenews.writing.facts import Sighting
from imagenews.writing.notes import read_notes
from imagenews.writing.rewrite import write_checked

BITS = [*"\"'#()[]?$k/@-+~\\{%²①٣İ\u200b\ud800\0\n ", " - ", ": ", ", ", ". ", "said ", "ft ", "goal ", "1", "9,", "a "]
BYTES = [b"\0" * 4, b"\xff" * 4, b"\x7f\xff\xff\xff", b"9999", b"\0\0\0\x08", b"\x0b\0", b"\0\x0c", b"\xed\xa0\x80"]
SLOW = ["a" + " -" * 900 + " said x", "a" + " %'not" * 450, ("-" * 20 + " ") * 400, "a" + " : 1.1" * 220 + " said x"]
XMP = """<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:exif="http://ns.adobe.com/exif/1.0/"
dc:description="{}" exif:GPSLatitude="20,18.978S" exif:GPSLongitude="57,31.5E"/></rdf:RDF></x:xmpmeta>"""


def drafted(photo, notes):
    read = read_notes(notes, partial(in_english, from_kreol=lambda text: Translated(text=text)))
    draft, echo = Draft([Sighting(photo, None, "a van")], read), ScriptedWriter(lambda one, _: f"{one.fact.text}.")
    story = draft.story(write_checked(draft.assignments, echo, echo), notes, {}, None)
    assert story.headline and story.model_dump_json()


def small_photos(folder):
    with Image.open(EXAMPLES / "cat.jpg") as cat:
        for suffix in ("jpg", "png", "webp", "tif"):
            cat.resize((40, 40)).save(folder / f"cat.{suffix}", exif=cat.getexif(), xmp=XMP.format("A cat").encode())
    return sorted(folder.glob("cat.*"))


def fuzz(seed, count, folder):
    random, gazetteer, sound = Random(seed), Gazetteer(), small_photos(folder)
    photo, read = read_shot(sound[0], gazetteer).photo, 0
    for notes in [*SLOW, *("".join(random.choices(BITS, k=random.randint(1, 30))) for _ in range(count))]:
        drafted(photo, notes)
    for source in random.choices(sound, k=count):
        content, damaged = bytearray(source.read_bytes()), source.with_stem("damaged")
        for at in random.sample(range(900), 3):
            patch = random.choice(BYTES)
            content[at : at + len(patch)] = patch
        damaged.write_bytes(content)
        with suppress(ImagenewsError):
            drafted(read_shot(damaged, gazetteer).photo, None)
            read += 1
    return read


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's resource limits")
def test_any_notes_or_damaged_photo_gives_a_story_or_a_message():
    done = subprocess.run([sys.executable, __file__, "0", "600"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert 100 < int(done.stdout) < 600


@pytest.mark.parametrize("notes", ["a " + "1," * 4000, "(" * 9000, "a" + " -" * 3000])
def test_endless_signs_are_refused(notes):
    with pytest.raises(UsageError, match=r"no space|over the limit"):
        read_notes(notes)


def test_an_endless_position_is_none():
    assert parse_position("1" * 9000) is None


def test_an_endless_caption_is_left_out_and_named(make_photo, gazetteer):
    path = make_photo()
    path.with_suffix(".xmp").write_text(XMP.format("a cat " * 100_000))
    photo = read_photo(path, gazetteer)
    assert (photo.caption, photo.place.name) == (None, "Curepipe")
    assert "The caption field is over 5,000 characters, and was left out." in photo.warnings


def test_a_tiff_with_a_fraction_for_an_offset(tmp_path, gazetteer):
    Image.new("RGB", (40, 40)).save(path := tmp_path / "a.tif")
    path.write_bytes(path.read_bytes().replace(b"\x11\x01\x04\x00", b"\x11\x01\x0b\x00"))  # StripOffsets, as a float
    with pytest.raises(PhotoError, match="damaged"):
        read_shot(path, gazetteer)


if __name__ == "__main__":
    import resource

    seed, count = map(int, sys.argv[1:])
    resource.setrlimit(resource.RLIMIT_DATA, (1 << 31, 1 << 31))
    resource.setrlimit(resource.RLIMIT_CPU, (60 + count // 20,) * 2)
    with tempfile.TemporaryDirectory() as scratch:
        print(fuzz(seed, count, Path(scratch)))
