"""Who a note says said it."""

import re
from functools import lru_cache
from typing import NamedTuple

from imagenews.wording import QUOTE, lemmas, parts_of_speech, word_list, words_in

SPEAKERS = word_list("notes", "speakers")
SAYS = r"(?:says?|said|told (?:me|us|reporters))"
SPOKEN = re.compile(rf"\b({SAYS}|according to)\b", re.IGNORECASE)
# Each shape, and whether it is enough alone. The others also hold things that are no source: "road closed - flooding".
SHAPES = {
    rf'(?P<claim>".*"),? ?(?:-+ ?)?{SAYS} (?P<speaker>[^"]+)': True,
    rf'(?P<claim>".*"),? ?(?:-+ ?)?\(?(?P<speaker>[^"]+?),?(?: {SAYS})?\)?': True,
    rf'(?P<speaker>[^"]+?)(?:,? {SAYS}[:,]?|:| -) ?(?P<claim>".*")': True,
    r"(?:according to|per) (?P<speaker>[^,:]+)[,:] (?P<claim>.+)": True,
    r"(?P<claim>.+?)[, (-]+according to (?P<speaker>[^(),]+)\)?": True,
    rf"(?P<claim>.+)(?:,| -) {SAYS} (?P<speaker>[^,]+)": True,
    rf"(?P<claim>.+)(?:,| -) (?P<speaker>[^,]*[^\W\d][^,]*?) {SAYS}": True,
    rf"(?P<speaker>\S+|(?:\S+ ){{1,4}}?\S+(?:, [^,]+,)?) {SAYS}[:,]?(?: that)? (?!to )(?P<claim>.+)": False,
    rf"(?P<claim>.+) {SAYS} (?P<speaker>[^,]+)": False,
    r"(?P<claim>.+?)[, (-]+(?:as )?per (?P<speaker>(?!person|worker|student|family|driver|head)[^(),]+)\)?": False,
    r"(?P<claim>.+?)(?:(?<!\.m)\.)? -+ ?(?P<speaker>(?:(?! - ).)+)": False,
    r"(?P<claim>.+) \((?P<speaker>[^()]+)\)": False,
    r"(?P<speaker>[^:]+): (?P<claim>.+)": False,
    r"(?P<claim>.+): (?P<speaker>[^:,]+)": False,
}
NO_SPEAKER = re.compile(
    rf"\b({SAYS}|not|no|never|signs?|banners?|placards?|reads?|chant\w*|update|note|nb|is|are|was|were)\b|n't|\"",
    re.IGNORECASE,
)


class Attribution(NamedTuple):
    claim: str
    speaker: str


def has_speech_verb(note: str) -> bool:
    return bool(SPOKEN.search(QUOTE.sub("", note)))


@lru_cache(maxsize=1000)
def attribution(note: str) -> Attribution | None:
    """Split a note into its claim and its one source."""
    if len(SPOKEN.findall(QUOTE.sub("", note))) > 1:
        return None
    for shape, enough in SHAPES.items():
        if match := re.fullmatch(shape, note, re.IGNORECASE):
            claim, speaker = match["claim"].strip(" ,-"), match["speaker"].strip(" ,-")
            if words_in(speaker) and not NO_SPEAKER.search(speaker) and (enough or is_speaker(speaker)):
                return Attribution(claim, speaker)
    return None


def is_speaker(text: str) -> bool:
    words = words_in(text)
    last = words[-1].lower()
    if (
        len(words) > 8
        or text[0].isdigit()
        or re.search(r"(?i)\b(on|in|still|near|road|street|avenue|lane)\b(?! \w+ \w)", text)
    ):
        return False  # "- police on scene" is more news.
    if last.endswith(("ed", "ing")) and "VERB" in parts_of_speech(last):
        return False  # So is "- driver arrested".
    if last in ("he", "she", "they") or any(lemmas(word) & SPEAKERS for word in words):
        return True
    if re.search(r"(or|ist|ian|[^t]er)s?$", last) and "NOUN" in parts_of_speech(last):
        return True
    return any(word.isupper() or not parts_of_speech(word) for word in words if len(word) > 2) and (
        len(words) > 1 or len(words[0]) <= 4
    )


def headline_needs_source(said: Attribution) -> bool:
    """A headline states as fact only what an official source says, and never an accusation."""
    return not _has_any(said.speaker, "officials") or _has_any(said.claim, "accusations")


def _has_any(text: str, name: str) -> bool:
    return any(lemmas(word) & word_list("notes", name) for word in words_in(text))


def headline_source(said: Attribution) -> str:
    """ ", residents say" """
    plural = re.search(r"(?i)(police|people|staff|they|[^s]s)$", said.speaker)
    return f", {said.speaker} {'say' if plural else 'says'}"
