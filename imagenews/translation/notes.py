"""A reporter's note that is not in English."""

from collections.abc import Callable

from imagenews.languages import ENGLISH, KREOL
from imagenews.story import Translated
from imagenews.translation.detect import language_of
from imagenews.wording import QUOTE
from imagenews.writing.notes import Rendering


def in_english(note: str, from_kreol: Callable[[str], Translated]) -> Rendering | None:
    """None if it is in English already."""
    if (language := language_of(note)) == ENGLISH:
        return None
    if language != KREOL:
        doubt = f"A note seems to be in {language}, and only English and Kreol are read. Left out: {note}"
        return Rendering("", False, doubt)
    # If the words around a quote are English already, only the quote is translated.
    parts = QUOTE.findall(note) if language_of(QUOTE.sub(" ", note)) == ENGLISH else [note]
    english, flags = note, list[str]()
    for part in parts:
        done = from_kreol(part.strip('"') if part != note else part)
        english, flags = english.replace(part, f'"{done.text}"' if part != note else done.text), flags + done.flags
    if flags:
        return Rendering(english, False, f"A Kreol note could not be translated soundly. {flags[0]} Left out: {note}")
    return Rendering(english, True, f"Is this Kreol note rightly translated? {note} → {english}")
