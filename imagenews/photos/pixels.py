"""A photo's pixels: upright, in sRGB, and free of metadata."""

import io
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import numpy as np
from PIL import ExifTags, Image, ImageCms

from imagenews.photos.files import open_photo

LONG_SIDE = 1400
TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def orientation(image: Image.Image) -> int:
    """The turn that is still to be made. The HEIF and TIFF readers make theirs themselves."""
    if image.format in ("HEIF", "TIFF"):
        return 1
    try:
        # The base method reads only the header; the PNG reader's own would decode the whole picture first.
        return int(Image.Image.getexif(image).get(ExifTags.Base.Orientation, 1))
    except Exception:  # Damaged EXIF must not cost the picture.
        return 1


def upright_size(image: Image.Image) -> tuple[int, int]:
    return (image.height, image.width) if orientation(image) in (5, 6, 7, 8) else image.size


def read_pixels(path: Path, long_side: int = LONG_SIDE) -> Image.Image:
    """The default size serves both the models and the pages."""
    return fingerprinted_pixels(path, long_side)[0]


def fingerprinted_pixels(path: Path, long_side: int = LONG_SIDE) -> tuple[Image.Image, str]:
    """The fingerprint is taken before any tag has had its say."""
    with open_photo(path) as original:
        turn, profile = TURNS.get(orientation(original)), original.info.get("icc_profile")
        scale = min(1.0, long_side / original.width, long_side / original.height)
        original.draft(None, (max(1, int(original.width * scale)), max(1, int(original.height * scale))))
        image = _eight_bit(original)
        image.thumbnail((long_side, long_side), Image.Resampling.BILINEAR)
        fingerprint = sha256(repr(original.size).encode() + image.tobytes()).hexdigest()[:32]
        image = _srgb(image, profile)
    image = image if turn is None else image.transpose(turn)
    image.info = {}
    return image, fingerprint


def as_jpeg(image: Image.Image, long_side: int | None = None, **options: object) -> bytes:
    if long_side:
        image = image.copy()
        image.thumbnail((long_side, long_side), Image.Resampling.BILINEAR)
    image.save(saved := io.BytesIO(), "JPEG", quality=90, **options)
    return saved.getvalue()


def _eight_bit(image: Image.Image) -> Image.Image:
    image.load()
    if image.mode.startswith(("I", "F")):
        # Thermal and scientific cameras use a sliver of the 16-bit range.
        values = np.nan_to_num(np.asarray(image, np.float32))
        return Image.fromarray(((values - values.min()) * (255 / max(float(np.ptp(values)), 1e-6))).astype(np.uint8))
    if image.has_transparency_data:
        return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA")).convert("RGB")
    return image if image.mode in ("RGB", "L", "CMYK") else image.convert("RGB")


def _srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    if profile:
        with suppress(ImageCms.PyCMSError):  # Viewers, too, ignore a profile that does not fit the picture.
            srgb = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode="RGB") or image
    return image.convert("RGB")


def is_blank(image: Image.Image) -> bool:
    """True for a frame with nothing to describe: one flat tone, or only a few pixels."""
    if min(image.size) < 32:
        return True
    tones = np.asarray(image.convert("L").resize((64, 64), Image.Resampling.BOX))
    return bool(np.ptp(tones) < 16)
