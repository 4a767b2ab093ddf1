"""Which language a note is in. Notes are short and full of names, so this counts plain words."""

import re
import unicodedata

from imagenews.languages import ENGLISH, KREOL
from imagenews.translation.spelling import known_words
from imagenews.translation.table import TABLE
from imagenews.wording import QUOTE, parts_of_speech, words_in

UNKNOWN = "another language"
COMMON = 4000  # The rarer words of the Kreol list include English ones from its corpus.


def language_of(note: str) -> str:
    """ENGLISH, KREOL, or the name of another language. Quotes count only if they are in Kreol, or are all there is."""
    outside = QUOTE.sub(" ", note)
    if (found := _language(outside if words_in(outside) else note)) != ENGLISH:
        return found
    return KREOL if any(_language(quote) == KREOL for quote in QUOTE.findall(note)) else ENGLISH


def _language(text: str) -> str:
    text = re.sub(r"\b([A-Z]\w+)( (de|du|des|la|le|aux?|da|del|van|von))+(?= [A-Z])", r"\1", text)  # within a name
    found = words_in(unicodedata.normalize("NFC", text.lower() if text.isupper() else text))
    words = [word.lower() for at, word in enumerate(found) if len(word) > 1 and (not at or not word[0].isupper())]
    foreign_script = [word for word in found if not re.search(r"[A-Za-z]", unicodedata.normalize("NFD", word))]
    strange = [word for word in words if not _is_english(word)]
    english = len(words) - len(strange)
    if len("".join(foreign_script)) > max(3, len("".join(found)) / 2) and not english:
        return UNKNOWN
    kreol = sum(known_words(KREOL).get(word, COMMON) < COMMON or word in TABLE["typed"].split() for word in strange)
    hints: dict[str, int] = {
        name: sum(word in theirs.split() for word in strange) for name, theirs in TABLE["languages"].items()
    }
    other = max(hints, key=hints.__getitem__)
    if len(strange) < max(2, english):
        return ENGLISH
    if kreol >= 2 and kreol > hints[other] and 2 * kreol >= len(strange):
        return KREOL
    if hints[other] >= 2 or (hints[other] and len(strange) >= 3):
        return other
    return UNKNOWN if len(strange) >= 4 and len(strange) > 3 * english else ENGLISH


def _is_english(word: str) -> bool:
    theirs = any(word in words.split() for words in TABLE["languages"].values())
    ours, kreol = known_words(ENGLISH).get(word), known_words(KREOL).get(word)
    if theirs or (kreol is not None and kreol < min(500, ours or COMMON) / 4):
        return False
    return ours is not None or bool(parts_of_speech(word))
