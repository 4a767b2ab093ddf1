"""Write, check, and write again."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher

from imagenews.story import Fact
from imagenews.wording import QUOTE
from imagenews.writing.assignment import Assignment
from imagenews.writing.attribution import attribution, headline_source
from imagenews.writing.plain import with_source
from imagenews.writing.splitting import sentences
from imagenews.writing.style import capitalised, polished
from imagenews.writing.terms import terms
from imagenews.writing.writer import Writer

TRIES = (1, 3)  # wordings asked for in each round
# "no injuries were reported" claims a report, and "there were no injuries" only what the note says.
NONE_REPORTED = re.compile(r"(?i)\bno (\w+) (was|were|has been|have been) (?:reported|suffered|recorded)\b")
SAME_QUOTE = 0.8  # likeness
OPENING_FIGURE = re.compile(r"(?i)(?:about |around |at least |more than |over |nearly |up to )?\d[\d,]* (?P<noun>\w+)")


@dataclass(frozen=True)
class Checked:
    text: str
    facts: tuple[Fact, ...]


def write_checked(assignments: Iterable[Assignment], headliner: Writer, writer: Writer) -> dict[Assignment, Checked]:
    """The texts that pass the check. An assignment with none is left out."""
    wanted = [one for one in dict.fromkeys(assignments) if _for_a_writer(one)]
    passed: dict[Assignment, Checked] = {}
    for attempt, tries in enumerate(TRIES):
        for author in [writer] if headliner is writer else [headliner, writer]:
            ours = (one for one in wanted if (headliner if one.task == "headline" else writer) is author)
            asked = [one for one in ours if one not in passed for _ in range(tries)]
            for one, text in zip(asked, author.write(asked, attempt) if asked else [], strict=True):
                for wording in dict.fromkeys(_mended(polished(text, headline=one.task == "headline"), one)):
                    if one not in passed and not (verdict := one.check(wording)).problem:
                        passed[one] = Checked(wording, verdict.facts)
    return passed


def _for_a_writer(assignment: Assignment) -> bool:
    """A photographer's caption is quoted, never reworded, and a kind of scene has its editor's own headline."""
    fixed = (assignment.task, assignment.fact.source) in (("photo", "metadata"), ("headline", "scene"))
    return not fixed and not assignment.too_long


def _mended(text: str, assignment: Assignment) -> Iterator[str]:
    """The text; with the figure or the source that it forgot; and each without the place, which the dateline has."""
    fact, headline = assignment.fact.text, assignment.task == "headline"
    forms, said = [_with_its_quote(text, fact)], attribution(fact)
    forms.append(capitalised(NONE_REPORTED.sub(r"there \2 no \1", text)))
    if assignment.fact.source == "gazetteer":  # "The curepipe is …"
        forms.append(capitalised(text.removeprefix("The ")))
    if headline and (figure := OPENING_FIGURE.match(fact)) and text.lower().startswith(figure["noun"].lower()):
        forms.append(polished(figure[0] + text[len(figure["noun"]) :], headline=True))
    if said and headline:
        forms += [form + headline_source(said) for form in forms]
    elif said and re.fullmatch(r'[^"]+\.', text) and len(sentences(text)) == 1:
        forms.append(with_source(re.sub(r"(?<![ap]\.m)\.$", "", text), said.speaker))
    yield from forms
    if assignment.where:
        yield from (form.replace(f" {assignment.where.text}", "") for form in forms)


def _with_its_quote(text: str, fact: str) -> str:
    """A writer tidies a quote as it does the rest, and a quote is printed as typed."""
    ours, theirs = QUOTE.findall(text), QUOTE.findall(fact)
    if len(ours) != 1 or len(theirs) != 1 or terms(ours[0])[0].key == terms(theirs[0])[0].key:
        return text
    if SequenceMatcher(None, ours[0].lower(), theirs[0].lower()).ratio() < SAME_QUOTE:
        return text
    typed = theirs[0].strip('"').rstrip(",. ")
    ending = "" if typed.endswith(("?", "!")) else ours[0][-2:-1] * (ours[0][-2] in ",.")
    return capitalised(text.replace(ours[0], f'"{typed}{ending}"'))
