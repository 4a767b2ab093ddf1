"""Turn a finished news sentence into the note that a reporter might have typed."""

import re
from random import Random

from imagenews.wording import QUOTE
from imagenews.writing.attribution import attribution
from imagenews.writing.terms import NUMBER_WORDS

LEFT_OUT = {"a": 0.9, "an": 0.9, "the": 0.9, "that": 0.6} | dict.fromkeys(("was", "were", "is", "are", "been"), 0.75)
AUXILIARY = re.compile(r"\b(?:has|have) (?=been |\w+ed\b)")


SOURCED = ["{0} - {1}", "{1}: {0}", "{0}: {1}", "{0} ({1})", "{1} says {0}", "{0}, {1} said", "{0} acc to {1}"]


def retyped(note: str, random: Random) -> str:
    """Now and then, the same note with its source marked another way."""
    said = attribution(note)
    if said and re.search(r" - |: ", note) and '"' not in note and random.random() < 0.25:
        return random.choice(SOURCED[:4]).format(*said)
    return note


def roughen(sentence: str, random: Random) -> str:
    sentence = sentence.removesuffix(".")
    if said := attribution(sentence.replace(',"', '"')):
        sentence = random.choice(SOURCED).format(*said)
    lower = random.random() < 0.6
    parts = re.split(f"({QUOTE.pattern})", sentence)
    parts[::2] = [_clipped(part.lower() if lower else part, random) for part in parts[::2]]
    return "".join(parts).strip()


def _clipped(text: str, random: Random) -> str:
    words = [word for word in AUXILIARY.sub("", text).split(" ") if random.random() >= LEFT_OUT.get(word.lower(), 0)]
    figures = [str(NUMBER_WORDS[word.lower()]) if NUMBER_WORDS.get(word.lower(), 0) > 1 else word for word in words]
    return re.sub(r",? and (?=\w+ \w+ \w+)", lambda joint: random.choice([", ", joint[0]]), " ".join(figures))
