"""The writer's training set: example stories and Wikinews sentences, cut into assignments.

An example is kept only if it passes the check, so the writer is never taught what the check would refuse.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from pathlib import Path
from random import Random
from typing import NamedTuple

from pydantic import BaseModel, Field

from imagenews.places.towns import towns
from imagenews.story import Fact, Source
from imagenews.training.roughen import retyped, roughen
from imagenews.training.rows import is_spreadsheet, read_rows
from imagenews.writing import style
from imagenews.writing.article import Brief
from imagenews.writing.assignment import Assignment
from imagenews.writing.attribution import attribution, headline_source
from imagenews.writing.plan import takes_place, takes_time
from imagenews.writing.prompt import ARTICLE, prompt
from imagenews.writing.shorthand import tidy
from imagenews.writing.sport import as_match_report

EXAMPLES = Path(__file__).with_name("examples")
WIKINEWS_SENTENCES = 700

Lesson = tuple[str, str]
"""A prompt and its answer."""


class Line(BaseModel):
    note: str
    text: str


class SheetLine(Line):
    headline: str = ""


class Picture(BaseModel):
    shows: str
    caption: str
    headline: str


class ExampleStory(BaseModel):
    """The first line is the lead. `{where}` and `{when}` mark where the place and the day may stand."""

    headline: str
    article: list[Line] = Field(min_length=1)
    photo: Picture | None = None


class Article(BaseModel):
    body: str
    source: str


class Example(NamedTuple):
    assignment: Assignment
    text: str


def writer_set(stories: Sequence[Path], wikinews: Path | None, seed: int) -> tuple[list[Example], list[Example]]:
    """Training and validation examples."""
    random = Random(seed)
    train, held_out = ([example for story in part for example in story] for part in _stories(stories, random))
    if wikinews:
        train += _passing(_from_wikinews(wikinews, random))[:WIKINEWS_SENTENCES]
    random.shuffle(train)
    return train, held_out


def lessons(
    stories: Sequence[Path], wikinews: Path | None, seed: int, templates: Mapping[str, str]
) -> tuple[list[Lesson], list[Lesson]]:
    """The examples as prompts and answers: whole articles if the templates ask for them, or else single lines."""
    if ARTICLE in templates:
        random = Random(seed)
        parts = [[one for story in part for one in _article(story, templates)] for part in _stories(stories, random)]
        return random.sample(parts[0], len(parts[0])), parts[1]
    train, held_out = writer_set(stories, wikinews, seed)
    return [_line(example, templates) for example in train], [_line(example, templates) for example in held_out]


def _line(example: Example, templates: Mapping[str, str]) -> Lesson:
    return prompt(example.assignment, templates), f" {example.text}\n"


def _article(story: list[Example], templates: Mapping[str, str]) -> list[Lesson]:
    headline = next((one for one in story if one.assignment.task == "headline"), None)
    body = [one for one in story if one.assignment.task != "headline"]
    if not headline or not body:
        return []
    where = body[0].assignment.where
    brief = Brief(headline.text, where.text if where else None, tuple(one.assignment for one in body))
    return [(brief.prompt(templates[ARTICLE]), "\n".join(one.text for one in body)), _line(headline, templates)]


def _stories(paths: Sequence[Path], random: Random) -> tuple[list[list[Example]], list[list[Example]]]:
    """Each story's examples. Every 40th story is held out whole."""
    names = [town.name for town in towns().largest(20_000)]
    stories = [_passing(_from_story(story, names, random)) for path in paths for story in _read(path)]
    return [story for number, story in enumerate(stories) if number % 40], stories[::40]


def _read(path: Path) -> list[ExampleStory]:
    """In a spreadsheet, a story is the rows that follow its headline."""
    if not is_spreadsheet(path):
        return read_rows(path, ExampleStory)
    stories: list[ExampleStory] = []
    for row in read_rows(path, SheetLine):
        if stories and row.headline in ("", stories[-1].headline):
            stories[-1].article.append(row)
        else:
            stories.append(ExampleStory(headline=row.headline, article=[row]))
    return stories


