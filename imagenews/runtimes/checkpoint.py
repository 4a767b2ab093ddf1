"""A model's weights as arrays, with a LoRA adapter's changes, read without torch."""

import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.numpy import load_file

Array = NDArray[np.float32]


class Lora:
    """peft would import torch and bitsandbytes, which is slow and calls the hub."""

    def __init__(self, folder: Path) -> None:
        self._config = json.loads((folder / "adapter_config.json").read_bytes())
        saved = load_file(folder / "adapter_model.safetensors")
        self._matrices = {name.removeprefix("base_model.model."): matrix for name, matrix in saved.items()}
        self.names = [name.replace(".lora_A", "") for name in self._matrices if name.endswith(".lora_A.weight")]

    def change(self, name: str) -> Array:
        """What to add to the weight of this name."""
        up, down = (self._matrices[name.replace(".weight", f".lora_{part}.weight")].astype(np.float32) for part in "BA")
        change: Array = up @ down * (self._config["lora_alpha"] / self._config["r"])
        return change.T if self._config["fan_in_fan_out"] else change


class Checkpoint:
    """A SmolVLM's text tower goes by the names of a plain Llama."""

    def __init__(self, folder: Path, adapter: Path | None = None) -> None:
        import ml_dtypes  # noqa: F401  (It gives numpy the bfloat16 of most weights, and takes half a second.)

        self._places: dict[str, tuple[Path, str]] = {}
        for path in folder.glob("model*.safetensors"):
            with safe_open(path, "np") as file:
                self._places |= {name.replace("model.text_model.", "model."): (path, name) for name in file.keys()}  # noqa: SIM118
        self._lora = Lora(adapter) if adapter else None
        if self._lora and (strangers := set(self._lora.names) - set(self._places)):
            raise ValueError(f"the adapter changes {min(strangers)}, which its base does not have")

    def __contains__(self, name: str) -> bool:
        return name in self._places

    def __getitem__(self, name: str) -> Array:
        path, stored_as = self._places[name]
        with safe_open(path, "np") as file:  # Opened each time, or the whole file would stay in memory.
            weight: Array = file.get_tensor(stored_as).astype(np.float32)
        return weight + self._lora.change(name) if self._lora and name in self._lora.names else weight
