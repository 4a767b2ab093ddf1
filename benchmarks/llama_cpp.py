"""llama.cpp's server as a peer, with SmolVLM's own weights in q8_0. It needs `pip install gguf`."""

import base64
import json
import socket
import subprocess
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import gguf
import numpy as np
import requests
from PIL import Image

from imagenews.photos.pixels import as_jpeg
from imagenews.runtimes import tile
from imagenews.runtimes.cache import model_config, model_folder
from imagenews.runtimes.checkpoint import Checkpoint

TEXT = {"input_layernorm": "attn_norm", "post_attention_layernorm": "ffn_norm", "self_attn.o_proj": "attn_output"}
TEXT |= {f"mlp.{part}_proj": f"ffn_{part}" for part in ("gate", "up", "down")}
VISION = {"layer_norm1": "ln1", "layer_norm2": "ln2", "self_attn.out_proj": "attn_out"}
VISION |= {"mlp.fc1": "ffn_up", "mlp.fc2": "ffn_down"}
ATTENTION = {f"self_attn.{part}_proj": f"attn_{part}" for part in "qkv"}
SLOTS = 16


def _write(path: Path, kind: str, about: dict[str, Any], tensors: dict[str, np.ndarray]) -> None:
    file = gguf.GGUFWriter(path, kind)
    adders = {str: file.add_string, bool: file.add_bool, int: file.add_uint32, float: file.add_float32}
    for key, value in about.items():
        adders.get(type(value), file.add_array)(key, value)
    for name, weight in tensors.items():
        if weight.ndim == 2 and "position" not in name:
            file.add_tensor(name, gguf.quantize(weight, q8 := gguf.GGMLQuantizationType.Q8_0), raw_dtype=q8)
        else:
            file.add_tensor(name, weight)
    file.write_header_to_file()
    file.write_kv_data_to_file()
    file.write_tensors_to_file()
    file.close()


