"""What a large archive costs, apart from the models: python benchmarks/scale.py

Small photos go through a real batch whose stages are scripted. Chromium must be on PATH.
"""

import resource
import shutil
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random

import requests
from inputs import row, run, seconds, serving
from PIL import ExifTags, Image
from playwright.sync_api import sync_playwright

from imagenews import Settings
from imagenews.newsroom import views
from imagenews.newsroom.batch import Batch
from imagenews.newsroom.crews import LocalCrew
from imagenews.newsroom.folder import WorkingFolder
from imagenews.newsroom.scan import scan

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from scripts import scripted

SIZES = (1000, 10_000)
LOADING = 15  # seconds, for the desk to load its models


def fill(folder: Path, count: int) -> None:
    folder.mkdir()
    for number in range(count):
        random, tags = Random(number), Image.Exif()
        lat, lon = random.uniform(20.05, 20.45), random.uniform(57.45, 57.7)
        tags[ExifTags.IFD.GPSInfo] = {1: "S", 2: (lat, 0, 0), 3: "E", 4: (lon, 0, 0)}
        tags[ExifTags.IFD.Exif] = {36867: f"20{number % 25:02}:{1 + number % 12:02}:{1 + number % 28:02} 10:00:00"}
        Image.frombytes("RGB", (48, 32), random.randbytes(48 * 32 * 3)).save(
            folder / f"{number}.jpg", exif=tags.tobytes()
        )


def first_run(photos: Path, out: Path) -> None:
    folder = WorkingFolder(out, Settings())
    with closing(Batch(folder, LocalCrew(scripted), True, lambda _: None)) as batch:
        batch.run(scan(photos))
    views.refresh(folder)


def in_a_browser(out: Path) -> None:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.route("https://**/*", lambda route: route.abort())
        row("The index, opened from disk", seconds(lambda: page.goto((out / "index.html").as_uri()), 3))
        words = iter(("curepipe", "van 2021", "flacq"))
        row("A search in it", seconds(lambda: page.get_by_role("searchbox").fill(next(words)), 3))
        with serving(out) as url:
            time.sleep(LOADING)
            row("The desk's map, in Chromium", seconds(lambda: page.goto(f"{url}/map"), 3))
            for path in ("/", "/?page=300", "/?q=van+curepipe", "/?status=draft&since=2020-01-01", "/map"):
                taken = seconds(lambda one=path: requests.get(url + one).raise_for_status(), 5)
                row(f"The desk's `{path}`", f"{taken:.3f}")


def main() -> None:
    for count in SIZES:
        with tempfile.TemporaryDirectory() as scratch:
            photos, out = Path(scratch, "in"), Path(scratch, "out")
            fill(photos, count)
            taken = seconds(lambda photos=photos, out=out: first_run(photos, out))
            row(
                f"{count:,} photos, first run",
                taken,
                f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3:.0f} MB",
            )
            row("A rerun", seconds(lambda photos=photos, out=out: run("batch", photos, "--out", out)))
            if count == SIZES[-1]:
                in_a_browser(out)


if __name__ == "__main__":
    main()
