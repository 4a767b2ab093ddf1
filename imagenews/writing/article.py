"""The paper's way of writing: a whole article from a headline and a location, to which we add the facts.

The article is then cut up, and each of its sentences has to pass the same check as any other.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from imagenews.runtimes import Decoding, TextModel
from imagenews.writing.assignment import Assignment
from imagenews.writing.splitting import sentences
from imagenews.writing.style import polished

DECODING = Decoding(max_tokens=512, stops="", temperature=0.1)


@dataclass(frozen=True)
class Brief:
    headline: str
    location: str | None
    paragraphs: tuple[Assignment, ...]

    def prompt(self, template: str) -> str:
        facts = "\n".join(f"- {' '.join(_told(one).split())}" for one in self.paragraphs)
        return template.format(headline=self.headline, location=self.location or "unknown", facts=facts)


def _told(one: Assignment) -> str:
    setting = " ".join(phrase.text for phrase in (one.where, one.when) if phrase)
    return ("Photo: " if one.task == "photo" else "") + one.fact.text + (f" ({setting})" if setting else "")


class Articles:
    """A writer that answers from articles already written."""

    def __init__(self, name: str, texts: Mapping[Brief, str]) -> None:
        self.name = name
        self._found: dict[Assignment, str] = {}
        for brief, article in texts.items():
            pieces = [piece for line in article.splitlines() for piece in (line.strip(), *sentences(line))]
            for one in brief.paragraphs:
                passing = (piece for piece in pieces if not one.check(polished(piece, headline=False)).problem)
                self._found[one] = self._found.get(one) or next(passing, "")

    def write(self, assignments: Sequence[Assignment], attempt: int) -> list[str]:
        """At so low a temperature, a second attempt would give the same article."""
        return [self._found.get(one, "") for one in assignments]


def write_articles(name: str, model: TextModel, template: str, briefs: Sequence[Brief]) -> Articles:
    briefs = [brief for brief in briefs if brief.paragraphs]
    texts = model.generate([brief.prompt(template) for brief in briefs], DECODING)
    return Articles(name, dict(zip(briefs, texts, strict=True)))
