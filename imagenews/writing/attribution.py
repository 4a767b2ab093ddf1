"""Who a note says said it."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from imagenews.wording import QUOTE, WORDING, lemmas, parts_of_speech, word_list, words_in

SPEAKERS = word_list("notes", "speakers")
EVENTS = frozenset(" ".join(WORDING["strength"].values()).split())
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
    rf"(?P<speaker>\S+|(?:[^\s,]+ ){{1,4}}?\S+(?:, [^,]+,)?) {SAYS}[:,]?(?: that)? (?!to )(?P<claim>.+)": False,
    rf"(?P<claim>.+) {SAYS} (?P<speaker>[^,]+)": False,
    r"(?P<claim>.+?)[, (-]+(?:as )?per (?P<speaker>\w+ [^(),]+|police|council|\w+s|(?-i:[A-Z]\w+))\)?": False,
    r"(?P<claim>.+?)(?:(?<!\.m)\.)? -+ ?(?P<speaker>(?:(?! - ).)+)": False,
    r"(?P<claim>.+) \((?P<speaker>(?!(?-i:[A-Z]+)\))[^()]+)\)": False,  # "(CWA)" may only abbreviate.
    r'(?P<speaker>[^",]+) (?P<claim>".*")': False,
    r"(?P<speaker>[^:]+): (?P<claim>.+)": False,
    r"(?P<claim>.+): (?P<speaker>[^:,]+)": False,
}
NO_SPEAKER = re.compile(
    rf"\b({SAYS}|not|no|never|signs?|banners?|placards?|reads?|chant\w*|update|note|nb|is|are|was|were)\b"
    r"|n't|\"|^(he|she|they|it|we) \w",
    re.IGNORECASE,
)


class Attribution(NamedTuple):
    claim: str
    speaker: str


def has_speech_verb(note: str) -> bool:
    return bool(SPOKEN.search(QUOTE.sub("", note)))


@lru_cache(maxsize=1000)
def attribution(note: str) -> Attribution | None:
    """Split a note into its claim and its one source, if it plainly has one."""
    return next((said for said, enough in _splits(note) if enough or is_speaker(said.speaker)), None)


def possible_attributions(note: str) -> list[Attribution]:
    """Every split that a writer may see in a note. No list knows all who can be a source."""
    if said := attribution(note):
        return [said]
    return [said for said, _ in _splits(note) if has_speech_verb(note) or _could_speak(said.speaker)]


def _splits(note: str) -> Iterator[tuple[Attribution, bool]]:
    if len(SPOKEN.findall(QUOTE.sub("", note))) > 1:
        return
    for shape, enough in SHAPES.items():
        if match := re.fullmatch(shape, note, re.IGNORECASE):
            claim, speaker = match["claim"].strip(" ,-"), match["speaker"].strip(" ,-")
            # "organisers say 900 came, police put it at 600" has two sources.
            second = note.startswith(speaker) and re.search(r", (?:but )?(\w+)", QUOTE.sub("", claim))
            if (
                words_in(speaker)
                and not NO_SPEAKER.search(speaker)
                and not (second and _has_any(second[1], "officials"))
            ):
                yield Attribution(claim, speaker), enough


def _could_speak(text: str) -> bool:
    """False for more news: "- police on scene", "- driver arrested", "(up from 40)"."""
    words = [word.lower() for word in words_in(text)]
    if not 0 < len(words) <= 8 or re.search(r"\d", re.sub(r", \d\d?\b", "", text)):
        return False
    if re.search(r"(?i)\b(on|in|still|near|road|street|avenue|lane)\b(?! \w+ \w)", text):
        return False
    if any(lemmas(word) & EVENTS for word in words[-1:]):
        return False
    last = parts_of_speech(words[-1])
    if words[-1].endswith(("ed", "ing")) and "VERB" in last:
        return False
    return words[-1] in ("he", "she", "they") or not last or "NOUN" in last


def is_speaker(text: str) -> bool:
    """True for a role, an acronym or a full name."""
    words = words_in(text)
    if not _could_speak(text):
        return False
    if words[-1].lower() in ("he", "she", "they") or any(lemmas(word) & SPEAKERS for word in words):
        return True
    if re.search(r"(or|ist|ian|[^t]er)s?$", words[-1]) and parts_of_speech(words[-1]):
        return True
    unknown = [word for word in words if len(word) > 1 and not parts_of_speech(word)]
    return (len(words) == 1 and text.isupper()) or (2 <= len(words) <= 3 and len(unknown) >= 2)


def headline_needs_source(said: Attribution) -> bool:
    """A headline states as fact only what an official source says, and never an accusation."""
    return not _has_any(said.speaker, "officials") or _has_any(said.claim, "accusations")


def _has_any(text: str, name: str) -> bool:
    return any(lemmas(word) & word_list("notes", name) for word in words_in(text))


def headline_source(said: Attribution) -> str:
    """ ", residents say" """
    plural = re.search(r"(?i)(police|people|staff|they|[^s]s)$", said.speaker)
    return f", {said.speaker} {'say' if plural else 'says'}"
