"""Labelled photos for training and measuring the scenes."""

import io
import re
import tarfile
from collections.abc import Iterator
from pathlib import Path

from PIL import Image
from pydantic import BaseModel

from imagenews.photos.finding import photos_in
from imagenews.photos.pixels import read_pixels
from imagenews.training.caption_set import Captioned
from imagenews.training.rows import read_rows

ORDINARY = "ordinary"
# A Flickr8k photo counts as uneventful if none of its five captions has one of these.
EVENTFUL = re.compile(
    r"\b(soccer|football|basketball|baseball|hockey|tennis|rugby|cricket|volleyball|softball|lacrosse|rac(e|es|ing|ers?)"
    r"|players?|match|game|team|compet\w+|wrestl\w+|box(er|ing)\w*|parade|protest\w*|signs?|crowd\w*|band|stage|concert"
    r"|perform\w*|festival|fire|flames?|market|construction|athletes?|marathon|rodeo|costumes?|audience|spectators|referee"
    r"|uniforms?|jerseys?|martial|karate|gymnast\w*|cheerlead\w+|danc\w+|trash|garbage|crash\w*|flood\w*|rally|meeting"
    r"|surf\w*|ski\w*|snowboard\w*|skat\w+|motocross|motorcycl\w+|bik(e|er|ing)\w*|cyclist\w*|climb\w*|kayak\w*|golf\w*)\b",
    re.IGNORECASE,
)


class Labelled(BaseModel):
    file: str
    label: str
    split: str = "train"


def labelled_photos(folder: Path, split: str) -> Iterator[tuple[str, Image.Image]]:
    """Each photo's label and pixels, from a folder with a labels.jsonl. Every ordinary_* label is one class."""
    for row in read_rows(folder / "labels.jsonl", Labelled):
        if row.split == split:
            yield ORDINARY if row.label.startswith(ORDINARY) else row.label, read_pixels(folder / row.file)


def ordinary_photos(folder: Path) -> Iterator[tuple[str, Image.Image]]:
    return ((ORDINARY, read_pixels(path)) for path in photos_in(folder, skip=lambda _: False))


def uneventful_photos(flickr8k: Path, split: str, count: int) -> Iterator[tuple[str, Image.Image]]:
    """The first uneventful photos of Flickr8k's dev or test split."""
    rows = [row for row in read_rows(flickr8k / "captions.jsonl", Captioned) if row.split == split]
    with tarfile.open(flickr8k / f"{split}.tar") as archive:
        for row in [row for row in rows if not EVENTFUL.search(" ".join(row.captions))][:count]:
            if member := archive.extractfile(row.file):
                yield ORDINARY, Image.open(io.BytesIO(member.read())).convert("RGB")
