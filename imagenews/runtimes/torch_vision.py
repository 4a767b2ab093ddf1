"""A model of the SmolVLM family on torch, given each photo as one tile."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from PIL.Image import Image

from imagenews.runtimes import Decoding, Encoding, Question, tile
from imagenews.runtimes.torch_device import continue_text, device, dtype, load_tokenizer, loading_transformer

BATCH = 16


class TorchVisionModel:
    def __init__(self, name: str) -> None:
        self.name = name
        with loading_transformer(name) as folder:
            from transformers import AutoModelForImageTextToText

            self._tokenizer = load_tokenizer(folder)
            model: Any = AutoModelForImageTextToText.from_pretrained(folder, dtype=dtype())
        self._model = model.to(device()).eval()

    @torch.inference_mode()
    def encode(self, images: Sequence[Image]) -> list[Encoding]:
        side = self._model.config.vision_config.image_size
        encodings = []
        for image in images:
            pixels = (torch.from_numpy(tile(image, side)).permute(2, 0, 1)[None] / 127.5 - 1).to(device(), dtype())
            patches = self._model.model.vision_model(pixel_values=pixels).last_hidden_state
            encodings.append(self._model.model.connector(patches)[0].float().cpu().numpy())
        return encodings

    @torch.inference_mode()
    def score(self, questions: Sequence[Question], choices: Sequence[str]) -> NDArray[np.float32]:
        tokens = [self._tokenizer.encode(f" {choice}", add_special_tokens=False)[0] for choice in choices]
        rows = [np.empty((0, len(choices)), np.float32)]
        for embeddings, mask in self._embed(questions):
            states = self._model.model.text_model(inputs_embeds=embeddings, attention_mask=mask).last_hidden_state
            rows.append((states[:, -1].float() @ self._model.lm_head.weight[tokens].float().T).cpu().numpy())
        return np.concatenate(rows)

    @torch.inference_mode()
    def generate(self, questions: Sequence[Question], decoding: Decoding) -> list[str]:
        answers = (continue_text(self._model, self._tokenizer, *batch, decoding) for batch in self._embed(questions))
        return list(chain.from_iterable(answers))

    def _embed(self, questions: Sequence[Question]) -> list[tuple[torch.Tensor, torch.Tensor]]:
        """Each batch's embeddings and attention mask, with the encodings in the image tokens' places."""
        embedded = []
        for start in range(0, len(questions), BATCH):
            batch = questions[start : start + BATCH]
            prompts = [ask.prompt for ask in batch]
            inputs = self._tokenizer(prompts, padding=True, add_special_tokens=False, return_tensors="pt").to(device())
            embeddings = self._model.get_input_embeddings()(inputs.input_ids)
            images = torch.from_numpy(np.concatenate([ask.image for ask in batch]))
            embeddings[inputs.input_ids == self._model.config.image_token_id] = images.to(embeddings)
            embedded.append((embeddings, inputs.attention_mask))
        return embedded
