"""The notation of a match report, spelled out. Elsewhere, 23' is a length and "pens" write."""

import re
from collections.abc import Sequence

from imagenews.wording import WORDING, is_past, outside_quotes, pattern, word_list

SPORTING = pattern("sport", "signs")
TEAM = r"[^\W\d][\w.'-]*(?: [^\W\d][\w.'-]*){0,3}?"
ENDED = r"(?:ft|full[- ]?time|final score|result)"
SCORE_LINES = [
    re.compile(
        rf"(?P<before>{ENDED}:? )?(?P<home>{TEAM}) {rest}(?P<after>,? \(?{ENDED}\b\)?)?"
        r"(?P<rest>$|[,;] .*| (?:after|in|at|-) .*| \(.*)",
        re.IGNORECASE,
    )
    for rest in (
        rf"(?P<ours>\d{{1,3}}) ?- ?(?P<theirs>\d{{1,3}}) (?P<away>{TEAM})",
        rf"(?P<ours>\d{{1,3}})(?:,| -| vs?)? (?P<away>{TEAM}) (?P<theirs>\d{{1,3}})",
    )
]
MINUTE = re.compile(
    r"(?<=[\w)] )(?:in (?:the )?|on )?(\d{1,3})(?:['′]|(?:st|nd|rd|th) min(?:ute)?\b)(?! (?:deep|high|long|tall|wide))"
)
CARD_MINUTE = re.compile(r"(?i)\b((?:card|sent off|goal|equali[sz]er|scored)\b[^,\d]* \d{1,3}) min(?:ute)?s?$")
NO_TEAM = word_list("check", "free") - {"of"} | word_list("sport", "no_team")


def as_match_report(notes: Sequence[str]) -> list[str]:
    """A story's notes, unchanged unless they are on a game."""
    if not SPORTING.search("\n".join(notes)):
        return list(notes)
    return [_score(outside_quotes(note, _spelled_out), first=not at) for at, note in enumerate(notes)]


def _spelled_out(text: str) -> str:
    for short, full in WORDING["sport"]["notation"].items():
        text = re.sub(short, full, text, flags=re.IGNORECASE)
    return MINUTE.sub(lambda found: f"in the {_ordinal(int(found[1]))} minute", CARD_MINUTE.sub(r"\1'", text))


def _ordinal(number: int) -> str:
    return f"{number}{'th' if number // 10 % 10 == 1 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def _score(note: str, first: bool) -> str:
    """Only a score that is marked as final has a winner. Past the first note, "Roy 23, Lee 67" may be scorers."""
    for line in filter(None, (shape.fullmatch(note) for shape in SCORE_LINES)):
        home, away, ours, theirs, rest = line.group("home", "away", "ours", "theirs", "rest")
        if any(word.lower() in NO_TEAM or (word.islower() and _is_verb(word)) for word in f"{home} {away}".split()):
            continue
        if not (line["before"] or line["after"]):
            return f"{home} {ours}, {away} {theirs}{rest}" if first else note
        if int(ours) == int(theirs):
            return f"{home} drew {ours}-{theirs} with {away}{rest}"
        if int(ours) < int(theirs):
            home, away, ours, theirs = away, home, theirs, ours
        return f"{home} beat {away} {ours}-{theirs}{rest}"
    return note


def _is_verb(word: str) -> bool:
    return is_past(word) and word != "united"
