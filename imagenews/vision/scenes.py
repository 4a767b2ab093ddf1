"""Which kind of story a photo shows: a classifier or a word proposes one, and a yes/no question confirms it."""

import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from imagenews.kinds import Kind
from imagenews.runtimes import Encoding, Question, VisionModel
from imagenews.vision.picture import Picture, encoded
from imagenews.wording import mentions

MOST_QUESTIONS = 4  # for one photo, however many kinds its notes name
LIKELY = 0.5
WORD_MARGIN = 2.0  # A word is a weaker hint than the classifier, so it needs at least this firm a yes.


class SceneFinder(Protocol):
    name: str

    def find(self, pictures: Sequence[Picture], notes: Sequence[str]) -> list[Kind | None]: ...

    def reconsider(
        self,
        pictures: Sequence[Picture],
        found: Sequence[Kind | None],
        descriptions: Sequence[str],
        notes: Sequence[str],
    ) -> list[Kind | None]:
        """A second look, at the kinds that each picture's description names."""
        ...


def features(encodings: Sequence[Encoding]) -> NDArray[np.float32]:
    return np.stack([encoding.mean(axis=0) for encoding in encodings])


def _denied(kind: Kind, notes: str) -> bool:
    """The notes outrank a model: "not a flood, just a high tide"."""
    words = "|".join(map(re.escape, kind.words))
    denial = re.search(rf"(?im)(\bno|\bnot|n't) (an? )?(real )?({words})(s|ed|ing)? *($|[,-])", notes)
    return bool(denial) and not any(mentions(notes, word) for word in kind.words)


def _firmer(kind: Kind) -> Kind:
    return kind.model_copy(update={"margin": max(kind.margin, WORD_MARGIN)})


class Proposer:
    """Logistic regression on the mean of a photo's encoding."""

    def __init__(self, folder: Path) -> None:
        self._labels = json.loads((folder / "config.json").read_text(encoding="utf-8"))["labels"]
        self._weights = load_file(folder / "model.safetensors")

    def propose(self, encodings: Sequence[Encoding]) -> list[str | None]:
        logits = features(encodings) @ self._weights["weight"].T + self._weights["bias"]
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return [self._labels[row.argmax()] if row.max() >= LIKELY * row.sum() else None for row in odds]


class ConfirmedScenes:
    def __init__(self, model: VisionModel, proposer: Proposer, kinds: Mapping[str, Kind]) -> None:
        self.name = model.name
        self._model, self._proposer, self._kinds = model, proposer, kinds

    def find(self, pictures: Sequence[Picture], notes: Sequence[str]) -> list[Kind | None]:
        labels = self._proposer.propose(encoded(self._model, pictures)) if pictures else []
        proposals = []
        for label, text in zip(labels, notes, strict=True):
            seen = [kind for kind in self._kinds.values() if kind.name == label and not _denied(kind, text)]
            named = [_firmer(kind) for kind in self._named_in(text) if kind.name != label]
            # A kind that narrows the classifier's is tried before it, and the notes' other kinds after it.
            narrower = [kind for kind in named if label and kind.refines == label]
            proposals.append(narrower + seen + [kind for kind in named if kind not in narrower])
        return self._confirm(pictures, proposals)

    def reconsider(
        self,
        pictures: Sequence[Picture],
        found: Sequence[Kind | None],
        descriptions: Sequence[str],
        notes: Sequence[str],
    ) -> list[Kind | None]:
        proposals = [
            [
                _firmer(kind)
                for kind in self._named_in(text)
                if (scene is None or kind.refines == scene.name) and not _denied(kind, noted)
            ]
            for scene, text, noted in zip(found, descriptions, notes, strict=True)
        ]
        return [new or old for new, old in zip(self._confirm(pictures, proposals), found, strict=True)]

    def _named_in(self, text: str) -> list[Kind]:
        named = [kind for kind in self._kinds.values() if any(mentions(text, word) for word in kind.words)]
        return sorted(named, key=lambda kind: kind.refines is None)

    def _confirm(self, pictures: Sequence[Picture], proposals: Sequence[list[Kind]]) -> list[Kind | None]:
        """Each picture's first proposal that the model confirms. Later ones are asked only after a no."""
        encodings = encoded(self._model, pictures)
        found: list[Kind | None] = [None] * len(pictures)
        for turn in range(MOST_QUESTIONS):
            asked = [(at, queue[turn]) for at, queue in enumerate(proposals) if len(queue) > turn and not found[at]]
            scores = self._model.score([Question(encodings[at], kind.question) for at, kind in asked], ["Yes", "No"])
            for (at, kind), (yes, no) in zip(asked, scores, strict=True):
                found[at] = kind if yes - no >= kind.margin else None
        return found
