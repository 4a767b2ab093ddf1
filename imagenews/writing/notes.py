"""A reporter's notes, as typed, made into a list of what may be printed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from imagenews.errors import UsageError
from imagenews.writing.attribution import SAYS, attribution, is_speaker
from imagenews.writing.privacy import sift
from imagenews.writing.shorthand import tidy
from imagenews.writing.splitting import lines, shortened

MAX_WORDS = 500
MAX_CHARACTERS = 10_000
LABEL = re.compile(r"(my )?(notes?|facts?|quotes?|details?|updates?|background|info|nb)\s*:\s*", re.IGNORECASE)


@dataclass
class Notes:
    public: list[str] = field(default_factory=list)
    questions: list[str] = field(default_factory=list)
    private: int = 0
    """How many were left out. Their text goes no further."""


def read_notes(typed: str | None) -> Notes:
    typed = typed or ""
    if len(typed) > MAX_CHARACTERS or sum(any(map(str.isalnum, word)) for word in typed.split()) > MAX_WORDS:
        raise UsageError(f"The notes are over the limit of {MAX_WORDS} words. Shorten them, or make two stories.")
    sifted = sift(lines(typed))
    notes = Notes(private=sifted.private)
    for note in (tidy(part) for piece in _under_headings(sifted.lines) for part in shortened(piece)):
        kept = notes.questions if note.endswith("?") else notes.public
        if any(map(str.isalnum, note)) and note.casefold() not in map(str.casefold, kept):
            kept.append(note)
    return notes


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
