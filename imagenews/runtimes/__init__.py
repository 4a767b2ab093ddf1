"""What the stages ask of a model. No torch type crosses this interface."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray
from PIL.Image import Image

Encoding = NDArray[np.float32]
"""One image as the language model sees it: a row for each image token."""


@dataclass(frozen=True)
class Question:
    image: Encoding
    text: str
    answer_start: str = ""


@dataclass(frozen=True)
class Decoding:
    """Generation stops at the end of the text, at a token that holds one of `stops`, or at `max_tokens`."""

    max_tokens: int
    stops: str = "\n"
    temperature: float = 0.0
    seed: int = 0


class VisionModel(Protocol):
    name: str

    def encode(self, images: Sequence[Image]) -> list[Encoding]: ...

    def score(self, questions: Sequence[Question], choices: Sequence[str]) -> NDArray[np.float32]:
        """The logit of each choice as the answer's next word: a row a question."""
        ...

    def generate(self, questions: Sequence[Question], decoding: Decoding) -> list[str]: ...


class TextModel(Protocol):
    def generate(self, prompts: Sequence[str], decoding: Decoding) -> list[str]: ...


def vision_model(name: str) -> VisionModel:
    from imagenews.runtimes.torch_vision import TorchVisionModel

    return TorchVisionModel(name)


def text_model(base: str, adapter: Path | None) -> TextModel:
    from imagenews.runtimes.torch_text import TorchTextModel

    return TorchTextModel(base, adapter)
