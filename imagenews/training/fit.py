"""The training loop of every network: seeded, resumable, and stopping early when the held-out loss stops falling."""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Any, Generic, TypeVar

import torch
from torch import Tensor

from imagenews.atomic import replacing, write_text
from imagenews.errors import UsageError
from imagenews.progress import Report
from imagenews.runtimes.torch_device import keep_freed_memory, mixed_precision
from imagenews.training.curves import RECORD, Losses, plot_losses

Batch = TypeVar("Batch")
PATIENCE = 3  # checks in a row with no new best
WARM_UP = 0.04  # of all steps


@dataclass(frozen=True)
class Schedule:
    epochs: int
    learning_rate: float
    seed: int = 0
    weight_decay: float = 0.0


@dataclass(frozen=True)
class Course(Generic[Batch]):
    model: torch.nn.Module
    steps: Sequence[Batch]
    """Every epoch's batches, in order."""
    held_out: Sequence[Batch]
    loss: Callable[[Batch], Tensor]
    """The mean over a batch's words."""
    save: Callable[[Path], None]
    check_every: int
    about: dict[str, Any] = field(default_factory=dict)
    """For the record of the run."""


def fit(course: Course[Batch], schedule: Schedule, out: Path, report: Report) -> Losses:
    """Save the model with the lowest held-out loss in `out`. The same call goes on from its last checkpoint."""
    keep_freed_memory()
    weights = {name: weight for name, weight in course.model.named_parameters() if weight.requires_grad}
    optimizer = torch.optim.AdamW(weights.values(), weight_decay=schedule.weight_decay, fused=True)
    run = sha256(repr((schedule, course.about, course.steps)).encode()).hexdigest()
    checkpoint, history, total = out / "checkpoint.pt", [], len(course.steps)
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location="cpu")
        if saved["run"] != run:
            raise UsageError(f"{out} holds an unfinished run with other data or options. Choose another --out.")
        course.model.load_state_dict(saved["weights"], strict=False)
        optimizer.load_state_dict(saved["optimizer"])
        history = saved["history"]

    while (done := int(history[-1]["step"]) if history else 0) < total and not _stalled(history):
        torch.manual_seed(schedule.seed + done)  # Dropout is then the same whether or not the run was stopped.
        course.model.train()
        recent = []
        for step in range(done, min(total, done + course.check_every)):
            share = min(1.0, (step + 1) / (WARM_UP * total)) * (1 - step / total)
            optimizer.param_groups[0]["lr"] = schedule.learning_rate * share
            with mixed_precision():
                loss = course.loss(course.steps[step])
            loss.backward()
            torch.nn.utils.clip_grad_norm_(weights.values(), 1.0)
            optimizer.step()
            optimizer.zero_grad()
            recent.append(loss.item())
            report(step + 1, total)
        row = {"step": done + len(recent), "train": sum(recent) / len(recent), "held_out": _held_out_loss(course)}
        if all(row["held_out"] < earlier["held_out"] for earlier in history):
            course.save(out)
        history.append(row)
        with replacing(checkpoint) as part:
            torch.save({"run": run, "history": history, "weights": weights, "optimizer": optimizer.state_dict()}, part)
        plot_losses(history, out / "loss.png")
    write_text(out / RECORD, json.dumps({**course.about, **asdict(schedule), "losses": history}, indent=1) + "\n")
    checkpoint.unlink()
    return history


def _stalled(history: Losses) -> bool:
    losses = [row["held_out"] for row in history]
    return bool(losses) and len(losses) - losses.index(min(losses)) > PATIENCE


@torch.no_grad()
def _held_out_loss(course: Course[Batch]) -> float:
    course.model.eval()
    with mixed_precision():
        return sum(course.loss(batch).item() for batch in course.held_out) / len(course.held_out)
