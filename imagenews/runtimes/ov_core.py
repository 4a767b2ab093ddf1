"""OpenVINO, with its telemetry off, and what this CPU can do."""

import mmap
import os
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

os.environ["OPENVINO_TELEMETRY_OPTOUT"] = "1"  # It is read, and an event is sent, as the library is imported.

import numpy as np
import openvino as ov
import openvino.opset15 as ops
from numpy._core._multiarray_umath import __cpu_features__
from openvino._offline_transformations import paged_attention_transformation

from imagenews.errors import ImagenewsError

__all__ = ["Graph", "has_bfloat16", "in_background", "ops", "ov", "weight_limit"]

OPTIONS = {"KV_CACHE_PRECISION": "f16", "ENABLE_CPU_PINNING": False}
Loaded = TypeVar("Loaded")
_core, _loaders = ov.Core(), ThreadPoolExecutor()


def has_bfloat16() -> bool:
    return bool(__cpu_features__.get("AVX512BF16"))


def _has_vnni() -> bool:
    return bool(__cpu_features__.get("AVX512VNNI"))


def weight_limit() -> int:
    """Without VNNI, x86 sums pairs of 8-bit products in 16 bits, and full-range weights would overflow them."""
    return 127 if _has_vnni() else 63


class Graph:
    """A converted model, compiled for this CPU."""

    def __init__(self, folder: Path, precision: str, paged: bool = False) -> None:
        try:
            with (folder / "model.bin").open("rb") as file:
                self._file = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY)
            self._weights = ov.Tensor(np.frombuffer(self._file, np.uint8), shared_memory=True)
            model = _core.read_model((folder / "model.xml").read_bytes(), self._weights)
        except (OSError, ValueError, RuntimeError) as error:
            message = f"A converted model is damaged. Delete {folder}, and it will be made again."
            raise ImagenewsError(message) from error
        if paged:  # Done at each start, because what it adds to a graph cannot all be saved.
            paged_attention_transformation(model)
        options = {"INFERENCE_PRECISION_HINT": precision, "DYNAMIC_QUANTIZATION_GROUP_SIZE": 64 * _has_vnni()}
        try:
            compiled = _core.compile_model(model, "CPU", options | OPTIONS)
        except RuntimeError as error:
            cause = str(error).strip().rpartition("\n")[2][:120]
            raise ImagenewsError(f"OpenVINO cannot run a model on this CPU ({cause}). Use --runtime torch.") from error
        self.inputs, self.request = compiled.inputs, compiled.create_infer_request()

    def release_file(self) -> None:
        """Once it has run, OpenVINO has its own copy of most weights. What it still needs is read in again."""
        if hasattr(self._file, "madvise"):
            self._file.madvise(mmap.MADV_DONTNEED)


def in_background(load: Callable[[], Loaded]) -> Future[Loaded]:
    """Compiling takes one core for a second or two, so the models compile side by side while the photos are read."""
    return _loaders.submit(load)
