"""A reporter's notes, as typed, made into a list of what may be printed."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from imagenews.errors import UsageError
from imagenews.wording import is_past, word_list
from imagenews.writing.attribution import SAYS, attribution, has_speech_verb, is_speaker, possible_attributions
from imagenews.writing.privacy import sift
from imagenews.writing.shorthand import tidy
from imagenews.writing.splitting import lines, shortened
from imagenews.writing.sport import as_match_report

MAX_WORDS = 500
MAX_CHARACTERS, LONGEST_WORD = 10_000, 500
OCCASIONS = word_list("notes", "occasions")
LABEL = re.compile(r"(my )?(notes?|facts?|quotes?|details?|updates?|background|info|nb)\s*:\s*", re.IGNORECASE)


class Rendering(NamedTuple):
    """A note in another language."""

    english: str
    sound: bool
    doubt: str


Render = Callable[[str], Rendering | None]


@dataclass
class Notes:
    public: list[str] = field(default_factory=list)
    questions: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    """About the notes that were not in English."""
    translated: bool = False
    private: int = 0
    """How many were left out. Their text goes no further."""


def within_limit(typed: str) -> bool:
    """Bullets and dashes are not words, but they cannot be endless either."""
    words = [any(map(str.isalnum, word)) for word in typed[: MAX_CHARACTERS + 1].split()]
    return len(typed) <= MAX_CHARACTERS and sum(words) <= MAX_WORDS and len(words) <= 2 * MAX_WORDS


def require_limit(typed: str) -> None:
    if any(len(word) > LONGEST_WORD for word in typed.split()):
        raise UsageError(f"The notes have {LONGEST_WORD} characters with no space between them. Take that out.")
    if not within_limit(typed):
        raise UsageError(f"The notes are over the limit of {MAX_WORDS} words. Shorten them, or make two stories.")


def read_notes(typed: str | None, render: Render | None = None) -> Notes:
    require_limit(typed := typed or "")
    sifted = sift(lines(typed))
    notes = Notes(private=sifted.private)
    if render:
        english = [[piece for note in line for piece in _in_english(note, render, notes)] for line in sifted.lines]
        sifted.lines = [line for line, was in zip(english, sifted.lines, strict=True) if line or not was]
    for note in as_match_report([tidy(part) for piece in _under_headings(sifted.lines) for part in shortened(piece)]):
        kept = notes.questions if note.endswith("?") else notes.public
        if any(map(str.isalnum, note)) and note.casefold() not in map(str.casefold, kept):
            kept.append(note)
    if len(notes.public) > 1 and _is_title(*notes.public[:2]):
        notes.public[:2] = [", ".join(notes.public[:2])]
    return notes


def _is_title(first: str, second: str) -> bool:
    """ "council meeting" is no sentence. It goes with the next note, unless that has a source for it to fall under."""
    words = first.lower().split()
    if len(words) > 3 or words[-1] not in OCCASIONS or any(map(is_past, words[:-1])):
        return False
    return not (re.search(r'"|: ', second) or has_speech_verb(second) or possible_attributions(second))


def _in_english(note: str, render: Render, notes: Notes) -> list[str]:
    if not (found := render(note)):
        return [note]
    if private := sift([found.english]).private:  # The English may show it to be private.
        notes.private += private
        return []
    notes.doubts.append(found.doubt)
    notes.translated |= found.sound
    return [found.english] * found.sound


def _under_headings(sifted: list[list[str]]) -> Iterator[str]:
    """Every note. Those under "Police said:" each get that source, and short ones under "Closed:" join it as a list."""
    heading: str | None = None
    below: list[str] = []
    for line in [*sifted, []]:
        pieces = [rest for piece in line if (rest := piece[label.end() :] if (label := LABEL.match(piece)) else piece)]
        new_heading = pieces.pop().rstrip(": ") if pieces and pieces[-1].endswith(":") else None
        below += pieces
        if new_heading or not line or not heading:
            yield from _headed(heading, below) if heading else below
            heading, below = new_heading, []


def _headed(heading: str, below: list[str]) -> list[str]:
    speaker = re.sub(rf"(?i)^according to | {SAYS}$", "", heading)
    quoted = bool(below) and below[0].startswith('"')
    if below and re.search(r"[^\W\d_]", speaker) and (speaker != heading or quoted or is_speaker(speaker)):
        return [note if attribution(note) else f"{note.rstrip('.')} - {speaker}" for note in below]
    if below and all(len(note.split()) <= 5 for note in below):
        return [f"{heading}: {', '.join(note.rstrip('.') for note in below)}"]
    return [f"{heading}: {below[0]}", *below[1:]] if below else [heading]


def joined_notes(notes: Iterable[str | None]) -> str | None:
    """An empty line between them ends any private section that the first leaves open."""
    return "\n\n".join(dict.fromkeys(text.strip() for text in notes if text and text.strip())) or None
