"""The chain: photos and notes in, a checked story out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial
from os import PathLike
from pathlib import Path

from imagenews.errors import PhotoError, UsageError
from imagenews.languages import ENGLISH
from imagenews.photos.files import sha256
from imagenews.photos.metadata import read_photo
from imagenews.photos.pixels import fingerprinted_pixels, is_blank
from imagenews.places.gazetteer import Gazetteer, Pin
from imagenews.settings import Settings
from imagenews.stages import Stages
from imagenews.story import Story, StoryPhoto, Translated, Translation
from imagenews.translation.notes import in_english
from imagenews.vision.picture import Picture
from imagenews.writing.draft import Draft, Written
from imagenews.writing.facts import Sighting
from imagenews.writing.notes import read_notes, require_limit
from imagenews.writing.rewrite import write_checked
from imagenews.writing.writer import ArticleWriter

MOST_PHOTOS = 30  # in one story
NOTHING_TO_SEE = "There is nothing to see: the picture is blank, too small or unclear. Is it the right file?"


@dataclass(frozen=True)
class Shot:
    """A photo that has been read and decoded."""

    photo: StoryPhoto
    picture: Picture


def require_count(photos: int) -> None:
    if not 1 <= photos <= MOST_PHOTOS:
        raise UsageError(f"A story takes 1 to {MOST_PHOTOS} photos, not {photos}.")


def read_shot(path: Path, gazetteer: Gazetteer, pin: Pin | None = None, time: str | None = None) -> Shot:
    photo = read_photo(path, gazetteer, pin, time)
    pixels, fingerprint = fingerprinted_pixels(path)
    known = StoryPhoto(**dict(photo), sha256=sha256(path), fingerprint=fingerprint)
    known.caption_by = "photographer" if photo.caption else "model"
    return Shot(known, Picture(pixels))


@dataclass(frozen=True)
class Submission:
    """The material for one story."""

    shots: Sequence[Shot]
    notes: str | None = None
    today: date | None = None
    """The day that the story is written for, if not the present one."""


class Pipeline:
    """Models load on first use and stay loaded, so keep one Pipeline for many stories."""

    def __init__(self, settings: Settings | None = None, stages: Stages | None = None) -> None:
        self.settings = settings or Settings()
        self.gazetteer = Gazetteer(self.settings.home_country, self.settings.places)
        self.stages = stages or Stages(self.settings)

    def write(
        self,
        photos: Iterable[str | PathLike[str]] | str | PathLike[str],
        notes: str | None = None,
        place: str | None = None,
        time: str | None = None,
    ) -> Story:
        """One story from all the photos. A photo that cannot be read raises ImagenewsError."""
        paths = [Path(photo) for photo in ([photos] if isinstance(photos, str | PathLike) else photos)]
        shots, failures = self.read(paths, place, time)
        if failures:
            raise failures[0]
        return self.draft([Submission(shots, notes)])[0]

    def read(
        self, paths: Sequence[Path], place: str | None = None, time: str | None = None
    ) -> tuple[list[Shot], list[PhotoError]]:
        """The photos that can be read, each once, and an error for each that cannot."""
        require_count(len(paths))
        pin = self.gazetteer.find(place) if place else None
        shots: dict[str, Shot] = {}
        failures = []
        for path in paths:
            try:
                shot = read_shot(path, self.gazetteer, pin, time)
                shots.setdefault(shot.photo.sha256, shot)
            except PhotoError as error:
                failures.append(error)
        return list(shots.values()), failures

    def draft(self, submissions: Sequence[Submission]) -> list[Story]:
        """Several stories at once, which is quicker than one by one."""
        drafts = self.prepare(submissions)
        written, models = self.compose(drafts), self.stages.names()
        stories = [
            draft.story(written, one.notes, models, self.settings.outlet)
            for draft, one in zip(drafts, submissions, strict=True)
        ]
        for story in stories:
            story.to_confirm[:0] = self.stages.cautions()
            if (language := self.settings.lang) and language != ENGLISH:
                story.translations[language] = self.translate(story, language)
        return stories

    def translate(self, story: Story, language: str) -> Translation:
        return self.stages.translator.story(story, language)

    def compose(self, drafts: Sequence[Draft]) -> Written:
        """The headlines and paragraphs that pass the check."""
        headliner, writer = self.stages.headliner, self.stages.writer
        assignments = [assignment for draft in drafts for assignment in draft.assignments]
        if not isinstance(writer, ArticleWriter):
            return write_checked(assignments, headliner, writer)
        headlines = write_checked((one for one in assignments if one.task == "headline"), headliner, writer)
        articles = writer.briefed([draft.brief(headlines) for draft in drafts])
        return headlines | write_checked((one for one in assignments if one.task != "headline"), headliner, articles)

    def prepare(self, submissions: Sequence[Submission]) -> list[Draft]:
        """Everything before the writer: the notes read, the photos looked at, the facts put in order."""
        for one in submissions:
            require_limit(one.notes or "")
        self.stages.load()
        notes = [(one, read_notes(one.notes, partial(in_english, from_kreol=self._from_kreol))) for one in submissions]
        sightings = iter(self._look([(shot, "\n".join(read.public)) for one, read in notes for shot in one.shots]))
        return [Draft([next(sightings) for _ in one.shots], read, one.today) for one, read in notes]

    def _from_kreol(self, note: str) -> Translated:
        return self.stages.kreol.texts([note], ENGLISH)[0]

    def _look(self, shots: Sequence[tuple[Shot, str]]) -> list[Sighting]:
        """What each shot shows, given its story's public notes. A blank frame reaches no model."""
        visible = [at for at, (shot, _) in enumerate(shots) if not is_blank(shot.picture.pixels)]
        seen = self.stages.look([shots[at][0].picture for at in visible], [shots[at][1] for at in visible])
        found = dict(zip(visible, seen, strict=True))
        sightings = []
        for at, (shot, _) in enumerate(shots):
            scene, description = found.get(at, (None, None))
            warnings = [one for one in shot.photo.warnings if one != NOTHING_TO_SEE]
            warnings = warnings if description else [NOTHING_TO_SEE, *warnings]
            sightings.append(Sighting(shot.photo.model_copy(update={"warnings": warnings}), scene, description))
        return sightings
