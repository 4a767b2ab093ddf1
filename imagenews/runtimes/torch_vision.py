"""A model of the SmolVLM family on torch, given each photo as one tile."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from PIL.Image import Image, Resampling
from torchvision.transforms.v2.functional import normalize, pil_to_tensor, to_dtype

from imagenews.errors import UsageError
from imagenews.runtimes import Decoding, Encoding, Question
from imagenews.runtimes.torch_device import SMOLVLM_TYPES, continue_text, device, dtype, load_tokenizer, loading

BATCH = 16
PROMPT = (
    "<|im_start|>User:<fake_token_around_image><global-img>{image}<fake_token_around_image>"
    "{question}<end_of_utterance>\nAssistant:{answer}"
)


class TorchVisionModel:
    def __init__(self, name: str) -> None:
        self.name = name
        with loading(name) as folder:
            from transformers import AutoConfig, AutoModelForImageTextToText

            if AutoConfig.from_pretrained(folder).model_type not in SMOLVLM_TYPES:
                raise UsageError(f"{name} cannot caption photos. Give --captioner a model of the SmolVLM family.")
            self._tokenizer = load_tokenizer(folder)
            model: Any = AutoModelForImageTextToText.from_pretrained(folder, dtype=dtype())
        self._model = model.to(device()).eval()

    @torch.inference_mode()
    def encode(self, images: Sequence[Image]) -> list[Encoding]:
        side = self._model.config.vision_config.image_size
        encodings = []
        for image in images:
            tile = to_dtype(pil_to_tensor(image.resize((side, side), Resampling.LANCZOS)), scale=True)
            pixels = normalize(tile, [0.5], [0.5])[None].to(device(), dtype())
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
            prompts = [
                PROMPT.format(image="<image>" * len(ask.image), question=ask.text, answer=ask.answer_start)
                for ask in batch
            ]
            inputs = self._tokenizer(prompts, padding=True, add_special_tokens=False, return_tensors="pt").to(device())
            embeddings = self._model.get_input_embeddings()(inputs.input_ids)
            images = torch.from_numpy(np.concatenate([ask.image for ask in batch]))
            embeddings[inputs.input_ids == self._model.config.image_token_id] = images.to(embeddings)
            embedded.append((embeddings, inputs.attention_mask))
        return embedded
