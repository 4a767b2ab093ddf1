"""The order of a story: which fact leads, and what each paragraph is to say."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from imagenews.story import Fact
from imagenews.wording import QUOTE, WORDING, lemmas, mentions, parts_of_speech, pattern, word_list, words_in
from imagenews.writing.assignment import Assignment
from imagenews.writing.attribution import SPEAKERS, attribution
from imagenews.writing.facts import Facts
from imagenews.writing.terms import NUMBER_WORDS

OWN_TIME, FOLLOWS_ON = pattern("notes", "own_time"), word_list("notes", "follows_on")
STRENGTH = {word: int(weight) for weight, words in WORDING["strength"].items() for word in words.split()}
BACKGROUND, NOT_EVENTS = pattern("notes", "background"), pattern("notes", "not_events")
PEOPLE = SPEAKERS | {"people", "child", "boy", "girl", "cyclist", "pedestrian", "several", "dozen"}
PRONOUNS = ("he", "she", "they", "it")
FULL_CAPTION = 6  # words
MOST_PHOTO_PARAGRAPHS = 3
FIRST_NOTE = 35  # Reporters tend to put the news first, and their later notes lean on it.
WEAKEST_LEAD = 10  # With no stronger note, a confirmed scene leads.


@dataclass(frozen=True)
class Plan:
    headline: Assignment | None
    """None when nothing can be seen and no note can lead."""
    body: list[Assignment]
    where: Fact | None
    """The story's place, if it is short enough for a headline."""


def plan(facts: Facts) -> Plan:
    lead, notes = _lead_and_rest(facts)
    paragraphs, photos = [Assignment("paragraph", note) for note in notes], _photo_paragraphs(facts, bool(lead))
    if lead:
        where = facts.place if takes_place(lead.text, facts.towns) else None
        lead = _without_day(lead, facts.day)
        when = facts.scene_day if lead is facts.scene else facts.day if takes_time(lead.text) else None
        body = [Assignment("paragraph", lead, where, when), *paragraphs, *photos]
    else:
        body = [*photos[:1], *paragraphs, *photos[1:]]
    headline = None
    if lead or photos:
        fact, where = body[0].fact, body[0].where
        if fact.source == "metadata":
            fact = fact.model_copy(update={"text": re.split(r"(?<=[a-z]{3})\. ", fact.text)[0]})
        headline = Assignment("headline", fact, _short(where) if takes_place(fact.text, facts.towns) else None)
    body += [Assignment("paragraph", facts.context)] if facts.context and body else []
    return Plan(headline, body, _short(facts.place))


def _short(place: Fact | None) -> Fact | None:
    return None if place and place.text.startswith("about") else place


def _without_day(lead: Fact, day: Fact | None) -> Fact:
    """ "clean-up Sunday", beside Sunday's photo, is no plan for the next one. The photo's day then stands for it."""
    if not day or not day.text.endswith("day"):
        return lead
    weekday = day.text.removeprefix("on ")
    rest = re.sub(rf"(?<!until)(?<!since)(?<!by)(?<!from)(?<!for)( on)? {weekday}(?=$|,)", "", lead.text, count=1)
    return lead.model_copy(update={"text": rest}) if rest != lead.text and takes_time(rest) else lead


def _lead_and_rest(facts: Facts) -> tuple[Fact | None, list[Fact]]:
    notes = facts.notes
    words = facts.kind.words if facts.kind else ()
    scores = [-100 if at and _follows_on(note.text) else _strength(note.text, words) for at, note in enumerate(notes)]
    if max(scores, default=-1) < (WEAKEST_LEAD if facts.scene else 0):
        return facts.scene, notes
    scores[0] += 0 if BACKGROUND.search(notes[0].text) else FIRST_NOTE
    start = end = scores.index(max(scores))
    while end + 1 < len(notes) and _follows_on(notes[end + 1].text):  # Notes that lean on the lead move up with it.
        end += 1
    return notes[start], notes[start + 1 : end + 1] + notes[:start] + notes[end + 1 :]


def _photo_paragraphs(facts: Facts, after_lead: bool) -> list[Assignment]:
    """A paragraph for each photo that shows something new. A photographer's full caption outranks a model's."""
    paragraphs: list[Assignment] = []
    for photo in facts.photos:
        own = photo.own_caption
        fact = own if own and len(own.text.split()) >= FULL_CAPTION else photo.seen
        if fact and not any(_repeats(fact.text, earlier.fact.text) for earlier in paragraphs):
            placed = (after_lead or paragraphs) and photo.place is facts.place
            paragraphs.append(Assignment("photo", fact, None if placed else photo.place, photo.taken))
    return paragraphs[:MOST_PHOTO_PARAGRAPHS]


def _repeats(one: str, other: str) -> bool:
    ours, theirs = (
        {min(lemmas(word)) for word in words_in(text)} - word_list("check", "free") for text in (one, other)
    )
    return 2 * len(ours & theirs) >= len(ours)


def takes_time(note: str) -> bool:
    """The photo's day is not added to a note with a time of its own, or to a plan: "city to give out cards"."""
    plan = re.match(r"(?:(?!\w+ed )\S+ ){1,5}?to (\w+)", note)
    return not OWN_TIME.search(note) and not (plan and plan[1] in parts_of_speech(plan[1]).get("VERB", ()))


def takes_place(note: str, towns: Iterable[str] = ()) -> bool:
    """The photo's town is not added to a note that names it, a neighbour or some other place."""
    if any(re.search(rf"\b{re.escape(town)}\b", note) for town in towns):
        return False
    named = re.findall(r"\b(?:in|near) (?!(?:the|an?|his|her|their|its|which|one|two|three|Rs)\b)([^\W\d_]{3,})", note)
    return not any((word[0].isupper() or not parts_of_speech(word)) and not OWN_TIME.match(word) for word in named)


def _follows_on(note: str) -> bool:
    first, *rest = note.lower().split()
    subjectless = lemmas(first) & {"beat", "win"} and re.match(r"\d|(an?|the) ", " ".join(rest))  # "beat 52 others"
    if subjectless or "also" in rest[:2]:
        return True
    parts = (note, *(attribution(note) or ()))
    return any(word.lower() in FOLLOWS_ON for text in parts for word in words_in(QUOTE.sub("", text))[:1])


def _strength(note: str, scene_words: tuple[str, ...]) -> int:
    """Below zero for a note that cannot open a story."""
    said = attribution(note)
    claim = said.claim if said else note
    if len(QUOTE.sub("", claim).split()) < 2 or "".join(words_in(claim)[:1]).lower() in PRONOUNS:
        return -100
    claim = NOT_EVENTS.sub("", QUOTE.sub("", claim))
    weights = sorted((weight for word, weight in STRENGTH.items() if mentions(claim, word)), reverse=True)
    counted = bool(re.search(rf"(?i)(?<![$£€\d,.])(?<!rs )\d|\b({'|'.join(NUMBER_WORDS)})\b", claim))
    if not counted and not any(lemmas(word) & PEOPLE for word in words_in(claim)):  # "animal died"
        weights = [min(weight, 30) if weight >= 80 else weight for weight in weights]
    on_topic = any(mentions(claim, word) for word in scene_words)
    score = sum(weights[:1]) + sum(weights[1:2]) // 4 + 25 * on_topic + 10 * counted
    return (score + min(len(claim.split()), 8)) // (3 if BACKGROUND.search(claim) else 1)
