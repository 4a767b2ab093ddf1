"""A Marian, M2M100, NLLB or T5 model, on torch."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch

from imagenews.errors import UsageError
from imagenews.languages import LANGUAGES, language_name
from imagenews.runtimes.cache import model_config
from imagenews.runtimes.torch_device import device, loading_transformer
from imagenews.translation.models import Candidates

TYPES = ("marian", "m2m_100", "t5")
BEAM, BATCH = 4, 8


class HubModel:
    own: Path | None = None

    def __init__(self, name: str) -> None:
        self.name, self._config = name, model_config(name)
        if self._config.get("model_type") not in TYPES:
            raise UsageError(f"{name} is not a translator. Give --translator a Marian, M2M100, NLLB or T5 model.")
        with loading_transformer(name) as folder:
            from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

            self._tokenizer = AutoTokenizer.from_pretrained(folder)
            self._model = AutoModelForSeq2SeqLM.from_pretrained(folder, dtype=torch.float32).to(device()).eval()

    def require(self, to: str) -> None:
        self._steering(to, "mfe" if to == "en" else "en")

    @torch.inference_mode()
    def candidates(self, texts: Sequence[str], to: str, source: str) -> list[Candidates]:
        prefix, options = self._steering(to, source)
        found = []
        for start in range(0, len(texts), BATCH):
            batch = [prefix + text for text in texts[start : start + BATCH]]
            inputs = self._tokenizer(batch, padding=True, return_tensors="pt").to(device())
            options |= {
                "num_beams": BEAM,
                "num_return_sequences": BEAM,
                "max_new_tokens": 20 + 3 * inputs.input_ids.shape[1],
            }
            written = self._tokenizer.batch_decode(self._model.generate(**inputs, **options), skip_special_tokens=True)
            found += [Candidates(written[at : at + BEAM]) for at in range(0, len(written), BEAM)]
        return found

    def _steering(self, to: str, source: str) -> tuple[str, dict[str, Any]]:
        """Each family is told the languages in its own way: a prefix to the text, or options for generation."""
        kind, known = (
            self._config["model_type"],
            {**self._tokenizer.get_vocab(), **getattr(self._tokenizer, "lang_token_to_id", {})},
        )
        if kind == "t5":
            tasks = [name for name in self._config.get("task_specific_params") or {} if name.startswith("translation")]
            if not tasks or f"translation_{source}_to_{to}" in tasks:
                return f"translate {language_name(source)} to {language_name(to)}: ", {}
        elif kind == "marian":
            if tags := [tag for tag in known if re.fullmatch(">>.+<<", tag)]:
                if tag := next((f">>{code}<<" for code in (to, _nllb(to)[:3]) if f">>{code}<<" in tags), None):
                    return f"{tag} ", {}
            elif self._tokenizer.target_lang in (None, to, _nllb(to)[:3]):
                return "", {}
        elif f"__{to}__" in known and f"__{source}__" in known:
            self._tokenizer.src_lang = source
            return "", {"forced_bos_token_id": known[f"__{to}__"]}
        elif _nllb(to) in known and _nllb(source) in known:
            self._tokenizer.src_lang = _nllb(source)
            return "", {"forced_bos_token_id": known[_nllb(to)]}
        raise UsageError(f"{self.name} does not translate {language_name(source)} into {language_name(to)}.")


def _nllb(code: str) -> str:
    return LANGUAGES.get(code, (code, code))[1]
