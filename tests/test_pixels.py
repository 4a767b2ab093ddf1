import struct
import zlib
from random import Random

import pytest
from conftest import EXAMPLES
from PIL import Image, ImageCms
from PIL.TiffImagePlugin import IFDRational

from imagenews.errors import PhotoError
from imagenews.photos.metadata import read_photo
from imagenews.photos.pixels import read_pixels

ORIENTATION = 0x112


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp", "tiff", "avif", "heic"])
@pytest.mark.parametrize(("orientation", "red_on_top"), [(6, True), (8, False)])
def test_turned_once_even_with_odd_gps(suffix, orientation, red_on_top, make_photo, gazetteer):
    path = make_photo(f"a.{suffix}", main={ORIENTATION: orientation}, gps={2: (IFDRational(0, 0),) * 3})
    photo, pixels = read_photo(path, gazetteer), read_pixels(path)
    assert pixels.size == (photo.width, photo.height) == (64, 96)
    assert (pixels.getpixel((32, 10))[0] > 200) == red_on_top
    pixels.save("out.jpg")
    assert not Image.open("out.jpg").getexif()


def test_a_colour_profile_is_applied(tmp_path):
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"tXYZ").replace(b"bXYZ", b"rXYZ").replace(b"tXYZ", b"bXYZ")
    Image.new("RGB", (40, 40), "red").save(tmp_path / "a.png", icc_profile=swapped)
    assert read_pixels(tmp_path / "a.png").getpixel((0, 0)) == pytest.approx((0, 0, 255), abs=3)


def test_transparency_becomes_white(tmp_path):
    Image.new("RGBA", (40, 40)).save(tmp_path / "a.png")
    assert read_pixels(tmp_path / "a.png").getpixel((0, 0)) == (255, 255, 255)


def test_200_megapixels_are_read(tmp_path, gazetteer):
    Image.new("L", (16_320, 12_240), 90).save(tmp_path / "a.jpg")
    assert read_photo(tmp_path / "a.jpg", gazetteer).width == 16_320
    assert read_pixels(tmp_path / "a.jpg").size == (1400, 1050)


def png_claiming(side):
    chunks = (b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0), b"IDAT")
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in chunks
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"not a picture", "is not a photo"),
        ((EXAMPLES / "cat.jpg").read_bytes()[:9000], "truncated"),
        (png_claiming(15_000), "200 megapixels"),
        (png_claiming(60_000), "200 megapixels"),
    ],
    ids=["empty", "text", "truncated", "225 MP", "3600 MP"],
)
def test_a_bad_file_names_its_cause(content, cause, tmp_path, gazetteer):
    (tmp_path / "bad.jpg").write_bytes(content)
    with pytest.raises(PhotoError, match=f"^bad.jpg .*{cause}"):
        read_photo(tmp_path / "bad.jpg", gazetteer)


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp", "tiff", "heic", "avif"])
def test_damaged_bytes_give_a_photo_or_a_photo_error(suffix, make_photo, gazetteer):
    path = make_photo(
        f"a.{suffix}", gps={1: "S", 2: (20, 1, 2), 3: "E", 4: (57, 3, 4)}, exif={0x9003: "2024:05:10 12:00:00"}
    )
    sound, random, outcomes = path.read_bytes(), Random(0), set()
    for _ in range(120):
        damaged = bytearray(sound)
        for _ in range(3):
            damaged[random.randrange(min(len(damaged), 600))] = random.randrange(256)
        path.write_bytes(damaged)
        try:
            read_photo(path, gazetteer).model_dump_json()
            outcomes.add(read_pixels(path).mode)
        except PhotoError:
            outcomes.add("refused")
    assert outcomes <= {"RGB", "refused"}


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp", "tiff", "heic", "avif"])
def test_a_half_copied_file_is_refused(suffix, tmp_path):
    path = tmp_path / f"a.{suffix}"
    Image.open(EXAMPLES / "cat.jpg").save(path)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    with pytest.raises(PhotoError, match="truncated"):
        read_pixels(path)
