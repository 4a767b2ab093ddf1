"""The word lists of kreol.toml."""

import tomllib
from pathlib import Path

from imagenews.languages import ENGLISH, KREOL
from imagenews.writing.style import month_name

TABLE = tomllib.loads(Path(__file__).with_name("kreol.toml").read_text(encoding="utf-8"))
_MONTHS = list(TABLE["calendar"])[7:]
SHORT_MONTHS = {month_name(number): month for number, month in enumerate(_MONTHS, 1) if month_name(number) != month}
NOT_NAMES = {
    *TABLE["titles"].split(),
    *TABLE["kreol_titles"].split(),
    *TABLE["calendar"],
    *TABLE["calendar"].values(),
    *(month.rstrip(".") for month in SHORT_MONTHS),
}


def toward(language: str, pairs: dict[str, str]) -> dict[str, str]:
    """English = Kreol pairs, turned round for a translation into English. The first spelling wins."""
    return pairs if language != ENGLISH else {theirs: ours for ours, theirs in reversed(pairs.items())}


def translated_dateline(dateline: str | None, language: str) -> str | None:
    if not dateline or language != KREOL:
        return dateline
    names = TABLE["places"] | {ours.upper(): theirs.upper() for ours, theirs in TABLE["places"].items()}
    parts = dateline.removeprefix("NEAR ").split(", ")
    return "PRE AR " * dateline.startswith("NEAR ") + ", ".join(names.get(part, part) for part in parts)
