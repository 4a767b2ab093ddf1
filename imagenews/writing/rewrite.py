"""Write, check, and write again."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from imagenews.story import Fact
from imagenews.writing.assignment import Assignment
from imagenews.writing.attribution import attribution, headline_source
from imagenews.writing.style import polished
from imagenews.writing.writer import Writer

TRIES = (1, 3)  # wordings asked for in each round
LONGEST_FACT = 80  # words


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
                for wording in _mended(polished(text, headline=one.task == "headline"), one):
                    if one not in passed and not (verdict := one.check(wording)).problem:
                        passed[one] = Checked(wording, verdict.facts)
    return passed


def _for_a_writer(assignment: Assignment) -> bool:
    """A photographer's caption is quoted, never reworded, and a kind of scene has its editor's own headline."""
    fixed = (assignment.task, assignment.fact.source) in (("photo", "metadata"), ("headline", "scene"))
    return not fixed and len(assignment.fact.text.split()) <= LONGEST_FACT


def _mended(text: str, assignment: Assignment) -> Iterator[str]:
    """The text; a headline with the source that it forgot; and either without the place, which the dateline has."""
    said = attribution(assignment.fact.text) if assignment.task == "headline" else None
    forms = [text, text + headline_source(said)] if said else [text]
    yield from forms
    if assignment.where:
        yield from (form.replace(f" {assignment.where.text}", "") for form in forms)
