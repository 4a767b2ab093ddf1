"""Rebuild examples/ from scikit-image's photos, adding the tags that examples/README.md lists."""

from pathlib import Path

from PIL import ExifTags, Image
from skimage import data

EXAMPLES = Path(__file__).parents[1] / "examples"
PHOTOS = {
    "rocket.jpg": (data.rocket, 28.5621, -80.5772, "2015:02:11 18:03:00", "SpaceX"),
    "coffee.jpg": (data.coffee, -20.1619, 57.4989, "2024:01:15 10:42:00", "Rachel Michetti"),
    "cat.jpg": (data.chelsea, -20.3163, 57.5259, "2024:03:09 16:20:00", "Stefan van der Walt"),
}


def sexagesimal(degrees: float) -> tuple[float, float, float]:
    minutes, seconds = divmod(round(abs(degrees) * 3600, 2), 60)
    return minutes // 60, minutes % 60, round(seconds, 2)


def main() -> None:
    for name, (pixels, lat, lon, taken, byline) in PHOTOS.items():
        exif = Image.Exif()
        exif[ExifTags.Base.Artist] = byline
        exif[ExifTags.IFD.Exif] = {ExifTags.Base.DateTimeOriginal: taken}
        exif[ExifTags.IFD.GPSInfo] = {1: "NS"[lat < 0], 2: sexagesimal(lat), 3: "EW"[lon < 0], 4: sexagesimal(lon)}
        Image.fromarray(pixels()).save(EXAMPLES / name, exif=exif, quality=90)


if __name__ == "__main__":
    main()
