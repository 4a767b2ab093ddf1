"""Put a story together from its facts and the sentences that passed the check."""

import re
from collections.abc import Mapping, Sequence
from datetime import date

from imagenews.story import Author, Fact, Paragraph, Story, StoryPhoto
from imagenews.writing import style
from imagenews.writing.article import Brief
from imagenews.writing.assignment import Assignment
from imagenews.writing.caption import ap_caption
from imagenews.writing.facts import Sighting, gather_facts
from imagenews.writing.notes import Notes
from imagenews.writing.plain import nothing_to_see, plain_headline, plain_text
from imagenews.writing.plan import plan
from imagenews.writing.rewrite import Checked
from imagenews.writing.to_confirm import to_confirm

Written = Mapping[Assignment, Checked]
KREOL_NOTES = "imagenews translator"
NO_DESCRIPTION = "No description: the picture is blank or unclear"


class Draft:
    def __init__(self, sightings: Sequence[Sighting], notes: Notes, today: date | None = None) -> None:
        # The lead photo is the first with a scene, or else the first with something to see.
        lead = min(sightings, key=lambda sighting: (not sighting.scene, not sighting.description))
        self._sightings = [lead, *(sighting for sighting in sightings if sighting is not lead)]
        self._notes = notes
        self._facts = gather_facts(self._sightings, notes.public, today)
        self._plan = plan(self._facts)

    @property
    def assignments(self) -> list[Assignment]:
        return [one for one in (self._plan.headline, *self._plan.body) if one]

    def brief(self, written: Written) -> Brief:
        place = self._facts.place
        return Brief(self._headline(written)[0], place.text if place else None, tuple(self._plan.body))

    def story(self, written: Written, typed_notes: str | None, models: dict[str, str], outlet: str | None) -> Story:
        photos = [_captioned(sighting, outlet) for sighting in self._sightings]
        headline, headline_by = self._headline(written)
        body, kind = self._body(written), self._facts.kind
        story = Story(
            headline=headline,
            headline_by=headline_by,
            scene=kind.name if kind else None,
            topic=kind.topic if kind else None,
            notes=typed_notes.encode(errors="replace").decode() if typed_notes else None,
            facts=self._facts.all,
            body=body,
            photos=photos,
            to_confirm=to_confirm(self._sightings, self._notes, body),
            models=models | ({"notes": KREOL_NOTES} if self._notes.translated else {}),
        )
        story.settle()
        return story

    def _headline(self, written: Written) -> tuple[str, Author]:
        assignment, facts = self._plan.headline, self._facts
        if assignment and assignment in written:
            return written[assignment].text, "model"
        where = f" {self._plan.where.text}" if self._plan.where else ""
        plain = plain_headline(assignment) if assignment and assignment.fact is not facts.scene else None
        if not plain and facts.scene:
            plain = facts.scene_headline + where
        if plain:
            return style.polished(plain, headline=True), "fallback"
        neutral = "Photograph" if assignment else "Blank or unclear photograph"
        return f"{neutral} taken{where}" if where else neutral, "fallback"

    def _body(self, written: Written) -> list[Paragraph]:
        body: list[Paragraph] = []
        if not self._plan.headline:
            known = [fact for fact in (self._facts.photos[0].place, self._facts.photos[0].taken) if fact]
            body.append(_paragraph(nothing_to_see("".join(f" {fact.text}" for fact in known)), known, "fallback"))
        times_told: set[str] = set()
        for one in self._plan.body:
            if one in written:
                paragraph = _paragraph(written[one].text, written[one].facts, "model")
            else:
                text = style.polished(plain_text(one), headline=False)
                used = [one.fact, *(phrase for phrase in (one.where, one.when) if phrase and phrase.text in text)]
                paragraph = _paragraph(text, used, "fallback")
            if one.task == "photo":
                paragraph.text = self._unrepeated(paragraph.text, one, body, times_told)
            body.append(paragraph)
        return body

    def _unrepeated(self, text: str, photo: Assignment, earlier: list[Paragraph], times_told: set[str]) -> str:
        """A photo's paragraph without the day or time that the story has already given."""
        if any({"caption", "metadata"} & set(paragraph.sources) for paragraph in earlier):
            text = re.sub(r"^A photograph", "Another photograph", text)
        if not photo.when:
            return text
        day = self._facts.day.text if self._facts.day else ""
        day_told = any("time" in paragraph.sources and day in paragraph.text for paragraph in earlier)
        said = photo.when.text if photo.when.text in times_told else day if day_told else None
        times_told.add(photo.when.text)
        if said and photo.when.text.endswith(said):
            text = re.sub(rf" {re.escape(said)},?(?= \w)", "", text, count=1)
        return re.sub(r" taken(?= shows| carries)", "", text, count=1)


def _paragraph(text: str, facts: Sequence[Fact], author: Author) -> Paragraph:
    sources = list(dict.fromkeys(fact.source for fact in facts))
    return Paragraph(text=text, facts=[fact.id for fact in facts], sources=sources, written_by=author)


def _captioned(sighting: Sighting, outlet: str | None) -> StoryPhoto:
    photo = sighting.photo.model_copy()
    photo.scene = sighting.scene.name if sighting.scene else None
    photo.alt_text = style.as_sentence(sighting.description or NO_DESCRIPTION)
    if not photo.caption:
        photo.caption = ap_caption(sighting.description or "a blank or unclear frame", photo, outlet)
    return photo
