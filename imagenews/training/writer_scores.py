"""Measure the writer on photo-and-notes cases, beside three baselines."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from statistics import mean

from pydantic import BaseModel
from rouge_score.rouge_scorer import RougeScorer
from sacrebleu.metrics.bleu import BLEU

from imagenews.pipeline import Pipeline, Submission
from imagenews.progress import Report
from imagenews.settings import VISION_MODEL
from imagenews.story import Fact, Story
from imagenews.training.judge import entailed, inventions, premise
from imagenews.writing.assignment import Assignment
from imagenews.writing.draft import Draft
from imagenews.writing.rewrite import Checked
from imagenews.writing.writer import Writer, load_writer

CASES = Path(__file__).with_name("cases")
BATCH = 15
OURS, UNTUNED, PLAIN, COPY = "imagenews", "Untuned, unchecked", "Plain wording only", "Copy the notes"


class Case(BaseModel):
    photo: str
    place: str
    time: datetime
    notes: str
    keep: list[list[str]]
    """For each public note, words that a faithful draft has. `|` separates alternatives."""
    private: list[str]
    headline: str
    article: list[str]


def draft_cases(
    cases: Sequence[Case], photos: Path, pipeline: Pipeline, baselines: bool, report: Report
) -> dict[str, list[Story]]:
    """Each system's stories. All of them work from the same facts."""
    stages = pipeline.stages
    untuned = load_writer(VISION_MODEL, pipeline.settings.runtime) if baselines else None
    stories: dict[str, list[Story]] = {}
    for start in range(0, len(cases), BATCH):
        batch = cases[start : start + BATCH]
        drafts = prepare_cases(batch, photos, pipeline)
        assignments = [assignment for draft in drafts for assignment in draft.assignments]
        written = {OURS: pipeline.compose(drafts)}
        if untuned:
            written |= {UNTUNED: _unchecked(assignments, untuned), PLAIN: {}}
        for system, texts in written.items():
            made = [
                draft.story(texts, case.notes, stages.names(), None) for draft, case in zip(drafts, batch, strict=True)
            ]
            stories.setdefault(system, []).extend(made)
        report(start + len(batch), len(cases))
    return stories


def prepare_cases(cases: Sequence[Case], photos: Path, pipeline: Pipeline) -> list[Draft]:
    submissions = []
    for case in cases:
        shots, failures = pipeline.read([photos / case.photo], case.place, case.time.isoformat())
        if failures:
            raise failures[0]
        submissions.append(Submission(shots, case.notes, today=case.time.date()))
    return pipeline.prepare(submissions)


def _unchecked(assignments: Sequence[Assignment], writer: Writer) -> dict[Assignment, Checked]:
    texts = writer.write(assignments, attempt=0)
    return {
        one: Checked(text, tuple(filter(None, (one.fact, one.where, one.when))))
        for one, text in zip(assignments, texts, strict=True)
    }


def score(cases: Sequence[Case], stories: dict[str, list[Story]]) -> list[list[str]]:
    """A table, with its header row."""
    claims = {system: [claim for story in made for claim in _claims(story)] for system, made in stories.items()}
    verdicts = entailed([claim for made in claims.values() for claim in made])
    columns = {}
    for system, made in stories.items():
        articles = [" ".join(paragraph.text for paragraph in story.body) for story in made]
        authors = [
            author for story in made for author in (story.headline_by, *(line.written_by for line in story.body))
        ]
        columns[system] = {
            "Invented names, numbers or quotes": str(sum(len(invented_in(story)) for story in made)),
            "Sentences that the facts entail": share([verdicts[claim] for claim in claims[system]]),
            "Sentences that are the model's own": share([author == "model" for author in authors]),
            **_against_references(cases, articles),
            "Headline ROUGE-L F": rouge(
                [case.headline for case in cases], [story.headline for story in made], ["rougeL"]
            ),
        }
    columns[COPY] = _against_references(cases, [case.notes for case in cases])
    return [
        ["Measure", *columns],
        *([name, *(one.get(name, "") for one in columns.values())] for name in columns[OURS]),
    ]


def invented_in(story: Story) -> list[str]:
    given = " ".join(fact.text for fact in story.facts)
    return [
        found for text in (story.headline, *(line.text for line in story.body)) for found in inventions(text, given)
    ]


def _claims(story: Story) -> list[tuple[str, str]]:
    """Each paragraph with its facts. The headline is judged against the lead's."""
    facts = {fact.id: fact for fact in story.facts}
    behind: list[list[Fact]] = [[facts[name] for name in paragraph.facts] for paragraph in story.body]
    places = [fact for fact in story.facts if fact.source == "place" and fact not in behind[0]]
    paragraphs = [(premise(given), paragraph.text) for given, paragraph in zip(behind, story.body, strict=True)]
    return [(premise(behind[0] + places), story.headline), *paragraphs]


def _against_references(cases: Sequence[Case], articles: list[str]) -> dict[str, str]:
    pairs = [(case, article.lower()) for case, article in zip(cases, articles, strict=True)]
    references = [" ".join(case.article) for case in cases]
    kept = [all(has_word(text, word) for word in note) for case, text in pairs for note in case.keep]
    return {
        "Facts from the notes kept": share(kept),
        "Private details let out": str(sum(secret.lower() in text for case, text in pairs for secret in case.private)),
        "ROUGE-1/2/L F": rouge(references, articles, ["rouge1", "rouge2", "rougeL"]),
        "BLEU-1": f"{BLEU(lowercase=True, max_ngram_order=1).corpus_score(articles, [references]).score / 100:.2f}",
    }


def has_word(text: str, alternatives: str) -> bool:
    return any(word in text for word in alternatives.split("|"))


def rouge(references: list[str], texts: list[str], kinds: list[str], digits: int = 2) -> str:
    scorer = RougeScorer(kinds)
    scores = [scorer.score(reference, text) for reference, text in zip(references, texts, strict=True)]
    return "/".join(f"{mean(one[kind].fmeasure for one in scores):.{digits}f}" for kind in kinds)


def share(hits: list[bool]) -> str:
    return f"{mean(hits):.1%} ({sum(hits)} of {len(hits)})"
