"""The paper's captioner: VGG16 and an LSTM."""

from collections.abc import Sequence
from pathlib import Path

from imagenews.kinds import Kind
from imagenews.runtimes.torch_lstm import load_network
from imagenews.vision.caption_network import CaptionNetwork
from imagenews.vision.description import as_phrase, visible_part
from imagenews.vision.picture import Picture
from imagenews.vision.vgg16 import Vgg16


class LstmCaptioner:
    caution: str | None = (
        "The LSTM captioner knows few subjects, and often describes what is not there. Compare it with the photo."
    )

    def __init__(self, name: str, folder: Path) -> None:
        self.name = name
        self._decoder = load_network(CaptionNetwork, folder)
        self._encoder = Vgg16()

    def describe(self, pictures: Sequence[Picture], scenes: Sequence[Kind | None]) -> list[str | None]:
        captions = self._decoder.captions(self._encoder([one.pixels for one in pictures])) if pictures else []
        return [visible_part(f"{as_phrase(caption)}.") for caption in captions]
