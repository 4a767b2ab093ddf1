"""Which notes are private. When in doubt, a note is."""

import re
from dataclasses import dataclass, field

from imagenews.wording import is_past, pattern, word_list, words_in
from imagenews.writing.splitting import OFF_THE_RECORD, REMINDER, masked_quotes, sentences

CONTACT = pattern("notes", "contact")
ON_THE_RECORD = re.compile(r"^\W*(back )?on the record\W*(:|$)", re.IGNORECASE)
COMMENT = re.compile(r"^\s*#|(?<=[\s.,;])#(?!\d)")
WANTS_NO_NAME = pattern("notes", "wants_no_name")
NAMELESS = re.compile(r"(?i:an?|one) (?!.*(,.*\b[A-Z]|\b(?i:named|called)\b| - ))")  # "A resident saw it"
POINTERS = word_list("notes", "pointers")


@dataclass
class Sifted:
    """The public sentences of each line, and a count of what was left out. An empty line stays, as an empty list."""

    lines: list[list[str]] = field(default_factory=list)
    private: int = 0

    def take_back(self) -> None:
        self.private += len(self.lines.pop()) if self.lines else 0


def sift(lines: list[str]) -> Sifted:
    sifted = Sifted()
    hidden_below = None  # How many lines a private heading has hidden so far. It holds up to an empty line.
    for line in lines:
        if ON_THE_RECORD.match(line) or (not line and hidden_below):
            line, hidden_below = ON_THE_RECORD.sub("", line), None
        if hidden_below is not None:
            hidden_below += bool(line)
            sifted.private += bool(line)
        elif _sift_line(line, sifted):
            hidden_below = 0
    return sifted


def _sift_line(line: str, sifted: Sifted) -> bool:
    """Add a line's public sentences, and tell whether it makes the lines below private."""
    comment = COMMENT.search(masked_quotes(line))
    pieces = sentences(line[: comment.start()] if comment else line)
    sifted.private += bool(comment)
    public: list[str] = []
    hides_below = False
    for at, piece in enumerate(pieces):
        if OFF_THE_RECORD.search(masked_quotes(piece)) or re.search(r"(?i)off the record|quote me", piece):
            # A marker with no text of its own refers to what stands before it, or else to the lines below.
            bare = (
                at == len(pieces) - 1 and {word.lower() for word in words_in(OFF_THE_RECORD.sub("", piece))} <= POINTERS
            )
            looks_back = bare and not line.endswith(":") and (at or re.search(r"(?i)^[(\[^]|above|that", piece))
            before = public[-1:] if at else sifted.lines[-1][-1:] if sifted.lines else []
            names_them = WANTS_NO_NAME.match(piece) and not NAMELESS.match("".join(before))
            if (looks_back or names_them) and not at:
                sifted.take_back()
            public = [] if looks_back else public[:-1] if names_them else public
            hides_below = line.endswith(":") or (bare and not at)
            sifted.private += len(pieces) - len(public)
            break
        news = _without_aside(piece)
        private = _is_private(news)
        public += [] if private else [news]
        sifted.private += private or news != piece
        hides_below = private and piece.endswith(":")  # "To do:", "Contacts:"
    if public or not line:
        sifted.lines.append(public)
    return hides_below


def _without_aside(piece: str) -> str:
    """The news in a sentence that also has a contact or a reminder: in brackets, or as its last clause."""
    news = re.sub(r'\s*[(\[][^()\[\]"]*[)\]]', lambda aside: "" if _is_private(aside[0].strip()) else aside[0], piece)
    for pause in re.finditer(r", | - ", masked_quotes(news)):
        rest = news[pause.end() :]
        if rest.startswith(("will ", "should ", "must ")):  # "firm denies it, will check footage" is about the firm.
            continue
        if REMINDER.match(rest) or CONTACT.match(rest) or (rest.lower().startswith("contact") and CONTACT.search(rest)):
            news = news[: pause.start()]
            break
    if '"' in news and (contact := CONTACT.search(news, news.rindex('"'))):
        news = news[: contact.start()].rstrip(" ,-")
    # What is left of "Raj the grocer, 5712 3456" is no news, and names a source.
    is_news = any(word.islower() and is_past(word) for word in words_in(news)) or re.search(r'^\d|"', news)
    return news if is_news or not CONTACT.search(piece) else piece


def _is_private(text: str) -> bool:
    return bool(CONTACT.search(text) or REMINDER.search(masked_quotes(text)))
