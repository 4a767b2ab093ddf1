"""Train the classifier that proposes a scene, and measure the whole scene stage."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np
import torch
from PIL.Image import Image
from safetensors.torch import save_file

from imagenews.photos.pixels import is_blank
from imagenews.progress import Report
from imagenews.runtimes import VisionModel
from imagenews.stages import Stages
from imagenews.training.scene_photos import ORDINARY
from imagenews.vision.picture import Picture
from imagenews.vision.scenes import features

Photos = Sequence[tuple[str, Image]]
PENALTY = 10.0  # on the squared weights, against the summed loss
BATCH = 16


def train_proposer(model: VisionModel, photos: Photos, out: Path, report: Report) -> None:
    rows = []
    for done, (_, pixels) in enumerate(photos, 1):
        rows.append(features(model.encode([pixels])))
        report(done, len(photos))
    inputs = torch.from_numpy(np.concatenate(rows))
    labels = sorted({label for label, _ in photos})
    targets = torch.tensor([labels.index(label) for label, _ in photos])
    mean, spread = inputs.mean(0), inputs.std(0).clamp(min=1e-6)
    weight, bias = (torch.zeros(shape, requires_grad=True) for shape in ((len(labels), inputs.shape[1]), len(labels)))
    optimizer = torch.optim.LBFGS([weight, bias], max_iter=300, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimizer.zero_grad()
        logits = (inputs - mean) / spread @ weight.T + bias
        total = (
            torch.nn.functional.cross_entropy(logits, targets, reduction="sum") + PENALTY / 2 * weight.square().sum()
        )
        total.backward()
        return total

    optimizer.step(loss)
    scaled = weight.detach() / spread  # The standardising is folded into the weights.
    out.mkdir(parents=True, exist_ok=True)
    save_file({"weight": scaled, "bias": bias.detach() - scaled @ mean}, out / "model.safetensors")
    (out / "config.json").write_text(json.dumps({"encoder": model.name, "labels": labels}, indent=1), encoding="utf-8")


def evaluate_scenes(stages: Stages, sets: Mapping[str, Photos], report: Report) -> list[list[str]]:
    """Rows of a table. A kind that narrows the true one, as building_fire does fire, counts as right."""
    photos = [(name, label, pixels) for name, found in sets.items() for label, pixels in found]
    results: list[tuple[str, str, str]] = []
    for start in range(0, len(photos), BATCH):
        batch = photos[start : start + BATCH]
        pictures = [Picture(pixels) for _, _, pixels in batch if not is_blank(pixels)]
        seen = iter(stages.look(pictures, [""] * len(pictures)))
        for name, label, pixels in batch:
            kind = None if is_blank(pixels) else next(seen)[0]
            results.append((name, label, ORDINARY if not kind else label if kind.refines == label else kind.name))
        report(len(results), len(photos))

    events = [(label, found) for _, label, found in results if label != ORDINARY]
    ordinary = [(name, found) for name, label, found in results if label == ORDINARY]
    rows = [_row("Scene right, event photos", events)] if events else []
    rows += [_row(f"- {kind}", [pair for pair in events if pair[0] == kind]) for kind in sorted(dict(events))]
    rows += [_alarms("Event claimed, ordinary photos", [found for _, found in ordinary])] if ordinary else []
    return rows + [_alarms(f"- {name}", [found for of, found in ordinary if of == name]) for name in dict(ordinary)]


def _row(title: str, pairs: Sequence[tuple[str, str]]) -> list[str]:
    wrong = [found.replace(ORDINARY, "no scene") for label, found in pairs if found != label]
    return [title, _share(len(pairs) - len(wrong), len(pairs)), _counted(wrong)]


def _alarms(title: str, found: Sequence[str]) -> list[str]:
    alarms = [kind for kind in found if kind != ORDINARY]
    return [title, _share(len(alarms), len(found)), _counted(alarms)]


def _share(count: int, total: int) -> str:
    return f"{count / total:.1%} ({count} of {total})"


def _counted(names: Iterable[str]) -> str:
    return ", ".join(f"{name} {count}" for name, count in Counter(names).most_common())
