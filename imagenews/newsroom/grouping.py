"""Which photos are one story. Place and time propose, and the scenes have the last word."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from imagenews.kinds import Kind
from imagenews.pipeline import MOST_PHOTOS
from imagenews.places.towns import distance_km
from imagenews.story import Story, StoryPhoto
from imagenews.writing.notes import within_limit

NEAR_KM, PAUSE = 0.3, timedelta(minutes=30)


@dataclass
class Group:
    new: list[StoryPhoto] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    story: Story | None = None
    """An earlier one that the new photos join."""

    @property
    def photos(self) -> list[StoryPhoto]:
        return [*(self.story.photos if self.story else []), *self.new]

    def takes(self, photo: StoryPhoto, notes: str) -> bool:
        first, moment = self.photos[0], instant(photo)
        if not moment or not instant(first) or len(self.photos) >= MOST_PHOTOS:
            return False
        return (
            any(abs(moment - other) <= PAUSE for other in map(instant, self.photos) if other)
            and float(distance_km(first.lat or 0, first.lon or 0, photo.lat or 0, photo.lon or 0)) <= NEAR_KM
            and (notes in self.notes or within_limit("\n\n".join([*self.notes, notes])))
        )


def instant(photo: StoryPhoto) -> datetime | None:
    """None for a photo that may not be grouped: a guess at its place or time could join two events."""
    known = photo.lat is not None and isinstance(photo.taken_at, datetime) and photo.taken_at.tzinfo
    return photo.taken_at if known and isinstance(photo.taken_at, datetime) else None


def by_place_and_time(photos: Sequence[tuple[StoryPhoto, str]], earlier: Sequence[Story]) -> list[Group]:
    """Each photo comes with its notes."""
    groups = [Group([photo], [notes]) for photo, notes in photos if not instant(photo)]
    timed = [(moment, at) for at, (photo, _) in enumerate(photos) if (moment := instant(photo))]
    coming = [Group(notes=[story.notes or ""], story=story) for story in earlier if all(map(instant, story.photos))]
    coming.sort(key=lambda group: min(_moments(group)), reverse=True)
    current: list[Group] = []
    for moment, at in sorted(timed):
        while coming and min(_moments(coming[-1])) - PAUSE <= moment:
            current.append(coming.pop())
        current = [group for group in current if max(_moments(group)) + PAUSE >= moment]
        photo, notes = photos[at]
        if not (group := next((group for group in current if group.takes(photo, notes)), None)):
            current.append(group := Group())
        groups += [] if group.new else [group]
        group.new.append(photo)
        group.notes += [] if notes in group.notes else [notes]
    return groups


def _moments(group: Group) -> list[datetime]:
    return [moment for moment in map(instant, group.photos) if moment]


def by_scene(scenes: Sequence[Kind | None]) -> list[list[int]]:
    """The indexes of each story's photos, the first photo's story first. Uneventful ones go with the first scene."""
    families = [(scene.refines or scene.name) if scene else None for scene in scenes]
    first = next(filter(None, families), None)
    parts: dict[str | None, list[int]] = {}
    for at, family in enumerate(families):
        parts.setdefault(family or first, []).append(at)
    return list(parts.values())
