"""Cut a captioner's words down to what is visible."""

import re

from lemminflect import getInflection

from imagenews.wording import WORDING, mentions, parts_of_speech, pattern, word_list

PREAMBLE, CUT_AT = pattern("captions", "preamble"), pattern("captions", "cut_at")
LEFT_OUT, LOOSE_ENDS = word_list("captions", "left_out"), word_list("captions", "loose_ends")
VERBS = word_list("captions", "verbs")
PLURAL = r"\b(people|men|women|children|two|three|four|several|and an?|[a-z]+[^s]s$)\b"
NAME = r"(?!T-shirt|TV\b|SUV|ATV)[A-Z][\w'’-]*(?: (?:of )?[A-Z][\w'’-]*)*"
OPENING = r"^(A|An|The|Two|Three|Some|Several|People)\b"
LONGEST = 200  # characters


def visible_part(text: str) -> str | None:
    """A phrase that completes "A photograph shows", or None if nothing is left."""
    sentence, finished, _ = " ".join(text.split()).partition(".")
    sentence = PREAMBLE.sub("", re.sub(OPENING, lambda word: word[0].lower(), sentence))
    for wordy, plain in WORDING["captions"]["plainer"].items():
        sentence = re.sub(wordy, plain, sentence)
    text = _first_clause(CUT_AT.split(sentence)[0])
    text = re.sub(rf"(?<=\ba ){NAME}(?= (?:dressed|seated) )", "person", text)
    # A name before a noun is dropped ("a red Toyota truck"). Any other name or figure takes its phrase with it.
    text = re.sub(rf"{NAME} (?!({'|'.join(LOOSE_ENDS)})\b|\w+ing\b)(?=[a-z])", "", text)
    text = re.sub(rf"(\b(in|of|at|on|near|with|from|for|to|by|over) (an? |the )?([a-z]+ )?)?({NAME}|\S*\d).*", "", text)
    cut = not finished or not sentence.endswith(text[-10:])
    words = [word for word in text[:LONGEST].split() if word.strip(",") not in LEFT_OUT]
    while cut and words and words[-1].strip(",") in LOOSE_ENDS:
        words.pop()
    text = re.sub(r"\b(an?|the) and ", r"\1 ", " ".join(words).strip(" ,"))
    text = re.sub(r"\ban? (?=(\w+))", lambda article: "an " if _vowel_sound(article[1]) else "a ", text)
    return text if set(text.split()) - LOOSE_ENDS else None


def as_phrase(sentence: str) -> str:
    """ "a dog is running on grass" and "a dog runs on grass" become "a dog running on grass"."""
    words = re.sub(r"^there (is|are) |(?<!that)(?<!who) (is|are)(?= )", "", sentence).split()
    for at in range(1, len(words)):
        stem = parts_of_speech(words[at]).get("VERB", ("",))[0]
        follows = words[at - 1] not in LOOSE_ENDS or (words[at - 1] == "and" and words[at] != stem)
        agrees = words[at] == f"{stem}s" or words[at].endswith("es") or re.search(PLURAL, " ".join(words[:at]))
        if stem in VERBS and follows and agrees and not words[at].endswith(("ing", "ed")):
            words[at] = getInflection(stem, "VBG")[0]
    return " ".join(words)


def as_the_notes_say(description: str, notes: str) -> str:
    """The reporter knows which sport it was."""
    for line in WORDING["captions"]["alike"]:
        named = [word for word in line.split() if mentions(notes, word)]
        if len(named) == 1:
            description = re.sub(rf"\b({line.replace(' ', '|')})\b", named[0], description)
    return description


def _first_clause(text: str) -> str:
    """The model's mistakes gather in the details that it lists after a comma. An adjective or an action goes on."""
    for comma in re.finditer(r"(\w+), (?=(\w+))", text):
        adjective = "ADJ" in parts_of_speech(comma[1]) or comma[1].endswith(("ed", "y"))
        acts = comma[2].endswith("ing") and comma[2] not in LOOSE_ENDS and "," not in text[: comma.end(1)]
        if not (adjective or acts) or comma[2] in LOOSE_ENDS - {"and"}:
            return text[: comma.end(1)]
    return text


def _vowel_sound(word: str) -> bool:
    return bool(re.match(r"(?!uni[^dnm]|us[eu]|uti|eu|one)[aeiou]|hour|SUV|ATV", word))
