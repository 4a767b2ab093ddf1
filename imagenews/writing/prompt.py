"""The prompt for an assignment. An adapter stores the templates that it was trained with."""

from collections.abc import Mapping
from string import Formatter

from imagenews.writing.assignment import Assignment
from imagenews.writing.style import opening_in_words

TEMPLATES_FILE = "prompts.json"

TUNED = {
    "headline": "Fact: {fact}\nWhere: {where}\nHeadline:",
    "paragraph": "Fact: {fact}\nWhere: {where}\nWhen: {when}\nNews:",
    "photo": "Fact: {fact}\nWhere: {where}\nWhen: {when}\nPhoto:",
}

ARTICLE = "article"
PAPER = {
    "headline": TUNED["headline"],
    ARTICLE: "Write a news article based on this headline and location.\n"
    "Headline: {headline}\nLocation: {location}\nFacts:\n{facts}\nArticle:\n",
}

# A model without an adapter learns each task from examples in its prompt.
SHOWN = {
    "headline": "Fact: 12 shops damaged by fire, nobody hurt\nWhere: in Leeds\n"
    "Headline: Twelve shops damaged by fire in Leeds",
    "paragraph": (
        "Fact: 12 shops damaged by fire, nobody hurt\nWhere: in Leeds\nWhen: on Friday\n"
        "News: Twelve shops were damaged by fire in Leeds on Friday, and nobody was hurt.\n\n"
        "Fact: bridge shut since noon - police\nNews: The bridge has been shut since noon, police said."
    ),
    "photo": "Fact: two boats lying on a beach\nWhen: at 9 a.m.\n"
    "Photo: A photograph taken at 9 a.m. shows two boats lying on a beach.",
}
UNTUNED = {
    task: f"Write each fact as news. Add nothing.\n\n{SHOWN[task]}\n\n{template}" for task, template in TUNED.items()
}


def templates_for(config: Mapping[str, object]) -> dict[str, str]:
    """BLOOM is the paper's writer, and is prompted as the paper prompts it."""
    return PAPER if config.get("model_type") == "bloom" else TUNED


def prompt(assignment: Assignment, templates: Mapping[str, str]) -> str:
    """A template's line is left out when the assignment has nothing for it."""
    given = {"fact": assignment.fact, "where": assignment.where, "when": assignment.when}
    # A small model copies "fourteen" more surely than it spells out 14.
    values = {name: opening_in_words(" ".join(fact.text.split())) for name, fact in given.items() if fact}
    lines = templates[assignment.task].split("\n")
    filled = (line for line in lines if all(name in values for _, name, _, _ in Formatter().parse(line) if name))
    return "\n".join(line.format(**values) for line in filled)
