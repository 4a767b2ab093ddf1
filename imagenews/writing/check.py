"""The check: rules that tell whether a sentence says what its facts say, and nothing else.

A sentence passes if it is its fact with only the grammar changed: the same terms in the same order. That one rule
keeps a number with its noun, a negation with its verb and a subject apart from its object. The source may move
to either end, the place and time may stand anywhere, and a headline may leave things out.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from imagenews.story import Fact
from imagenews.wording import WORDING, is_past, lemmas, pattern, word_list, words_in
from imagenews.writing.attribution import (
    SPEAKERS,
    attribution,
    has_speech_verb,
    headline_needs_source,
    possible_attributions,
)
from imagenews.writing.terms import NUMBER_WORDS, Term, terms

FREE, ADDABLE, HEDGES, ADVICE = (word_list("check", name) for name in ("free", "addable", "hedges", "advice"))
DOUBTS, REPORTING = word_list("check", "doubts"), word_list("check", "reporting")
GENDERS = [line.split() for line in WORDING["check"]["genders"]]
AFTER_A_FIGURE = ("after", "against", "before", "by", "despite", "during", "today", "yesterday")
# "festival last night, organisers say 5,000 came": the source is only for what follows it.
NEXT_CLAIM = re.compile(
    r"(.+), (?:(?:\w+ ){1,3}(?:says?|said)(?! (?:it|this|that|not?|otherwise)\b)|says? (?:he|she|they))(?: \S+){2,}"
)
PASSIVE = re.compile(r"\b(?:was|were|been) (\w+) (?:(with|for|to|at|on|in|as|and) )?(?:an? |the )?(\w+)")
COUNT = r"\d+\b(?!-\d| times| miles| ?km)"
DATE, DEADLINE = pattern("check", "date"), pattern("check", "deadline")


@dataclass(frozen=True)
class Verdict:
    """The facts behind a sentence, or the reason it fails."""

    facts: tuple[Fact, ...] = ()
    problem: str | None = None


def check(text: str, fact: Fact, context: Sequence[Fact] = (), *, whole: bool = True, frame: str = "") -> Verdict:
    """Check `text` against the fact that it reports.

    `context` holds phrases of place and time, which may be used word for word. `frame` holds further words that
    assert nothing here, such as "photograph shows". Unless `whole` is false, nothing of the fact may be dropped.
    """
    used = [fact]
    for phrase in context:
        text, count = re.subn(rf"(?<!\w){re.escape(phrase.text)}(?!\w)", " ", text, count=1)
        used += [phrase] * count
    if text.count('"') % 2 and not fact.text.count('"') % 2:
        return Verdict(problem="leaves a quote open")
    if _made_passive(text, fact.text):
        return Verdict(problem="turns a verb round")
    addable = _addable(fact.text) | set(frame.split())
    written = [term for term in terms(text) if term.key not in FREE]
    problems = [_problem(written, reading, addable, whole) for reading in _readings(fact.text, whole)]
    return Verdict(problem=problems[0]) if all(problems) else Verdict(tuple(used))


def _made_passive(text: str, fact: str) -> bool:
    """Word order cannot tell "fleets offered 5" from "fleets were offered five"."""
    for verb, link, following in PASSIVE.findall(text):
        if re.search(rf"(was|were|been) {verb}\b", fact):
            continue
        person = link and lemmas(following) & SPEAKERS and re.search(rf"(?i)\b{verb} {following}\b", fact)
        count = (
            not link and (following.isdigit() or following in NUMBER_WORDS) and re.search(rf"\b{verb} {COUNT}", fact)
        )
        if is_past(verb) and (person or count):
            return True
    return False


def _readings(fact: str, whole: bool) -> list[list[Term]]:
    """The orders in which a fact may be told."""
    texts = [fact] if has_speech_verb(fact) or not attribution(fact) else []
    for said in possible_attributions(fact):
        texts += [order.format(*said) for order in ("{0}, {1} said", "{1} said, {0}", "{0}, said {1}", "said {1}, {0}")]
        texts += [] if whole or headline_needs_source(said) else [said.claim]
    if not attribution(fact):  # A source in mid-sentence stays there: "11 hurt per Red Cross, none dead".
        texts += [re.sub(r"\b(?:says?|per|according to) ([^,]+)", order, fact) for order in (r"\1 said", r"said \1")]
        first = None if whole else NEXT_CLAIM.fullmatch(fact)
        texts += [first[1]] if first and not DOUBTS & set(words_in(fact.lower())) else []
    return [[term for term in terms(text) if term.key not in FREE] for text in texts]


def _addable(fact: str) -> frozenset[str]:
    """The words that a writer may add to this fact without claiming anything new."""
    addable, words = set(ADDABLE), [word.lower() for word in words_in(fact)]
    for implied, sign in WORDING["check"]["implied"].items():
        addable |= set(implied.split()) if re.search(sign, fact, re.IGNORECASE) else set()
    for gender in GENDERS:
        if set(gender) & set(words):
            addable |= set(gender) & {"he", "his", "him", "she", "her"}
    if (said := attribution(fact)) and said.claim.partition(" ")[0].lower() in ADVICE:
        addable |= {"people", "should"}  # "lock up bins - police"
    # "meeting Friday 7 p.m." may take a "will". What is written in the past tense may not, unless it has a deadline.
    undone = (DATE.search(part) and not any(map(is_past, words_in(part))) for part in fact.split(", "))
    if DEADLINE.search(fact) or any(undone):
        addable.add("will")
    return frozenset(addable)


def _problem(written: list[Term], source: list[Term], addable: frozenset[str], whole: bool) -> str | None:
    kept: list[int] = []
    at = 0
    for term in written:
        # Grammar that may be added anyway must not make the match skip ahead.
        reach = source[at : at + 1] if term.key in addable else source[at:]
        found = next((index for index, candidate in enumerate(reach, at) if term.stands_for(candidate)), None)
        if found is not None:
            kept.append(found)
            at = found + 1
        elif term.key not in addable:
            moved = any(term.stands_for(candidate) for candidate in source)
            return f"moves or repeats {term.text!r}" if moved else f"no fact has {term.text!r}"
    if not kept:
        return "says nothing"
    if whole:
        return next((f"drops {term.text!r}" for index, term in enumerate(source) if index not in kept), None)
    return _misleading_cut(source, kept)


def _misleading_cut(source: list[Term], kept: list[int]) -> str | None:
    """What a headline leaves out must not change the meaning of what it keeps."""
    if any(term.kind == "speech" and index not in kept for index, term in enumerate(source)):
        return "drops the source"
    if doubts := [term for index, term in enumerate(source) if term.key in DOUBTS and index not in kept]:
        return f"drops {doubts[0].text!r}"
    for _, group in groupby(range(len(source)), key=lambda index: source[index].clause):
        clause = list(group)
        if not (held := [index for index in clause if index in kept]):
            continue
        for index in clause:
            term = source[index]
            if index in kept:
                counts = term.kind in ("number", "negation") and index + 1 in clause
                counts = counts and not (term.kind == "number" and source[index + 1].key in AFTER_A_FIGURE)
                if counts and not {index + 1, index + 2} & set(kept) - _numbers(source, index + 1):
                    return f"parts {term.text!r} from what it goes with"
            elif term.kind == "negation" or lemmas(term.text) & HEDGES:
                if index + 1 in kept or (index < held[-1] and source[index + 1].kind != "number"):
                    return f"drops {term.text!r}"
                if term.kind == "negation" and index - 1 in kept and index == clause[-1]:
                    return f"drops {term.text!r}"
        if held[0] != kept[0] and held[-1] != clause[-1] and lemmas(source[held[-1]].text) & REPORTING:
            return "gives a claim to the source of another"
        # "3 dead, 5 missing after collapse": both tolls follow from it.
        toll = source[0].kind == source[clause[0]].kind == "number" and source[held[0]].key == "after"
        if held[0] != kept[0] and not toll and held[0] - clause[0] > (source[clause[0]].kind == "number"):
            return f"joins {source[held[0]].text!r} to another clause"
    return None


def _numbers(source: list[Term], index: int) -> set[int]:
    """The term after `index`, if that one starts a new count: "40 homes 2 shops" is not "40 shops"."""
    return {index + 1} if source[index].kind == "number" else set()
