"""The vision and text models on OpenVINO, in int8."""

import json
from collections.abc import Callable, Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL.Image import Image
from tokenizers import Tokenizer

from imagenews.progress import Report
from imagenews.runtimes import Decoding, Encoding, Question, tile
from imagenews.runtimes.cache import loading, model_config
from imagenews.runtimes.checkpoint import Checkpoint
from imagenews.runtimes.converted import converted
from imagenews.runtimes.ov_core import Graph, has_bfloat16, in_background, ov, weight_limit
from imagenews.runtimes.ov_decoder import SLOTS, Decoder, Prompt, Reading, Slot
from imagenews.runtimes.ov_generate import generate
from imagenews.runtimes.ov_llama import convert_llama
from imagenews.runtimes.ov_siglip import convert_siglip

GRAPHS = 1  # Raise it whenever a change to the graphs outdates those in users' caches.
Convert = Callable[[Mapping[str, Any], Checkpoint, Path, Report], None]


def _graph(label: str, convert: Convert, config: Mapping[str, Any], folder: Path, adapter: Path | None = None) -> Path:
    sources = [folder / "config.json", *sorted(folder.glob("model*.safetensors"))]
    sources += sorted(adapter.glob("adapter_*")) if adapter else []
    version = f"{GRAPHS} {ov.__version__} {weight_limit()}"
    return converted(label, sources, version, lambda out, bar: convert(config, Checkpoint(folder, adapter), out, bar))


class _Language:
    def __init__(self, name: str, adapter: Path | None) -> None:
        self.name, config = f"{name} in int8", model_config(name)
        with loading(name) as folder:
            label = "writing" if adapter else "language"
            graph = _graph(label, convert_llama, config.get("text_config", config), folder, adapter)
            self._decoder = in_background(lambda: Decoder(graph))
            self._tokenizer = Tokenizer.from_buffer((folder / "tokenizer.json").read_bytes())
            end = json.loads((folder / "tokenizer_config.json").read_bytes())["eos_token"]
            self._end = self._tokenizer.token_to_id(end if isinstance(end, str) else end["content"])

    def _continue(self, prompts: Sequence[Prompt], decoding: Decoding) -> list[str]:
        def ends(token: int) -> bool:
            return token == self._end or decoding.stops_at(self._tokenizer.decode([token]))

        return [self._tokenizer.decode(tokens) for tokens in generate(self._decoder.result(), prompts, decoding, ends)]


class OpenVinoTextModel(_Language):
    def generate(self, prompts: Sequence[str], decoding: Decoding) -> list[str]:
        self._tokenizer.encode_special_tokens = True  # A control token typed in the notes is read as plain text.
        return self._continue([Prompt(self._tokenizer.encode(prompt).ids) for prompt in prompts], decoding)


class OpenVinoVisionModel(_Language):
    def __init__(self, name: str) -> None:
        self._config = model_config(name)
        with loading(name) as folder:
            graph = _graph("vision", convert_siglip, self._config, folder)
        self._tower = in_background(lambda: Graph(graph, "bf16" if has_bfloat16() else "f32"))
        super().__init__(name, None)

    def encode(self, images: Sequence[Image]) -> list[Encoding]:
        side = self._config["vision_config"]["image_size"]
        return [self._tower.result().request.infer([tile(image, side)])[0][0] for image in images]

    def score(self, questions: Sequence[Question], choices: Sequence[str]) -> NDArray[np.float32]:
        tokens = [self._tokenizer.encode(f" {choice}", add_special_tokens=False).ids[0] for choice in choices]
        rows = [np.empty((0, len(choices)), np.float32)]
        for start in range(0, len(questions), SLOTS):
            decoder, slots = self._decoder.result(), dict[Slot, Prompt]()
            for prompt in map(self._prompt, questions[start : start + SLOTS]):
                slots[decoder.slot_for(prompt, slots)] = prompt
            rows += [row[:, tokens] for row in decoder.logits([Reading(*pair, 1) for pair in slots.items()])]
        return np.concatenate(rows)

    def generate(self, questions: Sequence[Question], decoding: Decoding) -> list[str]:
        return self._continue([self._prompt(question) for question in questions], decoding)

    def _prompt(self, question: Question) -> Prompt:
        rows, mark = count(-len(question.image)), self._config["image_token_id"]
        tokens = self._tokenizer.encode(question.prompt, add_special_tokens=False).ids
        return Prompt([next(rows) if token == mark else token for token in tokens], question.image)
