"""A causal language model, with or without a LoRA adapter, on torch."""

from collections.abc import Sequence
from pathlib import Path

import torch

from imagenews.runtimes import Decoding
from imagenews.runtimes.checkpoint import Lora
from imagenews.runtimes.torch_device import (
    batches,
    continue_text,
    device,
    load_causal_model,
    load_tokenizer,
    loading_transformer,
)

BATCH = 32


class TorchTextModel:
    def __init__(self, base: str, adapter: Path | None) -> None:
        self.name = base
        with loading_transformer(base) as folder:
            self._tokenizer = load_tokenizer(folder)
            model = load_causal_model(folder)
            if adapter:
                lora = Lora(adapter)
                for name in lora.names:
                    model.get_parameter(name).data += torch.from_numpy(lora.change(name))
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
