"""A small encoder-decoder on CTranslate2, which starts in a moment and needs torch only to convert it, once."""

from collections.abc import Sequence
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import ctranslate2

from imagenews.progress import Report
from imagenews.runtimes.cache import loading
from imagenews.runtimes.converted import converted


def sequence_model(folder: Path, vocabulary: Sequence[str]) -> Any:
    """The vocabulary starts with the unknown piece, the start and the end."""

    def convert(out: Path, report: Report) -> None:
        from ctranslate2.converters import TransformersConverter

        from imagenews.runtimes.torch_device import loading_transformer

        class Converter(TransformersConverter):  # type: ignore[misc]
            def load_model(self, *arguments: Any, **options: Any) -> Any:
                model = super().load_model(*arguments, **options)
                # They hold for every Pegasus, whose configuration no longer says so.
                model.config.normalize_before, model.config.normalize_embedding = True, False
                return model

            def load_tokenizer(self, *_: Any, **__: Any) -> SimpleNamespace:
                marks = {"unk_token": vocabulary[0], "pad_token": vocabulary[1], "eos_token": vocabulary[2]}
                return SimpleNamespace(get_vocab=lambda: {piece: at for at, piece in enumerate(vocabulary)}, **marks)

        with loading_transformer(str(folder)):
            Converter(str(folder)).convert(str(out), quantization="float32", force=True)

    with loading(str(folder)):
        sources = [folder / "config.json", folder / "model.safetensors"]
        return ctranslate2.Translator(str(converted("translation", sources, ctranslate2.__version__, convert)))
