"""Phone-size photos with notes, made from the writer's test cases, and a stopwatch."""

import re
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from PIL import ExifTags, Image

from imagenews.training.rows import read_rows
from imagenews.training.writer_scores import CASES, Case

SIZE = (4032, 3024)


def phone_photos(scenes: Path, folder: Path, count: int) -> list[Path]:
    """Enlarged, with a sensor's grain so that they cost as much to decode. Every other one has notes beside it."""
    cases = read_rows(CASES / "writer-test.jsonl", Case)
    grain = Image.fromarray(np.random.default_rng(0).integers(0, 256, (SIZE[1], SIZE[0], 3), np.uint8))
    folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / f"{number:04}.jpg" for number in range(count)]
    for number, path in enumerate(paths):
        case, turn = cases[number % len(cases)], number // len(cases)
        if not path.exists():
            lat, lon = map(float, case.place.split(","))
            tags = Image.Exif()
            tags[ExifTags.IFD.GPSInfo] = {1: "NS"[lat < 0], 2: (abs(lat), 0, 0), 3: "EW"[lon < 0], 4: (abs(lon), 0, 0)}
            tags[ExifTags.IFD.Exif] = {ExifTags.Base.DateTimeOriginal: f"{case.time:%Y:%m:%d %H:%M:%S}"}
            with Image.open(scenes / case.photo) as small:
                large = small.convert("RGB").resize(SIZE, Image.Resampling.BILINEAR, (turn, 0, *small.size))
            Image.blend(large, grain, 0.05).save(path, quality=92, exif=tags.tobytes())
            if number % 2:
                path.with_suffix(".txt").write_text(case.notes, encoding="utf-8")
    return paths


def notes_of(photo: Path) -> str | None:
    return photo.with_suffix(".txt").read_text(encoding="utf-8") if photo.with_suffix(".txt").exists() else None


def seconds(work: Callable[[], object], runs: int = 1) -> float:
    """The median."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def command(*arguments: object) -> list[str]:
    return [sys.executable, "-m", "imagenews", *map(str, arguments)]


def run(*arguments: object) -> None:
    subprocess.run(command(*arguments), check=True, capture_output=True)


@contextmanager
def serving(data: object) -> Iterator[str]:
    """A desk's address."""
    with subprocess.Popen(command("serve", "--port", 0, "--data", data), stderr=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://[\d.:]+", server.stderr.readline())[0]
        finally:
            server.terminate()


def row(*cells: object) -> None:
    print(f"| {' | '.join(f'{cell:.2f}' if isinstance(cell, float) else str(cell) for cell in cells)} |", flush=True)
