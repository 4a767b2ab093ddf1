"""SmolVLM's vision tower and connector as an OpenVINO graph, from one tile's bytes to its encoding."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from imagenews.progress import Report
from imagenews.runtimes.checkpoint import Array, Checkpoint
from imagenews.runtimes.ov_core import ops, ov
from imagenews.runtimes.ov_layers import REACH, Node, exact, normalised, reading, rotation, rounded, writing


def convert_siglip(config: Mapping[str, Any], weights: Checkpoint, out: Path, report: Report) -> None:
    vision, shrink = config["vision_config"], config["scale_factor"]
    side, patch, width = vision["image_size"], vision["patch_size"], vision["hidden_size"]
    layers, heads, epsilon = vision["num_hidden_layers"], vision["num_attention_heads"], vision["layer_norm_eps"]
    turn = rotation(width)
    # All that is written to the stream is centred on the way, which leaves LayerNorm only its scaling to do.
    into = turn - turn.mean(axis=0)

    def layer_of(name: str) -> tuple[Array, Array]:
        return weights[f"model.vision_model.{name}.weight"], weights[f"model.vision_model.{name}.bias"]

    def after_norm(norm: str, weight: Array, bias: Array) -> tuple[Array, Array]:
        scale, shift = layer_of(norm)
        return weight * scale @ turn, bias + weight @ shift

    def to_stream(name: str) -> tuple[Array, Array]:
        weight, bias = layer_of(name)
        return into.T @ weight.reshape(width, -1), bias @ into

    tile = ops.parameter([side, side, 3], np.uint8)
    pixels = ops.subtract(ops.multiply(ops.convert(tile, np.float32), np.float32(2 / 255)), np.float32(1))
    stream = exact(_squares(pixels, side, patch, [0, 2, 4, 1, 3]), *to_stream("embeddings.patch_embedding"))
    stream = ops.add(stream, (weights["model.vision_model.embeddings.position_embedding.weight"] @ into)[None])
    for layer in range(layers):
        name, normal = f"encoder.layers.{layer}.{{}}".format, rounded(normalised(stream, epsilon))
        parts = (after_norm(name("layer_norm1"), *layer_of(name(f"self_attn.{part}_proj"))) for part in "qkv")
        mixed = _attention([reading(normal, *part) for part in parts], heads)
        stream = ops.add(stream, writing(mixed, *to_stream(name("self_attn.out_proj"))))
        normal = rounded(normalised(stream, epsilon))
        inner = ops.gelu(reading(normal, *after_norm(name("layer_norm2"), *layer_of(name("mlp.fc1")))), "TANH")
        stream = ops.add(stream, writing(inner, *to_stream(name("mlp.fc2"))))
        report(layer + 1, layers)
    connector = weights["model.connector.modality_projection.proj.weight"]
    weight, bias = after_norm("post_layernorm", connector.reshape(-1, width), np.zeros(1, np.float32))
    tokens = _squares(normalised(stream, epsilon), side // patch, shrink, [0, 2, 1, 3, 4])
    encoding = exact(tokens, weight.reshape(connector.shape) * REACH, bias.reshape(len(connector), -1).sum(axis=1))
    ov.save_model(ov.Model([encoding], [tile]), out / "model.xml", compress_to_fp16=False)


def _squares(grid: Node, side: int, size: int, order: list[int]) -> Node:
    """A row for each size × size square of a grid."""
    count = side // size
    cut = ops.transpose(ops.reshape(grid, [count, size, count, size, -1], False), order)
    return ops.reshape(cut, [1, count * count, -1], False)


def _attention(parts: list[Node], heads: int) -> Node:
    split = [ops.transpose(ops.reshape(part, [0, 0, heads, -1], True), [0, 2, 1, 3]) for part in parts]
    return ops.reshape(ops.transpose(ops.scaled_dot_product_attention(*split), [0, 2, 1, 3]), [0, 0, -1], True)
