"""What a worker does with a job: here, in a process of its own, or on a Ray node. It never sees the archive."""

import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from imagenews.newsroom.grouping import by_scene
from imagenews.pipeline import Pipeline, Shot, Submission
from imagenews.story import Story, StoryPhoto
from imagenews.vision.picture import Picture
from imagenews.writing.notes import joined_notes


@dataclass
class Order:
    story_id: str
    photos: list[StoryPhoto]
    pictures: Sequence[Path | bytes]
    notes: str | None
    photo_notes: list[str] | None = None
    """Given if the photos may turn out to be several stories."""


Drafted = dict[str, list[Story]]
"""The stories made from each order. The first has the order's first photo."""


class Drafter:
    def __init__(self, make_pipeline: Callable[[], Pipeline]) -> None:
        self._pipeline = make_pipeline()

    def load(self) -> None:
        self._pipeline.stages.load()

    def draft(self, orders: Sequence[Order]) -> Drafted:
        parts = [(order.story_id, submission) for order in orders for submission in self._submissions(order)]
        drafted: Drafted = {order.story_id: [] for order in orders}
        for (story_id, _), story in zip(parts, self._pipeline.draft([one for _, one in parts]), strict=True):
            drafted[story_id].append(story)
        return drafted

    def _submissions(self, order: Order) -> list[Submission]:
        files = (io.BytesIO(one) if isinstance(one, bytes) else one for one in order.pictures)
        pictures = [Picture(Image.open(file).convert("RGB")) for file in files]
        shots = [Shot(*pair) for pair in zip(order.photos, pictures, strict=True)]
        if notes := order.photo_notes:
            parts = by_scene(self._pipeline.stages.glance(pictures, [""] * len(pictures)))
            if len(parts) > 1:
                return [
                    Submission([shots[at] for at in part], joined_notes([notes[at] for at in part])) for part in parts
                ]
        return [Submission(shots, order.notes)]
