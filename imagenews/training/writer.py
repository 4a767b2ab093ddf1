"""Train the writer's adapter with QLoRA."""

import json
import math
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from hashlib import sha256
from pathlib import Path
from random import Random
from typing import Any

import torch
from safetensors.torch import load_file, save_file

from imagenews.atomic import replacing
from imagenews.errors import UsageError
from imagenews.runtimes.torch_device import batches
from imagenews.runtimes.torch_qlora import answer_loss, qlora_model
from imagenews.training.writer_set import Example
from imagenews.writing.prompt import TEMPLATES_FILE, TUNED, prompt

Tokens = tuple[list[int], list[int]]
CHECKPOINT_EVERY = 100  # steps


@dataclass(frozen=True)
class Recipe:
    base: str
    epochs: int = 1
    rank: int = 8
    learning_rate: float = 1e-3
    batch: int = 16
    seed: int = 0
    start_from: str | None = None
    """The folder of an adapter to go on from."""


def train_writer(
    recipe: Recipe, train: Sequence[Example], held_out: Sequence[Example], out: Path, report: Callable[[int, int], None]
) -> list[dict[str, float]]:
    """Write the adapter with the lowest held-out loss to `out`, and return the losses.

    The same call on the same folder goes on from its last checkpoint.
    """
    if not train or not held_out:
        raise UsageError("Too few of the examples pass the check to train on. See docs/models.md for their form.")
    torch.manual_seed(recipe.seed)
    model, tokenizer = qlora_model(recipe.base, recipe.rank)
    from peft import get_peft_model_state_dict, set_peft_model_state_dict

    texts, held_out_texts = _tokens(train, tokenizer), _tokens(held_out, tokenizer)
    steps = _steps(texts, recipe)
    weights = [weight for weight in model.parameters() if weight.requires_grad]
    optimizer = torch.optim.AdamW(weights, recipe.learning_rate, weight_decay=0.0, fused=True)
    run = sha256(repr((recipe, texts)).encode()).hexdigest()
    checkpoint, history = out / "checkpoint.pt", []
    out.mkdir(parents=True, exist_ok=True)
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location="cpu")
        if saved["run"] != run:
            raise UsageError(f"{out} holds an unfinished run with other data or options. Choose another --out.")
        set_peft_model_state_dict(model, saved["adapter"])
        optimizer.load_state_dict(saved["optimizer"])
        history = saved["history"]
    elif (out / TEMPLATES_FILE).exists():
        raise UsageError(f"{out} already holds a trained writer. Choose another --out.")
    elif recipe.start_from:
        set_peft_model_state_dict(model, load_file(Path(recipe.start_from, "adapter_model.safetensors")))

    recent = []
    for step in range(int(history[-1]["step"]) if history else 0, len(steps)):
        warm_up = min(1.0, (step + 1) / (0.04 * len(steps)))
        optimizer.param_groups[0]["lr"] = recipe.learning_rate * warm_up * (1 - step / len(steps))
        loss = answer_loss(model.train(), steps[step]) / sum(len(answer) for _, answer in steps[step])
        loss.backward()
        torch.nn.utils.clip_grad_norm_(weights, 1.0)
        optimizer.step()
        optimizer.zero_grad()
        recent.append(loss.item())
        if (step + 1) % CHECKPOINT_EVERY == 0 or step + 1 == len(steps):
            best = min((row["held_out"] for row in history), default=math.inf)
            row = {"step": step + 1, "train": sum(recent) / len(recent), "held_out": _mean_loss(model, held_out_texts)}
            history, recent, adapter = [*history, row], [], get_peft_model_state_dict(model)
            state = {"run": run, "history": history, "adapter": adapter, "optimizer": optimizer.state_dict()}
            if row["held_out"] < best:
                _save_adapter(model, adapter, recipe.base, out)
            with replacing(checkpoint) as part:
                torch.save(state, part)
        report(step + 1, len(steps))
    (out / "training.json").write_text(
        json.dumps(
            {**asdict(recipe), "start_from": bool(recipe.start_from), "examples": len(train), "losses": history},
            indent=1,
        )
    )
    checkpoint.unlink()
    return history


def _tokens(examples: Sequence[Example], tokenizer: Any) -> list[Tokens]:
    return [
        (
            tokenizer.encode(prompt(example.assignment, TUNED), split_special_tokens=True),
            tokenizer.encode(f" {example.text}\n", add_special_tokens=False, split_special_tokens=True),
        )
        for example in examples
    ]


def _like_lengths(texts: Sequence[Tokens], size: int) -> list[list[Tokens]]:
    lengths = [len(prompt) + len(answer) for prompt, answer in texts]
    return [[texts[index] for index in batch] for batch in batches(lengths, size)]


def _steps(texts: list[Tokens], recipe: Recipe) -> list[list[Tokens]]:
    random, steps = Random(recipe.seed), []
    for _ in range(recipe.epochs):
        epoch = _like_lengths(random.sample(texts, len(texts)), recipe.batch)
        steps += random.sample(epoch, len(epoch))
    return steps


@torch.no_grad()
def _mean_loss(model: Any, texts: list[Tokens]) -> float:
    total = sum(answer_loss(model.eval(), batch).item() for batch in _like_lengths(texts, 16))
    return total / sum(len(answer) for _, answer in texts)


def _save_adapter(model: Any, adapter: dict[str, torch.Tensor], base: str, out: Path) -> None:
    """In peft's layout, at half precision, and naming its base as the user did rather than by its cache folder."""
    config = model.peft_config["default"]
    config.base_model_name_or_path = str(Path(base).resolve()) if Path(base).is_dir() else base
    config.save_pretrained(out)
    save_file({name: matrix.half().cpu() for name, matrix in adapter.items()}, out / "adapter_model.safetensors")
    (out / TEMPLATES_FILE).write_text(json.dumps(TUNED, indent=1), encoding="utf-8")
