"""Typed text, cut into lines and then into single notes."""

import re
import unicodedata

from imagenews.wording import QUOTE, lemmas, parts_of_speech, pattern, word_list, words_in
from imagenews.writing.attribution import SPEAKERS

LONG_NOTE = 40  # words; a longer run-on is cut at its commas
TITLES, BEFORE_NUMBERS = word_list("notes", "titles"), word_list("notes", "before_numbers")
BULLET = re.compile(r"^\s*(?:[-–—]+(?!\d)|[*•·▪◦‣●○■>→]+|\(?\d{1,2}[.)](?=\s)|\[[ x]?\])\s*")
# What WhatsApp puts before a copied message, and its marks for bold and italics.
CHAT_STAMP = re.compile(
    r"(?im)^(?:\[(?=.{0,14}\d:\d)[\d/:., apm\u202f]+\]"
    r"|[\d/]{6,10}, \d[\d: apm\u202f]+ -) (?P<sender>[^:\n]{1,40}: )"
)
EMPHASIS = re.compile(r"(?<![\w*])(\*\*?|__?)(\w[^*_\n]*?)(?<! )\1(?![\w*])")
MARGIN = range(55, 101)  # characters
MID_SENTENCE, REMINDER = word_list("notes", "mid_sentence"), pattern("notes", "reminder")
OFF_THE_RECORD = pattern("notes", "off_the_record")
SOURCE_FOLLOWS = re.compile(r"\s*-\s[^\d.]{1,30}(\.|$)")  # "Road closed. - police"
SPEAKER_AFTER_QUOTE = re.compile(
    r"\s*(?:[-(,]|(?:[\w.'-]+,? ){0,6}(?:said|says|asked|added|told \w+)\s*(?:[.;]|$)|sa(?:id|ys) )"
)


def lines(typed: str) -> list[str]:
    """Lines without bullets and with plain punctuation. A quote that runs over a line end is rejoined."""
    text = unicodedata.normalize("NFC", typed).translate(str.maketrans("“”„«»‘’–—＃", '"""""\'\'--#'))
    text = EMPHASIS.sub(r"\2", CHAT_STAMP.sub(_unless_a_sender, text.replace("\u200e", "")))
    text = re.sub(r"([^\w\s])\1{3,}", r"\1\1\1", text)
    text = "".join(char for char in text if char.isspace() or unicodedata.category(char) not in ("Cc", "Cf", "Cs"))
    found: list[str] = []
    bare_quote, width = False, 0
    for raw in text.replace("…", "...").splitlines():
        line, last = " ".join(BULLET.sub("", raw).split()), found[-1] if found else ""
        line = re.sub(r"(?<![\w\"])'(\w[^ ]* .*?)'(?!\w)", r'"\1"', line) if '"' not in line else line
        # 12" deep: a mark after a figure, in a line where no quote opens, stands for inches.
        line = line if re.search(r'(?<!\d)"', line) or last.count('"') % 2 else line.replace('"', "″")
        open_quote = last.count('"') % 2 and line.count('"') % 2
        if "#" in last + line:
            found.append(line)
        elif open_quote or (line == raw.strip() and _was_wrapped(last, line, width)):
            found[-1] += f" {line}"
        elif bare_quote and raw.lstrip().startswith("-") and '"' not in line and len(line.split()) <= 8:
            found[-1] += f" - {line}"
        else:
            found.append(line)
        bare_quote, width = bool(QUOTE.fullmatch(raw.strip())), len(raw)
    return found


def _unless_a_sender(stamp: re.Match[str]) -> str:
    """A reporter's own timeline looks the same, and there it may be a source or a mark of privacy."""
    name = stamp["sender"]
    role = any(lemmas(word) & SPEAKERS for word in words_in(name))
    return name if role or "#" in name or OFF_THE_RECORD.search(name) or REMINDER.search(name) else ""


