"""A training run's losses, and their plot."""

import json
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from imagenews.atomic import replacing

Losses = list[dict[str, float]]
RECORD = "training.json"


def recorded_losses(folder: Path) -> Losses:
    return list(json.loads((folder / RECORD).read_bytes())["losses"])


def draw_losses(losses: Losses, axes: Axes) -> None:
    for key, label in (("train", "training"), ("held_out", "held out")):
        axes.plot([row["step"] for row in losses], [row[key] for row in losses], marker=".", label=label)
    axes.set(xlabel="step", ylabel="loss")
    axes.legend()


def plot_losses(losses: Losses, path: Path) -> None:
    figure = Figure(figsize=(5, 3), layout="constrained")
    draw_losses(losses, figure.subplots())
    with replacing(path) as part:
        figure.savefig(part)
