"""A causal language model made ready for QLoRA: frozen NF4 weights under a trainable LoRA adapter."""

import logging
import sys
from importlib import import_module
from typing import Any

import torch

from imagenews.runtimes.torch_device import device, dtype, load_causal_model, load_tokenizer, loading_transformer


def training_device() -> torch.device:
    """bitsandbytes trains on CUDA and on the CPU."""
    return device() if device().type == "cuda" else torch.device("cpu")


def _import_bitsandbytes() -> None:
    """On import it asks the hub for an inference kernel, unless the `kernels` package seems to be absent."""
    logging.getLogger("bitsandbytes").setLevel(logging.ERROR)
    if "kernels" not in sys.modules:
        sys.modules["kernels"] = None  # type: ignore[assignment]
        try:
            import_module("bitsandbytes")
        finally:
            del sys.modules["kernels"]


def qlora_model(base: str, rank: int) -> tuple[Any, Any]:
    """The model and its tokenizer."""
    _import_bitsandbytes()
    with loading_transformer(base) as folder:
        from bitsandbytes.nn import Linear4bit
        from peft import LoraConfig, get_peft_model
        from transformers import BitsAndBytesConfig

        nf4 = BitsAndBytesConfig(load_in_4bit=True, bnb_4bit_quant_type="nf4", bnb_4bit_compute_dtype=dtype())
        model = load_causal_model(
            folder,
            quantization_config=nf4,
            device_map={"": training_device()},
            attn_implementation="eager",  # The fused kernel's backward pass is slower on short texts.
        )
        tokenizer = load_tokenizer(folder)
    for module in model.modules():
        if isinstance(module, Linear4bit):
            # Otherwise the first evaluation pass repacks the weights, and no gradient flows through them again.
            module.support_avx512bf16_for_cpu = False
    lora = LoraConfig(r=rank, lora_alpha=2 * rank, target_modules="all-linear", task_type="CAUSAL_LM")
    return get_peft_model(model, lora), tokenizer


def answer_loss(model: Any, texts: list[tuple[list[int], list[int]]]) -> torch.Tensor:
    """The mean loss on the answers of (prompt, answer) token lists. Only their logits are computed."""
    width = max(len(prompt) + len(answer) for prompt, answer in texts)
    tokens = torch.zeros(len(texts), width, dtype=torch.long)
    scored = torch.zeros(len(texts), width, dtype=torch.bool)
    for row, (prompt, answer) in enumerate(texts):
        tokens[row, : len(prompt) + len(answer)] = torch.tensor(prompt + answer)
        scored[row, len(prompt) : len(prompt) + len(answer)] = True
    tokens, scored = tokens.to(training_device()), scored.to(training_device())
    states = model.get_base_model().base_model(input_ids=tokens[:, :-1], use_cache=False).last_hidden_state
    logits = model.get_output_embeddings()(states[scored[:, 1:]])
    return torch.nn.functional.cross_entropy(logits.float(), tokens[scored])
