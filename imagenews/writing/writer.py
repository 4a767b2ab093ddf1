"""Writers turn assignments into sentences. Whatever they return is checked."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Protocol

from imagenews.errors import UsageError
from imagenews.runtimes import Decoding, TextModel
from imagenews.runtimes.cache import model_config, shipped_weights
from imagenews.runtimes.choice import text_model
from imagenews.settings import OUR_WRITER, Runtime
from imagenews.writing.article import Brief, write_articles
from imagenews.writing.assignment import Assignment
from imagenews.writing.prompt import ARTICLE, TEMPLATES_FILE, UNTUNED, prompt, templates_for

RETRY_TEMPERATURE = 0.8


class Writer(Protocol):
    """The article's stage, and the headline's: a headliner is a writer that is given only the headlines."""

    name: str

    def write(self, assignments: Sequence[Assignment], attempt: int) -> list[str]:
        """A text for each assignment. After attempt 0, it should try another wording."""
        ...


class ModelWriter:
    def __init__(self, name: str, model: TextModel, templates: Mapping[str, str]) -> None:
        self.name = name
        self._model, self._templates = model, templates

    def write(self, assignments: Sequence[Assignment], attempt: int) -> list[str]:
        longest = max((len(assignment.fact.text) for assignment in assignments), default=0)
        decoding = Decoding(50 + longest // 3, temperature=RETRY_TEMPERATURE if attempt else 0.0, seed=attempt)
        texts = self._model.generate([prompt(assignment, self._templates) for assignment in assignments], decoding)
        return [text.strip().partition("\n")[0].strip() for text in texts]


class ArticleWriter(ModelWriter):
    """It writes a story's body in one piece, and needs the headline first."""

    def briefed(self, briefs: Sequence[Brief]) -> Writer:
        return write_articles(self.name, self._model, self._templates[ARTICLE], briefs)


def load_writer(choice: str, runtime: Runtime = "auto") -> ModelWriter:
    """Our adapter, a folder from `imagenews train writer`, or a model with no adapter, here or on a server."""
    adapter = shipped_weights("writer") if choice == OUR_WRITER else Path(choice)
    if choice.startswith(("http://", "https://")):
        from imagenews.runtimes.server_text import ServerTextModel

        served = ServerTextModel(choice)
        return ModelWriter(f"{served.name} (on a server)", served, UNTUNED)
    if (adapter / "adapter_config.json").exists():
        try:
            base = json.loads((adapter / "adapter_config.json").read_bytes())["base_model_name_or_path"]
            templates = json.loads((adapter / TEMPLATES_FILE).read_bytes())
        except (OSError, ValueError, KeyError) as error:
            raise UsageError(
                f"{adapter} is not a whole writer ({error}). Make one with `imagenews train writer`."
            ) from None
        model = text_model(base, adapter, runtime)
        name = f"{model.name} + {'imagenews writer' if choice == OUR_WRITER else adapter.resolve().name} adapter"
    else:
        model = text_model(choice, None, runtime)
        name, templates = f"{model.name} (no adapter)", templates_for(model_config(choice)) | UNTUNED
    return (ArticleWriter if ARTICLE in templates else ModelWriter)(name, model, templates)
