"""CIDEr-D (Vedantam, Zitnick and Parikh, 2015): a caption's agreement with others, with rare phrases counting most."""

import math
from collections import Counter
from collections.abc import Sequence

Text = Sequence[int]
Phrase = tuple[int, ...]
ORDERS = (1, 2, 3, 4)
LENGTH_SPREAD = 6.0  # words


class Cider:
    def __init__(self, references: Sequence[Sequence[Text]]) -> None:
        """Each picture has several references."""
        self._references = references
        self._pictures = Counter(
            phrase
            for texts in references
            for phrase in {one for text in texts for n in ORDERS for one in _phrases(text, n)}
        )

    def scores(self, picture: int, captions: Sequence[Text]) -> list[float]:
        references = [(len(text), self._vectors(text)) for text in self._references[picture]]
        scores = []
        for caption in captions:
            total, vectors = 0.0, self._vectors(caption)
            for length, theirs in references:
                penalty = math.exp(-((len(caption) - length) ** 2) / (2 * LENGTH_SPREAD**2))
                total += penalty * sum(map(_clipped_cosine, vectors, theirs))
            scores.append(10 * total / len(ORDERS) / len(references))
        return scores

    def _vectors(self, text: Text) -> list[dict[Phrase, float]]:
        total = len(self._references)
        counts = (Counter(_phrases(text, order)) for order in ORDERS)
        return [{one: n * math.log(total / (self._pictures[one] or 1)) for one, n in found.items()} for found in counts]


def _phrases(text: Text, order: int) -> list[Phrase]:
    return [tuple(text[at : at + order]) for at in range(len(text) - order + 1)]


def _clipped_cosine(ours: dict[Phrase, float], theirs: dict[Phrase, float]) -> float:
    shared = sum(min(weight, theirs[phrase]) * theirs[phrase] for phrase, weight in ours.items() if phrase in theirs)
    return shared and shared / math.hypot(*ours.values()) / math.hypot(*theirs.values())