def _was_wrapped(last: str, line: str, width: int) -> bool:
    """True if the line goes on with a sentence that an e-mail program or an editor broke at the margin."""
    if not line or not re.search(r"[\w,]$", last) or REMINDER.match(line):
        return False
    prose = last[0].isupper() and line[0].islower() and (len(line) in MARGIN or ". " in f"{line} ")
    return width in MARGIN and (prose or last.rpartition(" ")[2] in MID_SENTENCE)


def masked_quotes(text: str) -> str:
    """The text with its quotes blanked, so that nothing inside one is taken for a break or a marker."""
    return QUOTE.sub(lambda quote: '"' + "x" * (len(quote[0]) - 2) + '"', text)


def sentences(line: str) -> list[str]:
    masked, cuts = masked_quotes(line), [0]
    for end in re.finditer(
        r'[.!?]+(?=\s|$)|;|\s[|•]\s|\s//\s|(?<!\d)\s/\s(?![A-Z]\d|[A-Z]\w* (?:Rd|Road|St|Street|Ave|Lane)\b)|"(?=\s)',
        masked,
    ):
        before, after = line[cuts[-1] : end.start()], line[end.end() :]
        if end[0] == '"':
            closes = masked[: end.end()].count('"') % 2 == 0 and before.endswith((".", "!", "?"))
            # A quote that its speaker introduced ends the note. One that opens it still needs its speaker.
            opens = before.lstrip().startswith('"') and _may_be_speaker(after.partition(". ")[0])
            if not closes or opens or SPEAKER_AFTER_QUOTE.match(after):
                continue
        elif SOURCE_FOLLOWS.match(after) or (end[0] == "." and not _ends_sentence(before, after.lstrip())):
            continue
        cuts.append(end.end())
    pieces = (line[start:end].strip(" ;|•/") for start, end in zip(cuts, [*cuts[1:], None], strict=True))
    return [piece for piece in pieces if piece]


def _may_be_speaker(text: str) -> bool:
    """Its first part is a name or a role, and not the next piece of news."""
    words = text.partition(",")[0].strip(" .").split()
    role = any(lemmas(word) & SPEAKERS for word in words)
    return role or len(words) < 3 or all(word[0].isupper() or not parts_of_speech(word) for word in words[-2:])


def _ends_sentence(before: str, after: str) -> bool:
    word = re.split(r"[^\w.]", before)[-1]
    if re.fullmatch(r"\d*[ap]\.m", word.lower()):
        return not re.match(r"(?i)[-,(]|(on|to|and|until|at|in|today|yesterday|tomorrow|when|after|\w+day)\b", after)
    if word.lower() == "st":  # Saint goes before a name, and Street after one.
        return not re.search(r"(?i)(^|\b(in|at|of|near|to|from|on|the) )st$", before.strip())
    if word == before.strip() and word.isalpha() and len(word) <= 4 and not parts_of_speech(word):
        return False  # A note of one such word is an abbreviation: "att. 1,500".
    if word.lower() in BEFORE_NUMBERS:
        return not re.match(r"\d\d?\b" if len(word) > 2 else r"\d", after)
    initials = re.fullmatch(r"([A-Za-z]\.)*[A-Za-z]", word) and not re.search(
        r"(?i)(\w'|(block|plan|gate|zone|group|ward) )\w$", before
    )
    return not (word.lower() in TITLES or (initials and not before[-3:-2].isdigit()))


def shortened(piece: str) -> list[str]:
    """A note that has a source is never cut, since its parts would lose that source."""
    if len(piece.split()) <= LONG_NOTE or re.search(r'"| - |: |\b(sa(id|ys?)|according|told)\b', piece):
        return [piece]
    parts = [""]
    for clause in piece.split(", "):
        if len(parts[-1].split()) >= LONG_NOTE // 3:
            parts.append("")
        parts[-1] += f", {clause}" if parts[-1] else clause
    return parts
