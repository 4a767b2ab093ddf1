"""Time the command line, Python and the desk on the default models: python benchmarks/interfaces.py SCENES [PHOTOS]"""

import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psutil
import requests
from inputs import command, notes_of, phone_photos, row, run, seconds, serving
from PIL import Image

from imagenews import Pipeline

WORK = Path("runs/benchmark")
LONG_NOTES = "\n".join(f"{count} families moved to shelter in ward {count + 3} - council" for count in range(10, 60))


def with_memory(*arguments: object) -> tuple[float, float]:
    """Seconds, and the peak of all its processes together in GB, with shared pages counted once."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(command(*arguments), stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(one.memory_full_info().pss for one in [process, *process.children(recursive=True)]))
        with suppress(psutil.TimeoutExpired):
            process.wait(2)
    return time.perf_counter() - start, peak / 1e9


def batch(scenes: Path, count: int) -> None:
    folder = phone_photos(scenes, WORK / ("photos" if count == 100 else f"photos-{count}"), count)[0].parent
    with tempfile.TemporaryDirectory() as out:
        taken, memory = with_memory("batch", folder, "--out", out, "--no-group")
    row(f"`batch`, {count} photos", taken, f"{memory:.2f} GB")


def desk(photos: list[Path], data: str) -> None:
    def story(photo: Path, pause: float = 0.05) -> None:
        sent = requests.post(
            f"{url}/api/stories", {"notes": notes_of(photo)}, files={"photos": photo.read_bytes()}
        ).json()
        while requests.get(f"{url}/api/stories/{sent['id']}").json()["status"] == "queued":
            time.sleep(pause)

    with serving(data) as url:
        story(photos[0])
        row("Desk: upload to draft", sum(seconds(lambda one=one: story(one)) for one in photos[1:7]) / 6)
        pages = ["/", "/map", "/new", f"/stories/{requests.get(f'{url}/api/stories').json()['stories'][0]['id']}"]
        waits, start = [], time.perf_counter()
        with ThreadPoolExecutor(20) as pool:
            sent = [pool.submit(story, photo, 0.5) for photo in photos[10:30]]
            while not all(one.done() for one in sent):
                waits.append(seconds(lambda: requests.get(url + pages[len(waits) % len(pages)]).raise_for_status()))
                time.sleep(0.1)
        row(f"Desk: {sum(not one.exception() for one in sent)} of 20 uploads at once", time.perf_counter() - start)
        row("Desk: pages meanwhile, median and slowest", f"{sorted(waits)[len(waits) // 2]:.3f}, {max(waits):.3f}")


def main(scenes: Path) -> None:
    photos = phone_photos(scenes, WORK / "photos", 100)
    one, many = (seconds(lambda given=given: run("inspect", *given), 3) for given in (photos[:1], photos * 10))
    row("`inspect`, one photo", one)
    row("`inspect`, 1,000 photos", many)
    batch(scenes, 100)
    if not (heic := WORK / "photo.heic").exists():
        with Image.open(photos[0]) as image:
            image.save(heic, exif=image.info["exif"], enc_params={"preset": "ultrafast"})
    pipeline = Pipeline()
    story = pipeline.write(photos[1], notes_of(photos[1]))
    row("Python: a JPEG alone", seconds(lambda: pipeline.write(photos[0]), 3))
    row("Python: the same as HEIC", seconds(lambda: pipeline.write(heic), 3))
    row("Python: 50 notes", seconds(lambda: pipeline.write(photos[0], LONG_NOTES)))
    row("Python: a story into Kreol", seconds(lambda: pipeline.translate(story, "mfe"), 5))
    row(
        "`translate`, a sentence, from a cold process",
        seconds(lambda: run("translate", "--to", "mfe", "The road is closed."), 3),
    )
    with tempfile.TemporaryDirectory() as data:
        desk(photos, data)


if __name__ == "__main__":
    batch(Path(sys.argv[1]), int(sys.argv[2])) if sys.argv[2:] else main(Path(sys.argv[1]))
