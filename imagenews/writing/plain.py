"""The plain wording of a fact, for when no sentence of the writer's passes the check."""

import re

from imagenews.wording import QUOTE, parts_of_speech
from imagenews.writing.assignment import Assignment
from imagenews.writing.attribution import SPEAKERS, attribution, headline_needs_source, headline_source
from imagenews.writing.style import as_sentence, capitalised, without_articles

WHOLE_CLAUSE = 4  # words


def plain_text(assignment: Assignment) -> str:
    """A paragraph."""
    fact = assignment.fact
    setting = "".join(f" {phrase.text}" for phrase in (assignment.where, assignment.when) if phrase)
    if assignment.task == "photo":
        if fact.source == "metadata":
            quoted = as_sentence(f'''"{fact.text.replace('"', "'")}"''')
            return f"{_photograph(setting)} carries the photographer's caption: {quoted}"
        return as_sentence(f"{_photograph(setting)} shows {fact.text}")
    if fact.source == "scene":
        return as_sentence(fact.text + setting)
    if not (said := attribution(fact.text)):
        return as_sentence(fact.text)
    return with_source(said.claim, said.speaker)


def with_source(claim: str, speaker: str) -> str:
    speaker = re.sub(r"^(The|An?|Police)\b(?! [A-Z])", lambda word: word[0].lower(), speaker)
    role = re.fullmatch(r"(?!the |an? |one |his |her |their )(?:[a-z]+ )?([a-z]+)", speaker)
    speaker = f"the {speaker}" if role and role[1] in SPEAKERS - {"police", "staff"} else speaker
    speaker += "," if "," in speaker else ""
    if QUOTE.fullmatch(claim):
        quote = claim[:-1].rstrip(".,")
        return as_sentence(f'{quote}{"" if quote.endswith(("?", "!")) else ","}" {speaker} said')
    return as_sentence(f"{claim}, {speaker} said")


def nothing_to_see(setting: str) -> str:
    return f"{_photograph(setting)} shows nothing that can be described."


def _photograph(setting: str) -> str:
    return (
        f"A photograph taken{setting}{',' if re.search(r', [0-9]{4}$', setting) else ''}" if setting else "A photograph"
    )


def plain_headline(assignment: Assignment) -> str | None:
    """The fact's first clause, or else its longest opening, that passes the check as a headline."""
    if assignment.too_long:
        return None
    claim, source = assignment.fact.text, ""
    if said := attribution(claim):
        claim, source = said.claim, headline_source(said) if headline_needs_source(said) else ""
    if '"' not in claim:
        claim = without_articles(claim)
    breaks = r", | - |: | \(" + (
        r"| (?:with|and|in|on|at|near|that|while) " if assignment.fact.source != "notes" else ""
    )
    ends = [len(claim), *reversed([found.start() for found in re.finditer(breaks, claim)])]
    ends = [end for end in ends if end == len(claim) or set(parts_of_speech(claim[:end].rpartition(" ")[2])) != {"ADJ"}]
    if "," in claim and len((clause := claim.partition(", ")[0]).split()) >= WHOLE_CLAUSE:
        ends.insert(0, len(clause))
    for where in dict.fromkeys([f" {assignment.where.text}" if assignment.where else "", ""]):
        for end in ends:
            first, comma, rest = claim[:end].partition(", ")
            headline = capitalised(first + where + comma + rest + source)
            if not assignment.check(headline).problem:
                return headline
    return None
