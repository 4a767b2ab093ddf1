"""Describe what a photo shows."""

from collections.abc import Sequence
from typing import Protocol

from imagenews.kinds import Kind
from imagenews.runtimes import Decoding, Question, VisionModel
from imagenews.vision.description import visible_part
from imagenews.vision.picture import Picture, encoded

REQUEST = "Describe this photo in one short sentence."
STEER = " It shows {subject}."
# Starting the answer leaves no room for a preamble, and gives a phrase that fits into our own sentences.
ANSWER_START = " The photo shows"
DECODING = Decoding(max_tokens=30, stops=".\n")


class Captioner(Protocol):
    name: str
    caution: str | None
    """What an editor should know of every description that it makes."""

    def describe(self, pictures: Sequence[Picture], scenes: Sequence[Kind | None]) -> list[str | None]:
        """For each picture, a phrase such as "a van standing in brown water", or None."""
        ...


class VisionCaptioner:
    """Left alone, the model describes the cars and misses the pothole, so it is told the confirmed scene."""

    caution: str | None = None

    def __init__(self, model: VisionModel) -> None:
        self.name = model.name
        self._model = model

    def describe(self, pictures: Sequence[Picture], scenes: Sequence[Kind | None]) -> list[str | None]:
        encodings = encoded(self._model, pictures)
        requests = [REQUEST + (STEER.format(subject=scene.subject) if scene else "") for scene in scenes]
        found: list[str | None] = [None] * len(pictures)
        # An answer that is only a name ("the Sydney Opera House") is asked for again, started so that it cannot be.
        for article in ("", " a"):
            wanted = [at for at, description in enumerate(found) if not description]
            questions = [Question(encodings[at], requests[at], ANSWER_START + article) for at in wanted]
            for at, answer in zip(wanted, self._model.generate(questions, DECODING), strict=True):
                found[at] = visible_part(article + answer)
        return found
