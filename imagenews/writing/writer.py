"""Writers turn assignments into sentences. Whatever they return is checked."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Protocol

from imagenews.errors import UsageError
from imagenews.runtimes import Decoding, TextModel, text_model
from imagenews.runtimes.cache import shipped_weights
from imagenews.writing.assignment import Assignment, Task
from imagenews.writing.prompt import TEMPLATES_FILE, UNTUNED, prompt

RETRY_TEMPERATURE = 0.8


class Writer(Protocol):
    """The article's stage, and the headline's: a headliner is a writer that is given only the headlines."""

    name: str

    def write(self, assignments: Sequence[Assignment], attempt: int) -> list[str]:
        """A text for each assignment. After attempt 0, it should try another wording."""
        ...


class ModelWriter:
    def __init__(self, name: str, model: TextModel, templates: Mapping[Task, str]) -> None:
        self.name = name
        self._model, self._templates = model, templates

    def write(self, assignments: Sequence[Assignment], attempt: int) -> list[str]:
        longest = max((len(assignment.fact.text) for assignment in assignments), default=0)
        decoding = Decoding(50 + longest // 3, temperature=RETRY_TEMPERATURE if attempt else 0.0, seed=attempt)
        texts = self._model.generate([prompt(assignment, self._templates) for assignment in assignments], decoding)
        return [text.strip().partition("\n")[0].strip() for text in texts]


def load_writer(choice: str | None) -> ModelWriter:
    """The shipped adapter, a folder from `imagenews train writer`, or a causal language model with no adapter."""
    adapter = Path(choice) if choice else shipped_weights("writer")
    if choice and not (adapter / "adapter_config.json").exists():
        return ModelWriter(f"{choice} (no adapter)", text_model(choice, None), UNTUNED)
    try:
        base = json.loads((adapter / "adapter_config.json").read_bytes())["base_model_name_or_path"]
        templates = json.loads((adapter / TEMPLATES_FILE).read_bytes())
    except (OSError, ValueError, KeyError) as error:
        raise UsageError(
            f"{adapter} is not a whole writer ({error}). Make one with `imagenews train writer`."
        ) from None
    name = f"{base} + {adapter.resolve().name if choice else 'imagenews writer'} adapter"
    return ModelWriter(name, text_model(base, adapter), templates)
