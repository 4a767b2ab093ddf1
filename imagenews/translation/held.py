"""Names, figures, times and glossary terms are held back from the model, which sees <0> to <9> in their place."""

import re
from collections.abc import Callable, Container, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from imagenews.translation.table import NOT_NAMES, TABLE
from imagenews.wording import parts_of_speech
from imagenews.writing.attribution import SPEAKERS

Kind = Literal["name", "figure", "time"]
# A mark's number tells its kind, since "at 6 a.m." and "at Flacq" take different words.
MARKS: dict[Kind, str] = {"name": "0123456789", "figure": "5674893210", "time": "9876543210"}
MOST_MARKS = 10
MARK = re.compile(r"<\d>")
TIME = re.compile(r"\b\d\d?(?:[:.]\d\d)? ?[ap](?:\.m\.|m\b)|\b\d\d?[:h]\d\d\b")
FIGURE = re.compile(r"\b\d+(?:[.,]\d+)*(?=[a-z])|(?:\bRs\.? ?|[$£€₹]|(?<![\w.])-)?\b\d+(?:[.,:/-]\d+)*\b(?:%|°[CF]?)?")
# Addresses, codes such as M1, and anything in a script or with signs that the model has never met.
FOREIGN = re.compile(r"""\S+(?:@|://)\S*\w|\b[A-Z]+\d\w*|[^\s.,;:!?"()]*[^\x20-\x7e£€°’“”‘–—àâèéêëïô][^\s.,;:!?"()]*""")
WORD = r"(?:(?:St|Dr|Mr|Mrs|Ms)\.|(?:[A-Z]\.)+|(?:d'|l'|al-)?[A-ZÀ-ÖØ-ÞĀ-ž](?:[\w-]|'(?!s\b)(?=\w))*)"
CAPITALISED = re.compile(rf"(?<![\w'’-]){WORD}(?: (?:(?:de|du|des|da|van|von|aux?|bin) )?{WORD})*")
AFTER_NAMES = {"Rs", *(day for pair in list(TABLE["calendar"].items())[:7] for day in pair)}
TRADES = ("er", "or", "ist", "ent", "ant", "man", "ian", "s")


class Span(NamedTuple):
    start: int
    end: int
    kind: Kind
    becomes: str


@dataclass(frozen=True)
class Held:
    text: str
    marks: Mapping[str, str]

    def restored(self, translation: str) -> str:
        text = MARK.sub(lambda mark: self.marks.get(mark[0], ""), translation)
        return re.sub(r"(?<=[ap]\.m\.)\.", "", text)


def hold(sentence: str, terms: Mapping[str, str], words: Container[str], wanted: Callable[[Span], bool] = bool) -> Held:
    """`terms` have fixed translations. `words` are the language's ordinary words, in lower case."""
    spans: list[Span] = []
    for span in filter(wanted, _candidates(sentence, terms, words)):
        if len(spans) < MOST_MARKS and all(span.end <= other.start or other.end <= span.start for other in spans):
            spans.append(span)
    text, marks, at = "", dict[str, str](), 0
    for span in sorted(spans):
        mark = next(mark for number in MARKS[span.kind] if (mark := f"<{number}>") not in marks)
        marks[mark] = span.becomes
        text, at = text + sentence[at : span.start] + mark, span.end
    # The full stop of "6 a.m." may be the sentence's too.
    return Held(text + (sentence[at:] or "." * sentence.endswith(".")), marks)


def _candidates(sentence: str, terms: Mapping[str, str], words: Container[str]) -> Iterator[Span]:
    yield from (Span(*found.span(), "name", found[0]) for found in MARK.finditer(sentence))
    names, folded = list(_names(sentence, words)), sentence.casefold()
    for term in sorted((term for term in terms if term.casefold() in folded), key=len, reverse=True):
        for found in re.finditer(rf"(?<!\w){re.escape(term)}(?!\w)", sentence, re.IGNORECASE * term.islower()):
            # "France" is not a place in "France Labonne".
            if not any(
                name.start <= found.start() and found.end() <= name.end != name.start + len(term) for name in names
            ):
                yield Span(*found.span(), "name", terms[term])
    yield from (Span(*found.span(), "time", found[0]) for found in TIME.finditer(sentence))
    yield from (name for name in names if not re.fullmatch(r"Rs|[A-Z]\.?", name.becomes))
    yield from (Span(*found.span(), "name", found[0]) for found in FOREIGN.finditer(sentence))
    yield from (Span(*found.span(), "figure", found[0]) for found in FIGURE.finditer(sentence))


def _names(sentence: str, words: Container[str]) -> Iterator[Span]:
    """Runs of capitalised words, less a title before them, a day after them, and a first word that is only first."""
    for run in CAPITALISED.finditer(sentence):
        parts, before = run[0].split(" "), sentence[: run.start()]
        skip = int(not re.search(r"([\w,;%)]|\w\.m\.) \(?$", before) and _only_first(parts, words))
        while skip < len(parts) and parts[skip] in NOT_NAMES:
            skip += 1
        while parts and parts[-1] in AFTER_NAMES:
            parts.pop()
        if name := " ".join(parts[skip:]):
            start = run.start() + sum(len(part) + 1 for part in parts[:skip])
            yield Span(start, start + len(name), "name", name)


def _inflected(word: str) -> bool:
    """A name is rarely the plural or the participle of an English word."""
    return any(word not in stems for stems in parts_of_speech(word).values())


def _only_first(parts: list[str], words: Container[str]) -> bool:
    """True for "Farmer Raj Gopal" and "Rain Monday", and false for "Rose Hill"."""
    first = parts[0].lower()
    if parts[0][1:].isupper() or not all(word in words or _inflected(word) for word in first.split("-")):
        return False
    alone = len(parts) == 1 or parts[1] in NOT_NAMES
    return alone or first in TABLE["openers"].split() or first in SPEAKERS or first.endswith(TRADES)
