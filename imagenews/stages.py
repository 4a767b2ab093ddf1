"""The models that the settings choose for each stage. Each loads when first used; assign to one to replace it."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from imagenews.errors import UsageError
from imagenews.kinds import Kind, read_kinds
from imagenews.runtimes import VisionModel
from imagenews.runtimes.cache import model_config, shipped_weights
from imagenews.runtimes.choice import vision_model
from imagenews.settings import LSTM_CAPTIONER, VISION_MODEL, Settings
from imagenews.translation.models import translation_model
from imagenews.translation.translator import Translator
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
        return vision_model(VISION_MODEL, self._settings.runtime)

    @cached_property
    def scenes(self) -> SceneFinder | None:
        if self._settings.preset == "paper" and not self._settings.scenes:
            return None
        return ConfirmedScenes(self.vision, Proposer(self._settings.scenes or shipped_weights("scenes")), self.kinds)

    @cached_property
    def captioner(self) -> Captioner:
        choice = self._settings.captioner
        if choice == LSTM_CAPTIONER or (Path(choice).is_dir() and "model_type" not in model_config(choice)):
            from imagenews.vision.lstm_captioner import LstmCaptioner

            return LstmCaptioner(*_trained(choice, LSTM_CAPTIONER, "captioner"))
        return VisionCaptioner(self.vision if choice == VISION_MODEL else vision_model(choice, self._settings.runtime))

    @cached_property
    def writer(self) -> Writer:
        return load_writer(self._settings.writer, self._settings.runtime)

    @cached_property
    def headliner(self) -> Writer:
        choice = self._settings.headliner
        if choice == "writer":
            return self.writer
        if choice != "lstm" and not Path(choice).is_dir():
            raise UsageError(f"--headliner takes lstm, writer or a folder from `train headliner`, not {choice}.")
        from imagenews.headlines.rewriter import LstmHeadliner

        return LstmHeadliner(*_trained(choice, "lstm", "headliner"))

    @cached_property
    def translator(self) -> Translator:
        return Translator(translation_model(self._settings.translator), self._settings.glossary)

    @cached_property
    def kreol(self) -> Translator:
        """Ours, which reads the notes that are typed in Kreol."""
        return Translator(translation_model(None)) if self._settings.translator else self.translator

    def glance(self, pictures: Sequence[Picture], notes: Sequence[str]) -> list[Kind | None]:
        """Each picture's scene, as far as it can be told without a description."""
        return self.scenes.find(pictures, notes) if self.scenes else [None for _ in pictures]

    def look(self, pictures: Sequence[Picture], notes: Sequence[str]) -> list[tuple[Kind | None, str | None]]:
        """Each picture's scene and description."""
        scenes = self.glance(pictures, notes)
        seen = zip(self.captioner.describe(pictures, scenes), notes, strict=True)
        descriptions = [text and as_the_notes_say(text, noted) for text, noted in seen]
        if self.scenes:
            scenes = self.scenes.reconsider(pictures, scenes, [text or "" for text in descriptions], notes)
        return list(zip(scenes, descriptions, strict=True))

    def load(self) -> None:
        """Start on every model, so that they load side by side and a wrong name fails before any work."""
        if self._settings.lang:
            self.translator.require(self._settings.lang)
        self.names()

    def names(self) -> dict[str, str]:
        """The writer is asked for first, since it is the largest download and the likeliest to be missing."""
        stages = {stage: getattr(self, stage) for stage in ("writer", "headliner", "captioner", "scenes")}
        return {stage: model.name for stage, model in reversed(stages.items()) if model}

    def cautions(self) -> list[str]:
        return [self.captioner.caution] if self.captioner.caution else []


def _trained(choice: str, kind: str, shipped: str) -> tuple[str, Path]:
    """The name and the folder of our own weights, or of a newsroom's."""
    if choice == kind:
        return kind, shipped_weights(shipped)
    return f"{kind} ({Path(choice).resolve().name})", Path(choice)
