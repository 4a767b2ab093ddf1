"""Train the writer's adapter with QLoRA."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

import torch
from safetensors.torch import load_file, save_file

from imagenews.atomic import replacing, write_text
from imagenews.errors import UsageError
from imagenews.progress import Report
from imagenews.runtimes.torch_device import batches
from imagenews.runtimes.torch_qlora import answer_loss, qlora_model
from imagenews.training.curves import Losses
from imagenews.training.fit import Course, Schedule, fit
from imagenews.training.writer_set import Lesson
from imagenews.writing.prompt import ARTICLE, TEMPLATES_FILE

Tokens = tuple[list[int], list[int]]
CHECK_EVERY = 100  # steps
BATCH, ARTICLES_IN_BATCH = 16, 4


@dataclass(frozen=True)
class Adapter:
    base: str
    templates: Mapping[str, str]
    rank: int = 8
    start_from: Path | None = None
    """The folder of an adapter to go on from."""


def train_writer(
    adapter: Adapter, train: Sequence[Lesson], held_out: Sequence[Lesson], schedule: Schedule, out: Path, report: Report
) -> Losses:
    if not train or not held_out:
        raise UsageError("Too few of the examples pass the check to train on. See docs/models.md for their form.")
    torch.manual_seed(schedule.seed)
    model, tokenizer = qlora_model(adapter.base, adapter.rank)
    if adapter.start_from:
        from peft import set_peft_model_state_dict

        set_peft_model_state_dict(model, load_file(adapter.start_from / "adapter_model.safetensors"))
    size = ARTICLES_IN_BATCH if ARTICLE in adapter.templates else BATCH
    texts, random, steps = _tokens(train, tokenizer), Random(schedule.seed), []
    for _ in range(schedule.epochs):
        epoch = _like_lengths(random.sample(texts, len(texts)), size)
        steps += random.sample(epoch, len(epoch))
    course = Course(
        model,
        steps,
        _like_lengths(_tokens(held_out, tokenizer), size),
        loss=lambda batch: answer_loss(model, batch),
        save=lambda folder: _save(model, adapter, folder),
        check_every=CHECK_EVERY,
        about={
            "base": adapter.base,
            "start_from": bool(adapter.start_from),
            "examples": len(train),
        },
    )
    return fit(course, schedule, out, report)


def _tokens(lessons: Sequence[Lesson], tokenizer: Any) -> list[Tokens]:
    """A line ends at its line break, and a whole article with the end-of-text token."""
    return [
        (
            tokenizer.encode(prompt, split_special_tokens=True),
            tokenizer.encode(answer, add_special_tokens=False, split_special_tokens=True)
            + [tokenizer.eos_token_id] * (not answer.endswith("\n")),
        )
        for prompt, answer in lessons
    ]


def _like_lengths(texts: Sequence[Tokens], size: int) -> list[list[Tokens]]:
    lengths = [len(prompt) + len(answer) for prompt, answer in texts]
    return [[texts[index] for index in batch] for batch in batches(lengths, size)]


def _save(model: Any, adapter: Adapter, out: Path) -> None:
    """In peft's layout, at half precision, and naming its base as the user did rather than by its cache folder."""
    from peft import get_peft_model_state_dict

    config, base = model.peft_config["default"], Path(adapter.base)
    config.base_model_name_or_path = str(base.resolve()) if base.is_dir() else adapter.base
    config.save_pretrained(out)
    with replacing(out / "adapter_model.safetensors") as part:
        save_file({name: matrix.half().cpu() for name, matrix in get_peft_model_state_dict(model).items()}, part)
    write_text(out / TEMPLATES_FILE, json.dumps(adapter.templates, indent=1))
