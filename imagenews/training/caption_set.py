"""Pictures with their captions, and their VGG16 features, which are computed once and kept."""

import io
import tarfile
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Literal

import torch
from PIL import Image
from pydantic import AliasChoices, BaseModel, BeforeValidator, Field
from safetensors.torch import load_file, save_file

from imagenews.atomic import replacing
from imagenews.errors import PhotoError
from imagenews.photos.pixels import read_pixels
from imagenews.progress import Report
from imagenews.runtimes.cache import kept_folder
from imagenews.training.rows import Text, numbered_rows, refuse
from imagenews.vision.vgg16 import Features, Vgg16

CHUNK, BATCH = 250, 10  # pictures


class Captioned(BaseModel):
    file: str
    captions: Annotated[list[Text], BeforeValidator(lambda one: [one] if isinstance(one, str) else one)] = Field(
        min_length=1, validation_alias=AliasChoices("captions", "caption")
    )
    split: Literal["train", "dev", "test"] = "train"


class CaptionedPicture(Captioned):
    source: Path | bytes
    """A file, or a member of a tar archive."""
    where: str


def read_captioned(path: Path, folder: Path | None = None) -> list[CaptionedPicture]:
    """The pictures are in `folder` or beside the file, loose or in tar archives. Rows on one picture are joined."""
    folder = folder or path.parent
    packed = {name: data for archive in folder.glob("*.tar") for name, data in _members(archive).items()}
    pictures: dict[str, CaptionedPicture] = {}
    problems = []
    for line, row in numbered_rows(path, Captioned):
        where, file = f"{path}, line {line}", folder / row.file.replace("\\", "/")
        if row.file in pictures:
            pictures[row.file].captions += row.captions
        elif row.file in packed or file.is_file():
            pictures[row.file] = CaptionedPicture(**dict(row), source=packed.get(row.file, file), where=where)
        else:
            problems.append(f"{where}: {row.file} is not in {folder}.")
    refuse(problems)
    return list(pictures.values())


def pixels_of(picture: CaptionedPicture) -> Image.Image:
    if isinstance(picture.source, bytes):
        return Image.open(io.BytesIO(picture.source)).convert("RGB")
    try:
        return read_pixels(picture.source)
    except PhotoError as error:
        raise PhotoError(f"{picture.where}: {error}") from None


def features_of(pictures: Sequence[CaptionedPicture], report: Report) -> Features:
    network, chunks = cache(Vgg16), []
    for start in range(0, len(pictures), CHUNK):
        chunk, digest = pictures[start : start + CHUNK], sha256()
        for picture in chunk:
            digest.update(picture.source if isinstance(picture.source, bytes) else picture.source.read_bytes())
        path = kept_folder("vgg16") / f"{digest.hexdigest()[:24]}.safetensors"
        if not path.exists():
            parts = [network()(list(map(pixels_of, chunk[at : at + BATCH]))) for at in range(0, len(chunk), BATCH)]
            with replacing(path) as part:
                save_file({name: tensor.bfloat16().cpu() for name, tensor in _joined(parts)._asdict().items()}, part)
        chunks.append(Features(**load_file(path)))
        report(start + len(chunk), len(pictures))
    return _joined(chunks)


def _joined(parts: Sequence[Features]) -> Features:
    return Features(*map(torch.cat, zip(*parts, strict=True)))


def _members(path: Path) -> dict[str, bytes]:
    with tarfile.open(path) as archive:
        return {member.name: file.read() for member in archive if (file := archive.extractfile(member))}
