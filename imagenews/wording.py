"""The word lists of wording.toml, and English word forms."""

import re
import tomllib
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path

from lemminflect import getAllLemmas

WORDING = tomllib.loads(Path(__file__).with_name("wording.toml").read_text(encoding="utf-8"))
QUOTE = re.compile(r'"[^"]*"')
MONTHS = "January February March April May June July August September October November December"
WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"


@cache
def word_list(section: str, name: str) -> frozenset[str]:
    return frozenset(WORDING[section][name].split())


def pattern(section: str, name: str) -> re.Pattern[str]:
    return re.compile(WORDING[section][name].replace("\n", ""), re.IGNORECASE)


@lru_cache(maxsize=20_000)
def parts_of_speech(word: str) -> dict[str, tuple[str, ...]]:
    """A word's lemmas under each part of speech that it can be. Empty for names and misspellings."""
    return dict(getAllLemmas(word.lower()))


@lru_cache(maxsize=20_000)
def lemmas(word: str) -> frozenset[str]:
    forms = {lemma for found in parts_of_speech(word).values() for lemma in found}
    return frozenset({word.lower(), *(forms or [word.lower().removesuffix("s")])})


def is_past(word: str) -> bool:
    """True for a word that can only be a past form when it is a verb: closed, took, was."""
    word = word.lower()
    stems = parts_of_speech(word).get("VERB", (word,))
    return word in ("was", "were") or not (word in stems or word.endswith(("s", "ing")) or word in ("are", "am"))


def outside_quotes(text: str, change: Callable[[str], str]) -> str:
    """The text with `change` applied to each stretch between its quotes, which stay as they are."""
    parts = re.split(f"({QUOTE.pattern})", text)
    parts[::2] = map(change, parts[::2])
    return "".join(parts)


def words_in(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", text)


@lru_cache(maxsize=256)
def _all_lemmas(text: str) -> frozenset[str]:
    return frozenset(lemma for word in words_in(text.replace("n't", " not")) for lemma in lemmas(word))


def mentions(text: str, phrase: str) -> bool:
    """True if the text has the phrase in any inflection, and does not negate it."""
    wanted = [word.lower() for word in words_in(phrase)]
    if not _all_lemmas(text).issuperset(wanted):
        return False
    for clause in re.split(r"[,.;:\n]| - | but ", text):
        words = words_in(clause.replace("n't", " not"))
        for start in range(len(words) - len(wanted) + 1):
            if all(want in lemmas(word) for want, word in zip(wanted, words[start:], strict=False)) and not (
                word_list("check", "negations") & {word.lower() for word in words[max(0, start - 3) : start]}
            ):
                return True
    return False