def write_text_model(name: str, path: Path) -> None:
    config, weights = model_config(name)["text_config"], Checkpoint(model_folder(name))
    tokenizer = json.loads((model_folder(name) / "tokenizer.json").read_bytes())
    added = {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    numbers = tokenizer["model"]["vocab"] | added
    tokens = sorted(numbers, key=numbers.get)
    merges = [merge if isinstance(merge, str) else " ".join(merge) for merge in tokenizer["model"]["merges"]]
    about = {
        "llama.context_length": 8192,
        "llama.block_count": config["num_hidden_layers"],
        "llama.embedding_length": config["hidden_size"],
        "llama.feed_forward_length": config["intermediate_size"],
        "llama.attention.head_count": config["num_attention_heads"],
        "llama.attention.head_count_kv": config["num_key_value_heads"],
        "llama.attention.layer_norm_rms_epsilon": config["rms_norm_eps"],
        "llama.rope.freq_base": float(config["rope_theta"]),
        "tokenizer.ggml.model": "gpt2",
        "tokenizer.ggml.pre": "smollm",
        "tokenizer.ggml.tokens": tokens,
        "tokenizer.ggml.token_type": [3 if token in added else 1 for token in tokens],
        "tokenizer.ggml.merges": merges,
        "tokenizer.ggml.eos_token_id": added["<end_of_utterance>"],
    }
    names = {"token_embd": "model.embed_tokens", "output_norm": "model.norm", "output": "lm_head"}
    for layer in range(config["num_hidden_layers"]):
        names |= {
            f"blk.{layer}.{ours}": f"model.layers.{layer}.{theirs}" for theirs, ours in (TEXT | ATTENTION).items()
        }
    tensors = {f"{ours}.weight": weights[f"{theirs}.weight"] for ours, theirs in names.items()}
    for key in (key for key in tensors if "attn_q" in key or "attn_k" in key):  # Its rotary halves are interleaved.
        halves = tensors[key].reshape(-1, 2, config["head_dim"] // 2, config["hidden_size"])
        tensors[key] = halves.swapaxes(1, 2).reshape(tensors[key].shape)
    _write(path, "llama", about, tensors)


def write_vision_model(name: str, path: Path) -> None:
    config, weights = model_config(name), Checkpoint(model_folder(name))
    tower = config["vision_config"]
    about = {"clip.has_vision_encoder": True, "clip.use_gelu": True, "clip.projector_type": "idefics3"}
    about |= {
        f"clip.vision.{key}": value
        for key, value in {
            "image_size": tower["image_size"],
            "patch_size": tower["patch_size"],
            "embedding_length": tower["hidden_size"],
            "feed_forward_length": tower["intermediate_size"],
            "block_count": tower["num_hidden_layers"],
            "attention.head_count": tower["num_attention_heads"],
            "attention.layer_norm_epsilon": tower["layer_norm_eps"],
            "projection_dim": config["text_config"]["hidden_size"],
            "projector.scale_factor": config["scale_factor"],
            "image_mean": [0.5] * 3,
            "image_std": [0.5] * 3,
        }.items()
    }
    names = {"patch_embd": "embeddings.patch_embedding", "position_embd": "embeddings.position_embedding"}
    names |= {"post_ln": "post_layernorm"}
    for layer in range(tower["num_hidden_layers"]):
        names |= {
            f"blk.{layer}.{ours}": f"encoder.layers.{layer}.{theirs}" for theirs, ours in (VISION | ATTENTION).items()
        }
    parts = {f"v.{a}.{part}": f"model.vision_model.{b}.{part}" for a, b in names.items() for part in ("weight", "bias")}
    parts["mm.model.fc.weight"] = "model.connector.modality_projection.proj.weight"
    _write(path, "clip", about, {ours: weights[theirs] for ours, theirs in parts.items() if theirs in weights})


class Server:
    def __init__(self, url: str) -> None:
        self._url = url

    def complete(self, work: Sequence[tuple[str, Image.Image | None, int]]) -> list[str]:
        """Each prompt, with its photo if it has one, gets exactly that many tokens."""

        def one(job: tuple[str, Image.Image | None, int]) -> str:
            prompt, image, tokens = job
            if image:
                square = base64.b64encode(as_jpeg(Image.fromarray(tile(image, 512)))).decode()
                before, _, rest = prompt.partition("<fake_token_around_image>")
                marked = before + marker + rest.partition("<fake_token_around_image>")[2]
                prompt = {"prompt_string": marked, "multimodal_data": [square]}
            request = {"prompt": prompt, "n_predict": tokens, "ignore_eos": True, "temperature": 0}
            answer = requests.post(f"{self._url}/completion", json=request, timeout=900).json()
            return answer["content"]

        marker = requests.get(f"{self._url}/props", timeout=60).json().get("media_marker", "<__media__>")
        with ThreadPoolExecutor(SLOTS) as pool:
            return list(pool.map(one, work))


@contextmanager
def serving(program: Path, name: str, folder: Path) -> Iterator[Server]:
    for write, file in ((write_text_model, "text.gguf"), (write_vision_model, "vision.gguf")):
        if not (folder / file).exists():
            write(name, folder / file)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = ["-m", folder / "text.gguf", "--mmproj", folder / "vision.gguf", "--port", port, "--offline"]
    options += ["--parallel", SLOTS, "--ctx-size", 512 * SLOTS, "--cache-ram", 0]
    with (
        (folder / "llama.log").open("w") as log,
        subprocess.Popen([program, *map(str, options)], stdout=log, stderr=log) as process,
    ):
        try:
            while process.poll() is None:
                with suppress(requests.ConnectionError):
                    if requests.get(f"http://127.0.0.1:{port}/health", timeout=60).ok:
                        break
                time.sleep(0.2)
            yield Server(f"http://127.0.0.1:{port}")
        finally:
            process.kill()
