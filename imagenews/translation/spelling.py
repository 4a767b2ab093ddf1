"""The words that the translator met in training: what is not among them may be misspelt, or in another language."""

import json
from difflib import get_close_matches
from functools import cache
from pathlib import Path

from imagenews.languages import KREOL
from imagenews.runtimes.cache import shipped_weights
from imagenews.wording import words_in

WORDS_FILE = "words.json"


@cache
def known_words(language: str, folder: Path | None = None) -> dict[str, int]:
    """Each word's rank, from the commonest."""
    saved = json.loads(((folder or shipped_weights("translator")) / WORDS_FILE).read_bytes())
    return {word: rank for rank, word in enumerate(saved.get(language, []))}


def unknown_words(text: str, language: str, folder: Path | None = None) -> list[str]:
    """Words with a capital may be names, and are left alone."""
    known = known_words(language, folder)
    return [word for word in dict.fromkeys(words_in(text)) if word.islower() and len(word) > 2 and word not in known]


def suggestions(word: str) -> list[str]:
    known = known_words(KREOL)
    return get_close_matches(word, (other for other in known if abs(len(other) - len(word)) <= 2), n=3, cutoff=0.75)
