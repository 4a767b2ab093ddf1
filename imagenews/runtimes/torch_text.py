"""A causal language model, with or without a LoRA adapter, on torch."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file

from imagenews.runtimes import Decoding
from imagenews.runtimes.torch_device import batches, continue_text, device, load_causal_model, load_tokenizer, loading

BATCH = 32


class TorchTextModel:
    def __init__(self, base: str, adapter: Path | None) -> None:
        with loading(base) as folder:
            self._tokenizer = load_tokenizer(folder)
            model = load_causal_model(folder)
            if adapter:
                _merge(model, adapter)
        self._model = model.to(device()).eval()

    def generate(self, prompts: Sequence[str], decoding: Decoding) -> list[str]:
        texts: dict[int, str] = {}
        for batch in batches([len(prompt) for prompt in prompts], BATCH):
            # A control token typed in the notes is read as plain text.
            inputs = self._tokenizer(
                [prompts[index] for index in batch], padding=True, split_special_tokens=True, return_tensors="pt"
            ).to(device())
            embeddings = self._model.get_input_embeddings()(inputs.input_ids)
            written = continue_text(self._model, self._tokenizer, embeddings, inputs.attention_mask, decoding)
            texts.update(zip(batch, written, strict=True))
        return [texts[index] for index in range(len(prompts))]


@torch.no_grad()
def _merge(model: Any, adapter: Path) -> None:
    """Add a LoRA adapter to the weights. peft would import bitsandbytes, which is slow and calls the hub."""
    config = json.loads((adapter / "adapter_config.json").read_text(encoding="utf-8"))
    matrices = load_file(adapter / "adapter_model.safetensors")
    for name in (name for name in matrices if name.endswith(".lora_A.weight")):
        weight = model.get_parameter(name.removeprefix("base_model.model.").replace(".lora_A", ""))
        change = matrices[name.replace("lora_A", "lora_B")].float() @ matrices[name].float()
        weight += (change.T if config["fan_in_fan_out"] else change) * config["lora_alpha"] / config["r"]
