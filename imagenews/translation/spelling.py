"""The words that the translator met in training: what is not among them may be misspelt, or in another language."""

import json
from difflib import get_close_matches
from functools import cache
from pathlib import Path

from imagenews.runtimes.cache import shipped_weights
from imagenews.translation.table import KREOL
from imagenews.wording import words_in

WORDS_FILE = "words.json"


@cache
def known_words(language: str, folder: Path | None = None) -> dict[str, int]:
    """Each word's rank, from the commonest."""
    saved = json.loads(((folder or shipped_weights("translator")) / WORDS_FILE).read_bytes())
    return {word: rank for rank, word in enumerate(saved.get(language, []))}


def misspelt(kreol: str, english: str = "") -> list[str]:
    """Names, and words that the English has too, are left alone."""
    known, theirs = known_words(KREOL), set(words_in(english))
    words = (word for word in words_in(kreol) if word.islower() and len(word) > 1 and word not in theirs)
    return [word for word in dict.fromkeys(words) if word not in known]


def suggestions(word: str) -> list[str]:
    known = known_words(KREOL)
    return get_close_matches(word, (other for other in known if abs(len(other) - len(word)) <= 2), n=3, cutoff=0.75)
