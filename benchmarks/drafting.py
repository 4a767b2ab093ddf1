"""Time each interface with the default models: python benchmarks/drafting.py FOLDER_OF_PHOTOS"""

import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from imagenews import Pipeline
from imagenews.photos.files import photos_in

PHOTO = Path(__file__).parents[1] / "examples" / "rocket.jpg"
NOTES = 'rd closed since 6am - police. 40 homes flooded, no injuries. "We lost everything" - a shopkeeper'
LONG_NOTES = "\n".join(f"{count} families moved to shelter in ward {count + 3} - council" for count in range(10, 60))


def timed(name: str, work: Callable[[], object], runs: int = 1) -> None:
    seconds = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - start)
    print(f"| {name} | {statistics.median(seconds):.1f} s |", flush=True)


def command(*arguments: object) -> None:
    subprocess.run([sys.executable, "-m", "imagenews", *map(str, arguments)], check=True, capture_output=True)


def main() -> None:
    folder = Path(sys.argv[1])
    count = len(photos_in(folder, skip=lambda _: False))
    timed("`inspect`, one photo", lambda: command("inspect", PHOTO), runs=5)
    timed(f"`inspect`, {count} photos", lambda: command("inspect", folder), runs=3)
    timed("`write`, one photo and three notes, from a cold process", lambda: command("write", PHOTO, "--notes", NOTES))
    with tempfile.TemporaryDirectory() as out:
        timed(f"`batch`, {count} photos", lambda: command("batch", folder, "--out", out))
    print(f"| Peak memory of those | {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1e6:.1f} GB |")
    pipeline = Pipeline()
    pipeline.write([PHOTO])
    timed("Python, models loaded: one photo and three notes", lambda: pipeline.write([PHOTO], NOTES), runs=3)
    timed("The same, with 50 notes", lambda: pipeline.write([PHOTO], LONG_NOTES))


if __name__ == "__main__":
    main()
