"""Text as the check compares it: one term for each word, number and quote, whatever its spelling or inflection."""

import re
from dataclasses import dataclass
from decimal import Decimal
from difflib import SequenceMatcher
from typing import Literal

from imagenews.wording import WORDING, lemmas, outside_quotes, parts_of_speech, word_list

SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
seventeen eighteen nineteen"""
TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
NUMBER_WORDS = {word: value for value, word in enumerate(SMALL.split())} | {
    word: 10 * value for value, word in enumerate(TENS.split(), 2)
}
ORDINAL_WORDS = {word: value for value, word in enumerate(ORDINALS.split(), 1)}
SAME = {word: group.split()[0] for group in WORDING["check"]["same"] for word in group.split()}
SPEECH, NEGATIONS = word_list("check", "speech"), word_list("check", "negations")
ENDINGS = {"", "e", "y", "ies", "ed", "d", "ing", "ion", "ions", "ure", "ures", "al", "ly", "ment", "s"}
TOKEN = re.compile(
    rf"""(?P<quote>"[^"]*")
    |(?P<code>(?<!\w)(?:(?-i:[A-Z])\d+|\d+x\d+)\b(?![.,:]\d))
    |(?P<thousands>(?<![\w.])\d\d+)k\b
    |(?P<ordinal>\d+)(?:st|nd|rd|th)\b
    |(?P<figure>(?:(?<![\w.])-)?\d+(?:,\d{{3}})*(?:[.:]\d+)*)
    |(?P<compound>(?:{"|".join(TENS.split())})[- ](?:{"|".join(SMALL.split()[1:10])})\b)
    |(?P<word>[ap]\.m\.|'s\b|[^\W\d_]+)
    |(?P<pause>[,;:(]|\s-\s|\.\s)
    |(?P<sign>[^\w\s.,;:()'"!?/-])""",
    re.VERBOSE | re.IGNORECASE,
)
COUNTS = "|".join([*NUMBER_WORDS, "many|some|several|more|no|injured|missing|(?:dozen|hundred|thousand)s of"])
SAME_PHRASES = {
    r"\bno[- ]one\b": "nobody",
    r"\bup to\b(?! \d+(st|nd|rd|th))(?= ?[\d$£€]| rs| (two|three|four|five|six|seven|eight|nine)\b)": "upto",
    r"\bclose[- ]up\b": "closeup",
    r"\b(can'?t|cannot)\b": "can not",
    r"\bwon't\b": "will not",
    r"(?<=\w)n't\b": " not",
    r"\b(do|does|did|is|are|was|were|has|have|had|[cw]ould|should)nt\b": r"\1 not",
    r"\baccording to\b|\btold (me|us|a reporter|reporters)\b": "said",
    # "2 hurt" may become "two people were hurt", but "2 cars" not "two people and cars".
    rf"(^|\d |\b(?:{COUNTS}) )(people|person)\b(?! and)": r"\1",
    r"\btold(?= to\b)": "instructed",
    r"\bper cent\b": "percent",
    r"\b(\d+)[- ]?(?:years?[- ]old|y/o|yo) (man|woman|boy|girl|[a-z]+(?:er|or|ist|ent))\b": r"\2, \1",
    r"(?<=\d)[- ]?(y/o|yo)\b|(?<=\w)[- ]years?[- ]old\b": "",
}


@dataclass(frozen=True)
class Term:
    text: str
    kind: Literal["word", "number", "quote", "negation", "speech"]
    key: str
    clause: int

    def stands_for(self, source: "Term") -> bool:
        if self.key == source.key:
            return True
        if self.kind != "word" or source.kind != "word":
            return False
        ours, theirs = self.text.lower(), source.text.lower()
        if {SAME.get(lemma, lemma) for lemma in lemmas(ours)} & {SAME.get(lemma, lemma) for lemma in lemmas(theirs)}:
            return bool(parts_of_speech(ours)) or self.text.islower() or ours in SAME
        if not parts_of_speech(ours):  # A name is spelled as the facts spell it. A rare verb may be inflected.
            stems = {re.sub("(es|ed|e|s)$", "", word) for word in (ours, theirs)}
            return self.text.islower() and len(ours) > 5 and len(stems) == 1
        if not parts_of_speech(theirs):  # A slip may be mended or an abbreviation filled in, unless it is a name.
            alike = len(theirs) >= 4 and SequenceMatcher(None, ours, theirs).ratio() >= 0.8
            fills_in = len(theirs) >= 4 and re.match(".*".join(theirs), ours) and not re.match("un|non|dis", ours)
            return bool(alike or fills_in) and self.text.islower() and source.text.islower() and ours[0] == theirs[0]
        stem = SequenceMatcher(None, ours, theirs).find_longest_match()
        return (
            stem.a == stem.b == 0 and stem.size >= 4 and {ours[stem.size :], theirs[stem.size :]} <= ENDINGS
        )  # injuries, injured


def terms(text: str) -> list[Term]:
    text = text.replace('" one person said', '"')  # A quote with no speaker.
    found, clause = [], 0
    for token in TOKEN.finditer(outside_quotes(text, _plain_phrases)):
        word = token[0].lower()
        if token["pause"]:
            clause += 1
        elif token["quote"]:
            found.append(Term(token[0], "quote", '"' + word.strip('"').strip().rstrip(",."), clause))
        elif (number := _number(token)) is not None:
            found.append(Term(token[0], "number", number, clause))
        elif word in NEGATIONS:
            found.append(Term(token[0], "negation", "not", clause))
        elif word in SPEECH:
            found.append(Term(token[0], "speech", "said", clause))
        else:
            found.append(Term(token[0], "word", word, clause))
    return found


def _plain_phrases(text: str) -> str:
    for phrase, plain in SAME_PHRASES.items():
        text = re.sub(phrase, plain, text, flags=re.IGNORECASE)
    return text


def _number(token: re.Match[str]) -> str | None:
    word = token[0].lower()
    if token["ordinal"] or word in ORDINAL_WORDS:
        return f"{token['ordinal'] or ORDINAL_WORDS[word]}th"
    if token["compound"] or word in NUMBER_WORDS:
        return str(sum(NUMBER_WORDS[part] for part in re.split("[- ]", word)))
    if token["thousands"]:
        return f"{token['thousands']}000"
    if token["figure"]:
        figure = word.replace(",", "")
        return f"{Decimal(figure).normalize():f}" if re.fullmatch(r"-?\d+(\.\d+)?", figure) else figure
    return None
