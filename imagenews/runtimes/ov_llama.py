"""A Llama as an OpenVINO graph that takes the new tokens of many texts at once, with no padding."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from imagenews.progress import Report
from imagenews.runtimes.checkpoint import Array, Checkpoint
from imagenews.runtimes.ov_core import ops, ov
from imagenews.runtimes.ov_layers import REACH, Node, exact, normalised, reading, rotation, rounded, writing

LONGEST = 2048  # tokens in a text


def convert_llama(config: Mapping[str, Any], weights: Checkpoint, out: Path, report: Report) -> None:
    width, epsilon, layers = config["hidden_size"], config["rms_norm_eps"], config["num_hidden_layers"]
    turn = rotation(width)
    embedded, rows = _input("inputs_embeds", [-1, -1, width], np.float32), _input("rows", [-1], np.int32)
    attention = _Attention(config)
    stream = exact(embedded, turn.T)
    for layer in range(layers):
        name = f"model.layers.{layer}.{{}}.weight".format
        normal, scale = rounded(normalised(stream, epsilon)), weights[name("input_layernorm")]
        parts = _together(normal, [weights[name(f"self_attn.{part}_proj")] * scale @ turn for part in "qkv"])
        stream = ops.add(stream, writing(attention(*parts), turn.T @ weights[name("self_attn.o_proj")]))
        normal, scale = rounded(normalised(stream, epsilon)), weights[name("post_attention_layernorm")]
        gate, up = (reading(normal, weights[name(f"mlp.{part}_proj")] * scale @ turn) for part in ("gate", "up"))
        inner = ops.multiply(ops.swish(gate), up)
        stream = ops.add(stream, writing(inner, turn.T @ weights[name("mlp.down_proj")]))
        report(layer + 1, layers)
    table = weights["model.embed_tokens.weight"]
    np.save(out / "embeddings.npy", table.astype(np.float16))
    head = (weights["lm_head.weight"] if "lm_head.weight" in weights else table) * weights["model.norm.weight"] @ turn  # noqa: SIM401
    # What all words share adds the same to every logit, and would use up the 8 bits.
    logits = writing(normalised(ops.gather(stream, rows, 0), epsilon), (head - head.mean(axis=0)) * REACH)
    model = ov.Model([ops.result(logits)], attention.sinks, [embedded, rows, *attention.inputs])
    ov.save_model(model, out / "model.xml", compress_to_fp16=False)


def _together(normal: Node, layers: list[Array]) -> list[Node]:
    """One product for several layers that read the same input."""
    return list(ops.variadic_split(reading(normal, np.concatenate(layers)), -1, list(map(len, layers))).outputs())


def _input(name: str, shape: list[int], kind: type) -> Node:
    node = ops.parameter(shape, kind, name=name)
    node.output(0).set_names({name})
    return node


class _Attention:
    """Attention with a growing cache, written as OpenVINO expects to find it before it makes the cache a paged one."""

    def __init__(self, config: Mapping[str, Any]) -> None:
        self._heads = config["num_attention_heads"]
        self._shared = config.get("num_key_value_heads") or self._heads
        self._size = config.get("head_dim") or config["hidden_size"] // self._heads
        positions, self._beams = _input("position_ids", [-1, -1], np.int64), _input("beam_idx", [-1], np.int32)
        self._mask = _input("attention_mask", [-1, 1, -1, -1], np.float32)
        self.inputs = [positions, self._beams, self._mask]
        self.sinks: list[Node] = []
        theta = (config.get("rope_parameters") or config).get("rope_theta", 10_000)
        angles = np.tile(np.outer(np.arange(LONGEST), theta ** -(np.arange(0, self._size, 2) / self._size)), 2)
        self._cos, self._sin = (
            ops.unsqueeze(ops.gather(wave(angles).astype(np.float32), positions, 0), [1]) for wave in (np.cos, np.sin)
        )

    def __call__(self, queries: Node, keys: Node, values: Node) -> Node:
        queries, keys = self._placed(self._split(queries, self._heads)), self._placed(self._split(keys, self._shared))
        values = self._split(values, self._shared)
        mixed = ops.scaled_dot_product_attention(queries, self._kept(keys), self._kept(values), self._mask)
        return ops.reshape(ops.transpose(mixed, [0, 2, 1, 3]), [0, 0, self._heads * self._size], True)

    def _split(self, flat: Node, heads: int) -> Node:
        return ops.transpose(ops.reshape(flat, [0, 0, heads, self._size], True), [0, 2, 1, 3])

    def _placed(self, heads: Node) -> Node:
        half, end = self._size // 2, np.iinfo(np.int64).max
        first, second = (ops.slice(heads, [start], [stop], [1], [3]) for start, stop in ((0, half), (half, end)))
        turned = ops.concat([ops.multiply(second, np.float32(-1)), first], -1)
        return ops.add(ops.multiply(heads, self._cos), ops.multiply(turned, self._sin))

    def _kept(self, new: Node) -> Node:
        info = ov.op.util.VariableInfo()
        info.data_shape, info.data_type = ov.PartialShape([-1, self._shared, -1, self._size]), ov.Type.f32
        info.variable_id = f"past_key_values.{len(self.sinks) // 2}.{('key', 'value')[len(self.sinks) % 2]}"
        variable = ov.op.util.Variable(info)
        empty = ops.constant(np.zeros((1, self._shared, 0, self._size), np.float32))
        whole = ops.concat([ops.gather(ops.read_value(empty, variable), self._beams, 0), new], 2)
        self.sinks.append(ops.assign(whole, variable))
        if self._shared == self._heads:
            return whole
        repeats = [1, 1, self._heads // self._shared, 1, 1]
        repeated = ops.broadcast(ops.unsqueeze(whole, [2]), repeats, broadcast_spec="BIDIRECTIONAL")
        return ops.reshape(repeated, [0, self._heads, -1, self._size], True)
