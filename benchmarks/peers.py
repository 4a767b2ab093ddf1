"""Time us and the peers on the same photos, models and prompts: python benchmarks/peers.py SCENES LLAMA_SERVER

transformers runs our whole chain, in bf16, batched, on one tile. llama.cpp is given the prompts that our chain made,
and writes as many tokens as we did. The peers' best takes the faster of the two for each stage.
"""

import sys
import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import llama_cpp
from inputs import notes_of, phone_photos, row, run, seconds
from tokenizers import Tokenizer

from imagenews import Pipeline, Settings
from imagenews.newsroom.crews import AT_ONCE
from imagenews.pipeline import Submission
from imagenews.runtimes.cache import model_folder
from imagenews.settings import VISION_MODEL

WORK = Path("runs/benchmark")
FOLDER, SINGLES = 32, 4  # photos; the time for each is the same in every batch of a folder
STAGES = ("vision", "writer", "rest")
TOKENIZER = Tokenizer.from_file(str(model_folder(VISION_MODEL) / "tokenizer.json"))


class Timed:
    """A pipeline whose calls to its models are timed and noted."""

    def __init__(self, runtime: str) -> None:
        self.pipeline = Pipeline(Settings(runtime=runtime))
        vision, writer = self.pipeline.stages.vision, self.pipeline.stages.writer._model
        for model, stage, method in [
            *((vision, "vision", one) for one in ("encode", "score", "generate")),
            (writer, "writer", "generate"),
        ]:
            setattr(model, method, partial(self._call, stage, getattr(model, method)))
        self.totals, self.calls, self._images = Counter(), [], {}

    def _call(self, stage: str, method: Callable[..., Any], given: list[Any], *rest: Any) -> Any:
        start = time.perf_counter()
        results = method(given, *rest)
        self.totals[stage] += time.perf_counter() - start
        if method.__name__ == "encode":
            self._images |= dict(zip(map(id, results), given, strict=True))
        elif given:
            counts = [len(TOKENIZER.encode(one).ids) if isinstance(one, str) else 1 for one in results]
            asked = [(one, None) if stage == "writer" else (one.prompt, self._images[id(one.image)]) for one in given]
            self.calls.append((stage, [(*pair, count) for pair, count in zip(asked, counts, strict=True)]))
            self.totals["tokens"] += sum(counts)
        return results

    def per_photo(self, photos: list[Path], at_once: int) -> Counter[str]:
        self.totals, self.calls, start = Counter(), [], time.perf_counter()
        for first in range(0, len(photos), at_once):
            batch = photos[first : first + at_once]
            self.pipeline.draft([Submission(self.pipeline.read([photo])[0], notes_of(photo)) for photo in batch])
        self.totals["rest"] = time.perf_counter() - start - self.totals["vision"] - self.totals["writer"]
        return Counter({name: total / len(photos) for name, total in self.totals.items()})


def replayed(server: llama_cpp.Server, calls: list[Any], photos: int) -> Counter[str]:
    """It encodes photos one by one and slowly, so two stand for all. It is excused the scenes' questions."""
    captions = [job for stage, work in calls if stage == "vision" for job in work if job[2] > 1]
    vision = seconds(partial(server.complete, captions[:2])) / 2
    writer = sum(seconds(partial(server.complete, work)) for stage, work in calls if stage == "writer")
    return Counter(vision=vision, writer=writer / photos)


def main(scenes: Path, llama_server: Path) -> None:
    photos = phone_photos(scenes, WORK / "photos", FOLDER + SINGLES + 2)
    loads = {"A folder": (photos[:FOLDER], AT_ONCE), "One photo": (photos[FOLDER:-2], 1)}
    results, calls = {}, {}

    def note(load: str, name: str, times: Counter[str]) -> None:
        results[load, name] = times
        total, ours = (sum(one[stage] for stage in STAGES) for one in (times, results[load, "imagenews"]))
        row(load, name, *(times[stage] for stage in STAGES), total, total / ours, round(times["tokens"]) or "")

    row("Seconds a photo", "Engine", *STAGES, "total", "times ours", "tokens written")
    for name, runtime in (("imagenews", "openvino"), ("transformers", "torch")):
        timed = Timed(runtime)
        timed.per_photo(photos[-2:], 2)
        for load, (given, at_once) in loads.items():
            note(load, name, timed.per_photo(given, at_once))
            calls.setdefault(load, timed.calls)
    del timed
    with llama_cpp.serving(llama_server, VISION_MODEL, WORK) as server:
        for load, (given, _) in loads.items():
            note(
                load,
                "llama.cpp",
                replayed(server, calls[load], len(given)) + Counter(rest=results[load, "imagenews"]["rest"]),
            )
            peers = [results[load, name] for name in ("transformers", "llama.cpp")]
            note(load, "the peers' best", Counter({stage: min(peer[stage] for peer in peers) for stage in STAGES}))
    for runtime, runs in (("openvino", 3), ("torch", 1)):
        cold = partial(run, "write", photos[1], "--notes", notes_of(photos[1]), "--runtime", runtime)
        row("`write`, from a cold process", runtime, seconds(cold, runs))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
