"""Caption a labelled folder's training photos with the default captioner, so that the LSTM one can learn from them.

python tools/describe_photos.py PHOTOS > captions.jsonl
"""

import json
import sys
from pathlib import Path

from imagenews import Settings
from imagenews.photos.pixels import read_pixels
from imagenews.stages import Stages
from imagenews.training.rows import read_rows
from imagenews.training.scene_photos import Labelled
from imagenews.vision.picture import Picture

BATCH = 16


def main(folder: Path) -> None:
    stages = Stages(Settings())
    files = [folder / row.file for row in read_rows(folder / "labels.jsonl", Labelled) if row.split == "train"]
    for start in range(0, len(files), BATCH):
        batch = files[start : start + BATCH]
        seen = stages.look([Picture(read_pixels(file)) for file in batch], [""] * len(batch))
        for file, (_, description) in zip(batch, seen, strict=True):
            if description:
                print(json.dumps({"file": str(file), "captions": [description]}), flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
