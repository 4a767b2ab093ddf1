"""Which runtime a model gets: torch on a GPU or for a model that does not convert, and otherwise OpenVINO."""

import platform
import shutil
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from imagenews.errors import UsageError
from imagenews.runtimes import SMOLVLM_TYPES, TextModel, VisionModel
from imagenews.runtimes.cache import model_config, model_folder
from imagenews.settings import Runtime


def vision_model(name: str, runtime: Runtime = "auto") -> VisionModel:
    config = model_config(name)
    if config.get("model_type") not in SMOLVLM_TYPES:
        raise UsageError(f"{name} cannot caption photos. Give --captioner vgg16-lstm, or a SmolVLM model.")
    tower = config["vision_config"]
    whole = {"image_size", "patch_size", "hidden_size", "num_hidden_layers", "num_attention_heads"} <= tower.keys()
    if _on_openvino(name, whole and _is_llama(config["text_config"]), runtime):
        from imagenews.runtimes.ov_models import OpenVinoVisionModel

        return OpenVinoVisionModel(name)
    from imagenews.runtimes.torch_vision import TorchVisionModel

    return TorchVisionModel(name)


def text_model(base: str, adapter: Path | None, runtime: Runtime = "auto") -> TextModel:
    config = model_config(base)
    readable = all(any(model_folder(base).glob(files)) for files in ("model*.safetensors", "tokenizer.json"))
    if _on_openvino(base, readable and _is_llama(config.get("text_config", config)), runtime):
        from imagenews.runtimes.ov_models import OpenVinoTextModel

        return OpenVinoTextModel(base, adapter)
    from imagenews.runtimes.torch_text import TorchTextModel

    return TorchTextModel(base, adapter)


def _on_openvino(name: str, converts: bool, runtime: Runtime) -> bool:
    if runtime == "openvino" and not converts:
        raise UsageError(f"{name} does not convert to OpenVINO. Leave out --runtime, and it will run on torch.")
    return runtime == "openvino" or (runtime == "auto" and converts and not _has_gpu())


def _is_llama(config: Mapping[str, Any]) -> bool:
    """A plain one, with its whole shape given."""
    shape = {"hidden_size", "num_hidden_layers", "num_attention_heads", "rms_norm_eps"} <= config.keys()
    scaled = (config.get("rope_parameters") or {}).get("rope_type", "default") != "default"
    unusual = scaled or any(map(config.get, ("rope_scaling", "attention_bias", "mlp_bias", "quantization_config")))
    return config.get("model_type") == "llama" and config.get("hidden_act") == "silu" and shape and not unusual


@cache
def _has_gpu() -> bool:
    """torch takes seconds to import, so it is asked only where there is a sign of a GPU."""
    if not shutil.which("nvidia-smi") and (platform.system(), platform.machine()) != ("Darwin", "arm64"):
        return False
    from imagenews.runtimes.torch_device import device

    return device().type != "cpu"
