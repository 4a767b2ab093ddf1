"""Text as the rewriter reads and writes it: lower-case words, with a verb's ending apart from its stem.

"spraying" is read as "spray +ing", so the network can copy a verb that it has never met and still write "sprays".
"""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from lemminflect import getInflection

from imagenews.wording import parts_of_speech

WHERE = "{where}"
"""Stands for the place, with its "in" or "near"."""
WORD = re.compile(r"\{where\}|[ap]\.m\.|(?:[A-Z]\.){2,}|[$£€]?\w+(?:(?:[-'](?!s\b)|(?<=\d)[.,:](?=\d))\w+)*%?|'s\b|\S")
ENDINGS = {"+s": "VBZ", "+ed": "VBD", "+en": "VBN", "+ing": "VBG"}
WHOLE_VERBS = {"be", "have", "do"}


def pieces(text: str) -> list[str]:
    """They keep their capitals, which the network is told of but does not write."""
    return [piece for word in WORD.findall(text.replace("’", "'")) for piece in _split(word)]


def joined(written: Sequence[str], spellings: Mapping[str, str]) -> str:
    """`spellings` gives the capitals of the words that have some."""
    words: list[str] = []
    for piece in written:
        if piece not in ENDINGS:
            words.append(spellings.get(piece, piece))
        elif words:
            words[-1] = _inflected(words[-1], piece) or words[-1]
    return re.sub(r" (?=[,:;.?!)]|'s\b)|(?<=\() ", "", " ".join(words))


@lru_cache(50_000)
def _split(word: str) -> tuple[str, ...]:
    for stem in parts_of_speech(word.lower()).get("VERB", ()):
        stem = stem.capitalize() if word[0].isupper() else stem
        for ending in ENDINGS:
            if stem != word and stem.lower() not in WHOLE_VERBS and _inflected(stem, ending) == word:
                return stem, ending
    return (word,)


def _inflected(stem: str, ending: str) -> str | None:
    return next(iter(getInflection(stem, ENDINGS[ending], inflect_oov=False)), None)
