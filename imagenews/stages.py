"""The models that the settings choose for each stage. Each loads when first used; assign to one to replace it."""

from collections.abc import Sequence
from functools import cached_property

from imagenews.kinds import Kind, read_kinds
from imagenews.runtimes import VisionModel, vision_model
from imagenews.runtimes.cache import shipped_weights
from imagenews.settings import VISION_MODEL, Settings
from imagenews.vision.captioner import Captioner, VisionCaptioner
from imagenews.vision.description import as_the_notes_say
from imagenews.vision.picture import Picture
from imagenews.vision.scenes import ConfirmedScenes, Proposer, SceneFinder
from imagenews.writing.writer import Writer, load_writer


class Stages:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.kinds = read_kinds(settings.kinds)

    @cached_property
    def vision(self) -> VisionModel:
        return vision_model(VISION_MODEL)

    @cached_property
    def scenes(self) -> SceneFinder:
        return ConfirmedScenes(self.vision, Proposer(self._settings.scenes or shipped_weights("scenes")), self.kinds)

    @cached_property
    def captioner(self) -> Captioner:
        name = self._settings.captioner
        return VisionCaptioner(self.vision if name == VISION_MODEL else vision_model(name))

    @cached_property
    def writer(self) -> Writer:
        return load_writer(self._settings.writer)

    @cached_property
    def headliner(self) -> Writer:
        return self.writer

    def look(self, pictures: Sequence[Picture], notes: Sequence[str]) -> list[tuple[Kind | None, str | None]]:
        """Each picture's scene and description."""
        captioner = self.captioner  # Loaded first, so that a wrong name fails before any work.
        scenes = self.scenes.find(pictures, notes)
        seen = zip(captioner.describe(pictures, scenes), notes, strict=True)
        descriptions = [text and as_the_notes_say(text, noted) for text, noted in seen]
        scenes = self.scenes.reconsider(pictures, scenes, [text or "" for text in descriptions], notes)
        return list(zip(scenes, descriptions, strict=True))

    def names(self) -> dict[str, str]:
        return {stage: getattr(self, stage).name for stage in ("scenes", "captioner", "headliner", "writer")}
