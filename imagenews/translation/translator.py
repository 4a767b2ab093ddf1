"""Translate sentence by sentence, check each, try again, and flag what is still wrong."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from imagenews.errors import UsageError
from imagenews.languages import ENGLISH, KREOL
from imagenews.story import Story, Translated, Translation
from imagenews.translation.faults import faults, lost
from imagenews.translation.glossary import read_glossary
from imagenews.translation.held import Held, hold
from imagenews.translation.models import Candidates, TranslationModel
from imagenews.translation.spelling import known_words, unknown_words
from imagenews.translation.table import NOT_NAMES, SHORT_MONTHS, TABLE, toward
from imagenews.writing.splitting import sentences
from imagenews.writing.style import capitalised, in_figures

LONGEST = 150  # words in a sentence
CLAUSE_END = re.compile(r'(\s*"\s*|[,;:.!?]+(?:"|(?= |$))\s*| - )')
# What an AP caption adds to its sentence: a region and country, a date, and a credit.
CAPTION_END = re.compile(
    r"(?P<areas>(?:, [A-Z][^,.()]*?)*)"
    r"(?:, (?P<day>\w+day), (?P<month>\S+) (?P<date>\d+), (?P<year>\d+))?\.(?P<credit> \([^()]*\))?$"
)


@dataclass
class Attempt:
    text: str
    flags: list[str]
    held: Held

    def finished(self) -> Translated:
        return Translated(text=self.held.restored(self.text), flags=self.flags)


class Translator:
    def __init__(self, model: TranslationModel, glossary: Path | None = None) -> None:
        self.name, self._model, self._glossary = model.name, model, glossary

    def require(self, to: str) -> None:
        self._model.require(to)
        self._terms(to)

    def story(self, story: Story, to: str) -> Translation:
        captions = [photo.caption or "" for photo in story.photos]
        ends = [CAPTION_END.search(caption) if to == KREOL else None for caption in captions]
        heads = [f"{caption[: end.start()]}." if end else caption for caption, end in zip(captions, ends, strict=True)]
        towns = [photo.place.name for photo in story.photos if photo.place and photo.place.name]
        headline, *rest = self.texts([story.headline, *heads, *(paragraph.text for paragraph in story.body)], to, towns)
        shown, body = rest[: len(heads)], rest[len(heads) :]
        return Translation(
            headline=headline.text,
            captions=[
                one.text.rstrip(".") + self._caption_end(end) if end else one.text
                for one, end in zip(shown, ends, strict=True)
            ],
            body=body,
            flags=[
                *(f"Headline: {flag}" for flag in headline.flags),
                *(f"Caption: {flag}" for one in shown for flag in one.flags),
            ],
            model=self.name,
            made_from=story.wording(),
        )

    def texts(self, texts: Sequence[str], to: str, names: Sequence[str] = ()) -> list[Translated]:
        """Into English the source is Kreol, and otherwise English. `names` are known to be names."""
        self.require(to)
        cut = [sentences(text) for text in texts]
        wanted = [one for one in dict.fromkeys(one for parts in cut for one in parts) if re.search(r"\w", one)]
        if any(len(one.split()) > LONGEST or len(one) > 10 * LONGEST for one in wanted):
            raise UsageError(f"A sentence is over the limit of {LONGEST} words. Cut it into shorter ones.")
        done = dict(
            zip(
                wanted, self._sentences(wanted, to, dict(zip(names, names, strict=True)) | self._terms(to)), strict=True
            )
        )
        return [
            _put_together(text, [(one, done[one]) for one in parts if one in done])
            for text, parts in zip(texts, cut, strict=True)
        ]

    def _terms(self, to: str) -> dict[str, str]:
        """The glossary overrides our table."""
        other = KREOL if to == ENGLISH else to
        own = read_glossary(self._glossary, other) if self._glossary else {}
        return toward(to, TABLE["places"] if other == KREOL else {}) | toward(to, own)

    def _caption_end(self, end: re.Match[str]) -> str:
        terms = TABLE["calendar"] | self._terms(KREOL)
        day, month = (terms.get(name, name) for name in (end["day"], SHORT_MONTHS.get(end["month"], end["month"])))
        areas = ", ".join(terms.get(area, area) for area in end["areas"].split(", "))
        return areas + (f", {day} {end['date']} {month} {end['year']}" if day else "") + f".{end['credit'] or ''}"

    def _sentences(self, wanted: list[str], to: str, terms: dict[str, str]) -> Iterator[Translated]:
        source, own = KREOL if to == ENGLISH else ENGLISH, self._model.own
        words = known_words(source, own)
        held = [hold(_plain_figures(one) if own and source == ENGLISH else one, terms, words) for one in wanted]
        given = [one.text if own else one.restored(one.text) for one in held]
        first = self._model.candidates(given, to, source)
        best = [self._best(one, found.texts, to) for one, found in zip(held, first, strict=True)]
        # A long sentence that loses a clause often comes through a clause at a time.
        again = {at: CLAUSE_END.split(given[at]) for at, one in enumerate(best) if one.flags}
        clauses = sorted({one for parts in again.values() for one in parts[::2] if re.search(r"[^\W\d]", one)})
        found = dict(zip(clauses, self._model.candidates(clauses, to, source), strict=True))
        for at, parts in again.items():
            joined = ("".join(_clause(one, found.get(one), rank) for one in parts) for rank in range(4))
            best[at] = min(best[at], self._best(held[at], list(joined), to), key=lambda one: len(one.flags))
        for one, candidates in zip(best, first, strict=True):
            if own:
                one.text += "".join(f" [{term}]" for term in lost(one.held, one.text))
                one.flags += [
                    f'The translator does not know "{word}".' for word in unknown_words(one.held.text, source, own)
                ]
            one.flags += ["The translator is unsure of it."] * (candidates.unsure and not one.flags)
            yield one.finished()

    def _best(self, held: Held, texts: list[str], to: str) -> Attempt:
        """The first with the fewest faults, and then with the fewest words that are not words."""
        own = self._model.own
        attempts = [Attempt(text, faults(held, text, to, bool(own)), held) for text in texts]
        return min(attempts, key=lambda one: (len(one.flags), len(unknown_words(one.text, to, own)) if own else 0))


def _plain_figures(english: str) -> str:
    """The model sees an ordinal's ending without its figure, and in Kreol only "1st" ends in a way of its own."""
    return re.sub(r"(?<=\d)(nd|rd)\b|(?<=\d\d)st\b", "th", in_figures(english))


def _clause(source: str, found: Candidates | None, rank: int) -> str:
    if not found:
        return source
    return _cased(found.texts[min(rank, len(found.texts) - 1)].strip(' .,"'), source)


def _cased(text: str, source: str) -> str:
    """It starts with a capital if its source does, or if its first word is a name."""
    first = text.partition(" ")[0].strip(",.")
    if source[0].islower() and first not in NOT_NAMES and first not in source and first[1:].islower():
        return text[:1].lower() + text[1:]
    return capitalised(text) if source[0].isupper() else text


def _put_together(text: str, parts: list[tuple[str, Translated]]) -> Translated:
    """What stood between the sentences stays."""
    whole, at = "", 0
    for source, translated in parts:
        start = text.index(source, at)
        whole += text[at:start] + _cased(translated.text, source)
        at = start + len(source)
    return Translated(text=whole + text[at:], flags=[flag for _, translated in parts for flag in translated.flags])
