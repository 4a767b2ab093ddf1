"""What the captioner and the headline rewriter share: an LSTM decoder with attention, and how both are stored."""

import json
from pathlib import Path
from typing import Any, TypeVar

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from imagenews.atomic import replacing, write_text
from imagenews.runtimes.cache import loading
from imagenews.runtimes.torch_device import device

PAD, START, END, UNKNOWN = range(4)
MARKS = ["<pad>", "<start>", "<end>", "<unknown>"]
"""The first words of every vocabulary."""

State = tuple[Tensor, ...]
"""Each layer's hidden and cell state, with a row for each text."""


class AttentiveDecoder(nn.Module):
    """One LSTM reads the words so far and chooses where to look. A second reads the first, and what it saw there.

    Nothing flows back from the second to the first, so each runs over a whole text in one call, which a CPU needs.
    """

    def __init__(self, inputs: int, hidden: int, memory: int, outputs: int, dropout: float) -> None:
        super().__init__()
        self.lower = nn.LSTM(inputs, hidden, batch_first=True)
        self.query = nn.Linear(hidden, memory)
        self.upper = nn.LSTM(hidden + memory, hidden, batch_first=True)
        self.out = nn.Linear(hidden + memory, outputs)
        self.dropout = nn.Dropout(dropout)

    def forward(self, inputs: Tensor, memory: Tensor, state: State | None) -> tuple[Tensor, State]:
        """`memory` has a row for each source. The texts of one source are next to each other in `inputs`."""
        layers = [None, None] if state is None else [(state[at][None], state[at + 1][None]) for at in (0, 2)]
        lower, below = self.lower(inputs, layers[0])
        queries = self.query(lower).reshape(len(memory), -1, memory.shape[2])
        weights = (queries @ memory.transpose(1, 2) / memory.shape[2] ** 0.5).softmax(-1)
        seen = (weights.to(memory.dtype) @ memory).reshape(*lower.shape[:2], -1)
        upper, above = self.upper(self.dropout(torch.cat([lower, seen], -1)), layers[1])
        outputs = self.out(self.dropout(torch.cat([upper + lower, seen], -1)))
        return outputs, tuple(part[0] for part in (*below, *above))


class Stored(nn.Module):
    """A network that is rebuilt from the arguments in its `config`."""

    config: dict[str, Any]

    def save(self, folder: Path) -> None:
        write_text(folder / "config.json", json.dumps(self.config, ensure_ascii=False) + "\n")
        with replacing(folder / "model.safetensors") as part:
            save_file({name: weight.half().cpu() for name, weight in self.state_dict().items()}, part)


Network = TypeVar("Network", bound=Stored)


def load_network(shape: type[Network], folder: Path) -> Network:
    with loading(str(folder)):
        try:
            network = shape(**json.loads((folder / "config.json").read_bytes()))
            network.load_state_dict(load_file(folder / "model.safetensors"))
        except (TypeError, RuntimeError):
            raise ValueError("it holds a model of another kind") from None
    return network.to(device()).eval()


def padded(rows: list[list[int]]) -> Tensor:
    width = max(map(len, rows))
    return torch.tensor([row + [PAD] * (width - len(row)) for row in rows], device=device())
