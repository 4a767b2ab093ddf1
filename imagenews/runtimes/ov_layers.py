"""The int8 layers that the converted models are built from. They need no calibration data.

A transformer's residual stream has a few huge channels, which ruin 8-bit activations. So the stream is kept turned by
a fixed random rotation, which is folded into the weights on both sides and costs nothing to run. Turned and
normalised, every token looks Gaussian, and one fixed range fits them all.
"""

from typing import Any

import numpy as np

from imagenews.runtimes.checkpoint import Array
from imagenews.runtimes.ov_core import ops, weight_limit

Node = Any
REACH = np.float32(4.2)  # standard deviations


def rotation(size: int) -> Array:
    return np.linalg.qr(np.random.default_rng(0).standard_normal((size, size))).Q.astype(np.float32)


def normalised(stream: Node, epsilon: float) -> Node:
    """RMS normalisation, in the form that OpenVINO fuses. The learned scale goes into the next layer's weights."""
    power = ops.add(ops.reduce_mean(ops.power(stream, np.float32(2)), [-1], True), np.float32(epsilon))
    width = stream.get_output_partial_shape(0)[-1].get_length()
    scaled = ops.multiply(stream, ops.power(ops.sqrt(power), np.float32(-1)))
    return ops.multiply(scaled, np.full((1, 1, width), 1 / REACH, np.float32))


def rounded(normal: Node) -> Node:
    """The output of `normalised`, in 8 bits."""
    low, high = np.float32(-1), np.float32(127 / 128)
    return ops.fake_quantize(normal, low, high, low, high, 256)


def reading(inputs: Node, weight: Array, bias: Array | None = None) -> Node:
    """A layer that reads the `rounded` stream, as an integer product."""
    return _linear(inputs, _quantised(weight * REACH, weight_limit()), bias)


def writing(inputs: Node, weight: Array, bias: Array | None = None) -> Node:
    """A layer whose input has no known range. With VNNI, OpenVINO rounds that as it runs, 64 channels at a time."""
    return _linear(inputs, _quantised(weight, 127), bias)


def exact(inputs: Node, weight: Array, bias: Array | None = None) -> Node:
    return _linear(inputs, ops.constant(np.ascontiguousarray(weight)), bias)


def _quantised(weight: Array, limit: int) -> Node:
    scales = np.maximum(np.abs(weight).max(axis=1, keepdims=True), 1e-12) / limit
    values = np.rint(weight / scales).astype(np.int8, order="C")
    return ops.multiply(ops.convert(ops.constant(values), np.float32), scales)


def _linear(inputs: Node, weight: Node, bias: Array | None) -> Node:
    product = ops.matmul(inputs, weight, False, True)
    return product if bias is None else ops.add(product, bias.reshape(1, 1, -1))
