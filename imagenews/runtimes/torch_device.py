"""Loading and decoding, as all torch models do them."""

import ctypes
import platform
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import torch

from imagenews.runtimes import SMOLVLM_TYPES, Decoding
from imagenews.runtimes.cache import loading

M_TRIM_THRESHOLD, M_MMAP_MAX = -1, -4


def keep_freed_memory() -> None:
    """glibc hands each large tensor back to the system. Faulting its pages in again took most of a training step."""
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(M_MMAP_MAX, 0)
        libc.mallopt(M_TRIM_THRESHOLD, 1 << 30)


def device() -> torch.device:
    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")


def dtype() -> torch.dtype:
    """bfloat16 where the hardware has it. Emulated, it is slower than float32."""
    if device().type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = device().type == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    return torch.bfloat16 if native else torch.float32


def mixed_precision() -> torch.autocast:
    native = dtype() == torch.bfloat16
    return torch.autocast(device().type if native else "cpu", torch.bfloat16, enabled=native)


@contextmanager
def loading_transformer(name: str) -> Iterator[Path]:
    with loading(name) as folder:
        keep_freed_memory()
        from transformers.utils import logging

        logging.set_verbosity_error()
        logging.set_tqdm_hook(lambda factory, args, kwargs: factory(*args, **{**kwargs, "disable": True}))
        yield folder


def load_causal_model(folder: Path, **options: Any) -> Any:
    """A causal language model. From a SmolVLM folder, that is its text tower."""
    from transformers import AutoConfig, AutoModelForCausalLM

    config = AutoConfig.from_pretrained(folder)
    if config.model_type in SMOLVLM_TYPES:
        options |= {"config": config.text_config, "key_mapping": {r"^model\.text_model\.": "model."}}
    return AutoModelForCausalLM.from_pretrained(folder, dtype=dtype(), **options)


def load_tokenizer(folder: Path) -> Any:
    from transformers import AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(folder, padding_side="left")
    tokenizer.pad_token = tokenizer.pad_token or tokenizer.eos_token
    return tokenizer


@cache
def _pieces(tokenizer: Any) -> list[str]:
    return list(tokenizer.batch_decode([[token] for token in range(len(tokenizer))]))


@torch.inference_mode()
def continue_text(model: Any, tokenizer: Any, embeddings: Any, mask: Any, decoding: Decoding) -> list[str]:
    sampling = {"temperature": decoding.temperature, "top_k": decoding.top_k} if decoding.temperature else {}
    stops = [token for token, piece in enumerate(_pieces(tokenizer)) if decoding.stops_at(piece)]
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(decoding.seed)
        tokens = model.generate(
            inputs_embeds=embeddings,
            attention_mask=mask,
            max_new_tokens=decoding.max_tokens,
            do_sample=bool(sampling),
            eos_token_id=[tokenizer.eos_token_id, *stops],
            pad_token_id=tokenizer.pad_token_id,
            **sampling,
        )
    return list(tokenizer.batch_decode(tokens, skip_special_tokens=True))


def batches(lengths: Sequence[int], size: int) -> list[list[int]]:
    """Indexes in groups of like length, so that little work goes on padding."""
    order = sorted(range(len(lengths)), key=lengths.__getitem__)
    return [order[start : start + size] for start in range(0, len(order), size)]
