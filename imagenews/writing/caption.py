"""A photo's AP caption: what, where, when and credit, in the present tense."""

import re

from lemminflect import getInflection

from imagenews.story import Photo
from imagenews.wording import parts_of_speech, word_list
from imagenews.writing.style import as_sentence, full_date, weekday
from imagenews.writing.terms import NUMBER_WORDS

NOT_VERBS = word_list("captions", "not_verbs")
LINKS = (
    "of|in|on|at|near|by|under|over|from|along|beside|with|that|who|next|inside|outside|against|to|down|up|through"
    "|across|around"
)


def present_tense(description: str) -> str:
    """ "a van standing in water" becomes "a van stands in water". With no such verb, the subject "is seen"."""
    words = description.split()
    actions = [at for at in range(1, len(words)) if _is_action(words, at)]
    # In "a man wearing a hat riding a bike", the second verb is the news.
    main = next((at for at in actions if words[at] != "wearing"), actions[0] if actions else len(words))
    subject = " ".join(words[:main])
    be = "are" if _is_plural(subject) else "is"
    # After "with", a verb belongs to another subject: "a field with a cow grazing".
    if main == len(words) or re.search(r"\b(with|that|who|of an?)\b", subject):
        return f"{description} {be} seen"
    if subject.endswith(","):
        return f"{subject[:-1]} {be} seen {' '.join(words[main:])}"
    for at in range(main, len(words)):
        if at == main or (words[at - 1] == "and" and _is_participle(words[at]) and words[at] not in NOT_VERBS):
            words[at] = _present_form(words[at], subject)
        elif words[at] in ("with", "while", "as", "that"):
            break
    return " ".join(words)


def _present_form(verb: str, subject: str) -> str:
    stem = parts_of_speech(verb)["VERB"][0]
    return stem if _is_plural(subject) else str(getInflection(stem, "VBZ")[0])


def _is_participle(word: str) -> bool:
    return word.endswith("ing") and "VERB" in parts_of_speech(word)


def _is_action(words: list[str], at: int) -> bool:
    """True for "a plane standing on grass", and false for "a red running shoe" or "a tall building on a hill"."""
    before, after = words[at - 1], " ".join(words[at + 1 : at + 2])
    if not _is_participle(words[at]) or not _is_noun(before):
        return False
    if after in ("a", "an", "the"):
        return True
    return words[at] not in NOT_VERBS and ("ADJ" not in parts_of_speech(before) or bool(re.fullmatch(LINKS, after)))


def _is_noun(word: str) -> bool:
    known = parts_of_speech(word)
    return word not in word_list("captions", "loose_ends") | set(NUMBER_WORDS) and (not known or "NOUN" in known)


def _is_plural(subject: str) -> bool:
    head = re.split(rf" (?:[a-z]+ed )?(?:{LINKS}|wearing)\b", subject.lower())[0]
    first, joined, _ = head.partition(" and ")
    if joined and "ADJ" not in parts_of_speech(first.split()[-1]):  # "a man and a dog", but not "a black and white dog"
        return True
    if re.match(r"an? (?!few)", head):
        return False
    noun = head.split()[-1]
    return noun in ("people", "police", "men", "women", "children") or bool(re.search(r"(?<![su])(?<!debri)s$", noun))


def photo_credit(photo: Photo, outlet: str | None) -> str | None:
    """ "Outlet Photo/Name". The outlet is not put on a photo that credits someone else."""
    source = photo.credit or (f"{outlet} Photo" if outlet and not photo.copyright else None)
    if source and photo.byline and photo.byline.lower() not in source.lower():
        return f"{source}/{photo.byline}"
    return source or photo.byline


def ap_caption(description: str, photo: Photo, outlet: str | None) -> str:
    text = present_tense(description)
    if place := photo.place:
        # The label adds the country to the phrase, but drops its "in".
        text += f" {place.phrase}{place.label.partition(place.name)[2] if place.name else ''}"
    if photo.taken_at:
        text += f", {weekday(photo.taken_at)}, {full_date(photo.taken_at)}"
    credit = photo_credit(photo, outlet)
    return as_sentence(text) + (f" ({credit})" if credit else "")
