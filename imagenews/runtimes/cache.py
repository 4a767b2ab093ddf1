"""Where model files are: shipped with the package, in a folder, or downloaded once from the hub."""

import errno
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from safetensors import SafetensorError

from imagenews.errors import ImagenewsError
from imagenews.progress import console

# The hub library reads this as it is imported.
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"

MODEL_FILES = ["*.json", "*.txt", "*.jinja", "*.model", "*.spm", "model*.safetensors"]
OLDER_WEIGHTS = "pytorch_model*.bin"  # Most translators have only these.


def shipped_weights(name: str) -> Path:
    return Path(str(files("imagenews.weights") / name))


def kept_folder(name: str) -> Path:
    """A folder for what we compute from the models, beside their downloads."""
    from huggingface_hub.constants import HF_ASSETS_CACHE

    return Path(HF_ASSETS_CACHE, "imagenews", name)


def model_config(name: str) -> dict[str, Any]:
    with loading(name) as folder:
        return dict(json.loads((folder / "config.json").read_bytes()))


@contextmanager
def loading(name: str) -> Iterator[Path]:
    """Give a model's folder, and turn a failure to load from it into one line."""
    folder = model_folder(name)
    try:
        yield folder
    except (OSError, ValueError, KeyError, SafetensorError) as error:
        if getattr(error, "errno", None) in (errno.ENOSPC, errno.EACCES, errno.EROFS):
            raise
        cause = str(error).strip().partition("\n")[0][:160]
        remedy = "Check the folder" if Path(name).is_dir() else f"Delete {folder.parents[1]} to download it again"
        raise ImagenewsError(f"The model {name} could not be loaded ({cause}). {remedy}, or choose another.") from error


def model_folder(name: str) -> Path:
    """The folder of a model. The network is used only if its files are not here yet."""
    if Path(name).is_dir():
        return Path(name)
    return _downloaded(name)


@cache
def _downloaded(name: str) -> Path:
    from huggingface_hub import snapshot_download

    with suppress(OSError, ValueError):
        if _has_weights(folder := Path(snapshot_download(name, allow_patterns=MODEL_FILES, local_files_only=True))):
            return folder
    if console.is_terminal:  # The hub's progress bars do not say what they are for.
        console.print(f"Downloading {name}, once.")
    try:
        folder = Path(snapshot_download(name, allow_patterns=MODEL_FILES))
        return folder if _has_weights(folder) else Path(snapshot_download(name, allow_patterns=OLDER_WEIGHTS))
    except Exception as error:  # The hub's errors share no base class: they come from HTTP, the disk and the name.
        cause = str(error).strip().partition("\n")[0].removeprefix("Got: ")[:160] or type(error).__name__
        raise ImagenewsError(
            f"The model {name} could not be downloaded ({cause}). Check its name and your connection to "
            "huggingface.co, or choose another with --captioner, --translator or --writer (ours is `default`)."
        ) from error


def _has_weights(folder: Path) -> bool:
    return any(folder.glob("*.safetensors")) or any(folder.glob(OLDER_WEIGHTS))
