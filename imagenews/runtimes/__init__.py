"""What the stages ask of a model. No torch or OpenVINO type crosses this interface."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray
from PIL.Image import Image, Resampling

Encoding = NDArray[np.float32]
"""One image as the language model sees it: a row for each image token."""

SMOLVLM_TYPES = ("idefics3", "smolvlm")


@dataclass(frozen=True)
class Question:
    image: Encoding
    text: str
    answer_start: str = ""

    @property
    def prompt(self) -> str:
        """In SmolVLM's form."""
        image = f"<fake_token_around_image><global-img>{'<image>' * len(self.image)}<fake_token_around_image>"
        return f"<|im_start|>User:{image}{self.text}<end_of_utterance>\nAssistant:{self.answer_start}"


@dataclass(frozen=True)
class Decoding:
    """Generation stops at the end of the text, at a token that holds one of `stops`, or at `max_tokens`."""

    max_tokens: int
    stops: str = "\n"
    temperature: float = 0.0
    seed: int = 0
    top_k: int = 20

    def stops_at(self, piece: str) -> bool:
        return any(stop in piece for stop in self.stops)


def tile(image: Image, side: int) -> NDArray[np.uint8]:
    """A photo as the one square that the vision tower sees."""
    return np.array(image.resize((side, side), Resampling.LANCZOS))


class VisionModel(Protocol):
    name: str

    def encode(self, images: Sequence[Image]) -> list[Encoding]: ...

    def score(self, questions: Sequence[Question], choices: Sequence[str]) -> NDArray[np.float32]:
        """The logit of each choice as the answer's next word: a row a question. Only their differences count."""
        ...

    def generate(self, questions: Sequence[Question], decoding: Decoding) -> list[str]: ...


class TextModel(Protocol):
    name: str

    def generate(self, prompts: Sequence[str], decoding: Decoding) -> list[str]: ...