def _passing(examples: Iterator[Example]) -> list[Example]:
    return [example for example in examples if not example.assignment.check(example.text).problem]


def _fact(text: str, source: Source) -> Fact:
    return Fact(id="", source=source, text=text)


def _filled(text: str, where: Fact | None, when: Fact | None) -> str:
    for slot, phrase in (("where", where), ("when", when)):
        text = text.replace(f" {{{slot}}}", f" {phrase.text}" if phrase else "")
    return re.sub(r"(, \d{4})(?= \w)", r"\1,", text)


def _from_story(story: ExampleStory, names: list[str], random: Random) -> Iterator[Example]:
    town, far = (
        random.choice(names),
        f"about {random.randrange(10, 99)} km {random.choice(['north', 'southwest', 'east'])} of",
    )
    near = random.choices([f"in {town}", f"near {town}", f"{far} {town}", "at sea", ""], [68, 18, 4, 1, 9])[0]
    moment = datetime(2015, 1, 1) + timedelta(minutes=random.randrange(7_000_000))
    day = style.day_phrase(moment, moment.date() + timedelta(days=random.choice([0, 0, 30])))
    where = _fact(near, "place") if near else None
    said_day = style.part_of_day(day, moment) if random.random() < 0.25 else day
    when = _fact(said_day, "time") if random.random() < 0.9 else None

    lead, *rest = story.article
    typed = as_match_report([tidy(retyped(line.note, random)) for line in story.article])
    note, *notes = (_fact(text, "notes") for text in typed)
    here, then = where if takes_place(note.text) else None, when if takes_time(note.text) else None
    yield Example(Assignment("paragraph", note, here, then), _filled(lead.text, here, then))
    headline = Assignment("headline", note, here if near.startswith(("in", "near")) else None)
    text = _filled(story.headline, headline.where, None)
    if headline.check(text).problem and (said := attribution(note.text)) and len(said.speaker.split()) == 1:
        text += headline_source(said)
    yield Example(headline, text)
    for fact, line in zip(notes, rest, strict=True):
        yield Example(Assignment("paragraph", fact), line.text)

    if picture := story.photo:
        # Captioners give either a phrase or a sentence.
        seen = _fact(
            picture.shows if random.random() < 0.85 or " seen" in picture.caption else picture.caption, "caption"
        )
        yield Example(Assignment("headline", seen, headline.where), _filled(picture.headline, headline.where, None))
        if random.random() < 0.3:
            taken = _fact(f"at {style.clock(moment)} {day}", "time") if when and random.random() < 0.9 else when
            place = where if random.random() < 0.5 else None
            opening = "A photograph taken {where} {when} shows" if place or taken else "A photograph shows"
            yield Example(Assignment("photo", seen, place, taken), f"{_filled(opening, place, taken)} {picture.shows}.")
    if random.random() < 0.02:
        context = f"{town} is {far} the capital, {random.choice(names)}."
        yield Example(Assignment("paragraph", _fact(context, "gazetteer")), context)


def _from_wikinews(path: Path, random: Random) -> Iterator[Example]:
    sentences = [
        sentence
        for article in read_rows(path, Article)
        if article.source == "wikinews"
        for sentence in re.split(r"(?<=[a-z]{3}\.)\s+(?=[A-Z\"])|\n+", article.body)
        if 7 <= len(sentence.split()) <= 26 and re.fullmatch(r"[A-Z\"][\w ,.'\"$%-]+\w\.", sentence)
    ]
    # Most of Wikinews is politics. Sentences with a figure or a source are the nearest to a reporter's notes.
    useful = [sentence for sentence in sentences if re.search(r"\d|\bsaid\b", sentence) and " ," not in sentence]
    for sentence in random.sample(useful, min(len(useful), 2 * WIKINEWS_SENTENCES)):
        yield Example(Assignment("paragraph", _fact(tidy(roughen(sentence, random)), "notes")), sentence)
