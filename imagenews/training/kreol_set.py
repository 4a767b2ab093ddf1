"""The translator's training set: pairs in the official spelling, in both directions, with names and figures held."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from pydantic import BaseModel

from imagenews.languages import ENGLISH, KREOL
from imagenews.training.rows import Text, read_rows
from imagenews.translation.held import hold
from imagenews.wording import words_in

NEWS_PAIRS = Path(__file__).with_name("kreol")
LEFT_OUT = "storybooks-nc"  # a source that forbids commercial use
HELD = 0.85  # the share of sentences whose names are held; the model must still cope with a name that is missed
SHORT_SHARE, MACHINE_SHARE = 0.2, 0.04  # of dictionary entries and of machine-made pairs, in an epoch of tuning
USES = 3  # for a word of the corpus to count as known


class Pair(BaseModel):
    en: Text
    mfe: Text
    source: str = ""
    synthetic: bool = False


class Example(NamedTuple):
    text: str
    translation: str
    to: str
    machine_made: bool


def news_pairs() -> list[Pair]:
    return [pair for path in sorted(NEWS_PAIRS.glob("*.jsonl")) for pair in read_rows(path, Pair)]


def corpus_pairs(paths: Sequence[Path]) -> list[Pair]:
    pairs = [pair for path in paths for pair in read_rows(path, Pair) if pair.source != LEFT_OUT]
    return [pair.model_copy(update={"mfe": respelled(pair.mfe, pair.en)}) for pair in pairs]


def respelled(kreol: str, english: str = "") -> str:
    """The older spelling has pu and byen for pou and bien. A word that the English has too is a name or a loan."""
    shared = {word for word in words_in(english) if len(word) > 3 or word.isupper()}

    def official(word: re.Match[str]) -> str:
        if word[0] in shared:
            return word[0]
        text = re.sub(r"^U(?=[a-z]|$)", "Ou", re.sub(r"(?<![oO])u", "ou", word[0]))
        return "nanye" if text == "nanye" else re.sub(r"(?i)(?<=[^\Waeiouy])y(?=[aeiou])", "i", text)

    return re.sub(r"[^\W\d_]+", official, kreol)


def known_words(corpus: Sequence[Pair], news: Sequence[Pair]) -> dict[str, list[str]]:
    """Each language's ordinary words, the commonest first."""
    known = {}
    for language in (ENGLISH, KREOL):
        counts = Counter(word for pair in [*corpus, *list(news) * USES] for word in words_in(getattr(pair, language)))
        known[language] = [word for word, count in counts.most_common() if count >= USES and word.islower()]
    return known


def epoch(
    corpus: Sequence[Pair], news: Sequence[Pair], words: Mapping[str, set[str]], random: Random, whole: bool
) -> Iterator[Example]:
    """The news goes into Kreol twice. Unless `whole`, only a sample is taken of what teaches a trained model least."""
    for to in (KREOL, ENGLISH):
        for pair in [*corpus, *list(news) * (2 if to == KREOL else 1)]:
            share = MACHINE_SHARE if pair.synthetic else SHORT_SHARE if len(pair.en.split()) < 3 else 1
            if whole or random.random() < share:
                yield example(pair, to, words, held=random.random() < HELD)


def example(pair: Pair, to: str, words: Mapping[str, set[str]], held: bool) -> Example:
    text, translation = (pair.en, pair.mfe) if to == KREOL else (pair.mfe, pair.en)
    if held:
        whole = translation

        def place_of(term: str, within: str) -> re.Match[str] | None:
            return re.search(rf"(?<![\w<])(?<!\d[.,:]){re.escape(term)}(?![\w>]|[.,:]\d)", within)

        found = hold(text, {}, words[ENGLISH if to == KREOL else KREOL], lambda one: bool(place_of(one.becomes, whole)))
        for mark, term in sorted(found.marks.items(), key=lambda item: -len(item[1])):
            if not (place := place_of(term, translation)):
                return Example(text, whole, to, pair.synthetic)
            translation = translation[: place.start()] + mark + (translation[place.end() :] or "." * term.endswith("."))
        text = found.text
    return Example(text, translation, to, pair.synthetic)
