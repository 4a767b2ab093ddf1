"""A photo's pixels, with what the models have made of them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from PIL.Image import Image

from imagenews.runtimes import Encoding, VisionModel


@dataclass
class Picture:
    pixels: Image
    encodings: dict[str, Encoding] = field(default_factory=dict)


def encoded(model: VisionModel, pictures: Sequence[Picture]) -> list[Encoding]:
    """Encoding is the costly step, so a picture goes through a model once, however many questions follow."""
    new = [picture for picture in pictures if model.name not in picture.encodings]
    for picture, encoding in zip(new, model.encode([picture.pixels for picture in new]), strict=True):
        picture.encodings[model.name] = encoding
    return [picture.encodings[model.name] for picture in pictures]
