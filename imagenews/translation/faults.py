"""What rules can tell is wrong with a sentence's translation."""

import re
import unicodedata
from collections import Counter

from imagenews.languages import ENGLISH, KREOL
from imagenews.translation.held import MARK, MOST_MARKS, Held
from imagenews.translation.table import SHORT_MONTHS, TABLE, toward
from imagenews.wording import words_in

NEGATIONS = {name: re.compile(pattern, re.IGNORECASE) for name, pattern in TABLE["negations"].items()}
SHORTEST, LONGEST = 0.6, 1.9  # times the source's length
SHORT_TEXT = 12  # characters of leeway
UNITS = {"km": "kilomet", "kg": "kilo", "cm": "santimet", "mm": "milimet"}
UNSPACED = ("zh", "ja")


def faults(held: Held, translation: str, to: str, marked: bool) -> list[str]:
    """`marked` says that the model was given the marks, and not what they stand for."""
    found = _marks(held, translation) if marked else _terms(held, translation)
    source = held.text if marked else held.restored(held.text)
    if _loops(translation) > max(_loops(source), 1):
        found.append("It repeats itself.")
    ours, theirs = len(translation), len(source)
    parts_lost = source.count('"') > len(re.findall('["«»“”„]', translation)) or (
        source.count(", ") > translation.count(",") and ours < 0.75 * theirs
    )
    if to[:2] not in UNSPACED and (ours + SHORT_TEXT * SHORTEST < SHORTEST * theirs or parts_lost or not ours):
        found.append("Part of the sentence seems to be missing.")
    elif ours > LONGEST * theirs + SHORT_TEXT:
        found.append("It seems to add something.")
    return found + (_kreol(source, translation, to) if to in (KREOL, ENGLISH) else _negation(source, translation, to))


def lost(held: Held, translation: str) -> list[str]:
    return [term for mark, term in held.marks.items() if mark not in translation]


def _marks(held: Held, translation: str) -> list[str]:
    found, written = [f"{term} was lost." for term in lost(held, translation)], MARK.findall(translation)
    found += ["It has more names and figures than can be held."] * (len(held.marks) == MOST_MARKS)
    figures = [mark for mark, term in held.marks.items() if re.search(r"\d", term)]
    if len(written) > len(held.marks) - len(lost(held, translation)) or _digits(MARK.sub("", translation)) != _digits(
        MARK.sub("", held.text)
    ):
        found.append("A name or a figure was added or changed.")
    elif not found and [mark for mark in written if mark in figures] != figures:
        found.append("Its figures have changed places.")
    return found


def _terms(held: Held, translation: str) -> list[str]:
    """Another language may write 1,200 as 1 200 and 6 p.m. as 18 h, and another script respells every name."""
    digits, latin, found = "".join(_digits(translation)), re.search(r"[a-z]{3}", translation), []
    for term in held.marks.values():
        if groups := _digits(term):
            forms = [groups, [str(int(groups[0]) + 12), *groups[1:]]] if "p" in term.lower() else [groups]
            kept = any("".join(form) in digits for form in forms)
        else:
            kept = term.casefold() in translation.casefold() or (not latin and term.isascii())
        found += [f"{term} was lost or changed."] * (not kept)
    return found


def _digits(text: str) -> list[str]:
    return ["".join(str(unicodedata.digit(digit)) for digit in group) for group in re.findall(r"\d+", text)]


def _loops(text: str) -> int:
    """How often its most repeated phrase comes. A word said twice running counts as twice."""
    words = re.findall(r"<\d>|[\w-]+", text.lower())
    phrases = Counter(zip(words, words[1:], words[2:], strict=False))
    stutter = re.search(r"(?i)\b(?!zot|nou|mo\b)(\w{3,}(?: \w+)?) \1\b|( ?\w{2,5})\2{2}(?<!\d)", text)
    return max(*phrases.values(), 2 * bool(stutter), 0)


def _negation(source: str, translation: str, to: str) -> list[str]:
    if to not in NEGATIONS:
        return []
    theirs, ours = NEGATIONS[KREOL if to == ENGLISH else ENGLISH], NEGATIONS[to]
    english = translation if to == ENGLISH else source
    counts = [
        sum(bool(rule.search(part)) for part in text.split(", "))
        for rule, text in ((theirs, source), (ours, translation))
    ]
    # English also says no in other words: "unhurt", "failed to".
    if counts[0] > counts[1] and not (to == ENGLISH and NEGATIONS["implied"].search(english)):
        return ["A negation was lost."]
    if counts[1] and not counts[0] and (to == ENGLISH or not NEGATIONS["implied"].search(english)):
        return ["A negation was added."]
    return []


def _kreol(source: str, translation: str, to: str) -> list[str]:
    """Days, months, units, small numbers and directions follow the table."""
    for short, month in SHORT_MONTHS.items():
        source, translation = source.replace(short, month), translation.replace(short, month)
    given, written = words_in(source), [word.lower() for word in words_in(translation)]
    found = _negation(source, translation, to)
    found += [f"{word} was lost." for word in given if word in UNITS and not {word, UNITS[word]} & set(written)]
    for at, word in enumerate(given):
        counted = toward(to, TABLE["numbers"]).get(word.lower()) if to == KREOL else None
        dated = toward(to, TABLE["calendar"]).get(word) if at or word not in ("May", "March", "Me") else None
        if (wanted := counted or dated) and not any(one.startswith(wanted.lower()) for one in written):
            found.append(f"{word} was lost.")
    for english, kreol in TABLE["compass"].items() if to == KREOL else ():
        if f"km {english} of" in source and not re.search(rf"\b(le)?{kreol}(?![\w-])", translation):
            found.append(f"The direction, {english}, was lost.")
    return found
