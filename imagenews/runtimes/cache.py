"""Where model files are: shipped with the package, in a folder, or downloaded once from the hub."""

import os
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

from imagenews.errors import ImagenewsError

# The hub library reads this as it is imported.
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"

MODEL_FILES = ["*.json", "*.txt", "*.jinja", "*.model", "model*.safetensors"]


def shipped_weights(name: str) -> Path:
    return Path(str(files("imagenews.weights") / name))


def model_folder(name: str) -> Path:
    """The folder of a model. The network is used only if its files are not here yet."""
    if Path(name).is_dir():
        return Path(name)
    from huggingface_hub import snapshot_download

    with suppress(OSError, ValueError):
        folder = Path(snapshot_download(name, allow_patterns=MODEL_FILES, local_files_only=True))
        if any(folder.glob("*.safetensors")):
            return folder
    try:
        return Path(snapshot_download(name, allow_patterns=MODEL_FILES))
    except Exception as error:  # The hub's errors share no base class: they come from HTTP, the disk and the name.
        cause = str(error).strip().partition("\n")[0].removeprefix("Got: ")[:160] or type(error).__name__
        raise ImagenewsError(
            f"The model {name} could not be downloaded ({cause}). Check its name and your connection to "
            "huggingface.co, or name a model folder with --captioner or --writer."
        ) from error
