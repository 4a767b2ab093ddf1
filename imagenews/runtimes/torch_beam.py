"""Beam search, for several sources at once."""

from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor

from imagenews.runtimes.torch_device import device
from imagenews.runtimes.torch_lstm import END, PAD, START, UNKNOWN, State

Step = Callable[[Tensor, State | None], tuple[Tensor, State]]
"""From each beam's last word to the log probabilities of its next one."""


@dataclass(frozen=True)
class Beam:
    width: int
    longest: int
    length_weight: float
    """0 ranks texts by their probability, which favours short ones, and 1 by their mean over words."""
    no_repeat: int
    """No run of this many words comes twice."""


@torch.inference_mode()
def search(step: Step, sources: int, beam: Beam) -> list[list[list[int]]]:
    """Each source's texts, best first."""
    words = torch.full((sources * beam.width, 1), START, device=device())
    scores = torch.full((sources, beam.width), -torch.inf, device=device())
    scores[:, 0] = 0
    first_rows = torch.arange(sources, device=device())[:, None] * beam.width
    state = None
    for _ in range(beam.longest):
        ended = (words == END).any(1)
        if ended.all():
            break
        following, state = step(words[:, -1:], state)
        following[:, [PAD, START, UNKNOWN]] = -torch.inf
        _forbid_repeats(following, words, beam.no_repeat)
        following[ended] = -torch.inf
        following[ended, PAD] = 0
        best, choices = following.topk(beam.width)
        totals = scores.reshape(-1, 1) + best
        lengths = (words > END).sum(1, keepdim=True) + 1
        kept = (totals / lengths**beam.length_weight).reshape(sources, -1).topk(beam.width).indices
        rows = (first_rows + kept // beam.width).flatten()
        scores = totals.reshape(sources, -1).gather(1, kept)
        words = torch.cat([words[rows], choices.reshape(sources, -1).gather(1, kept).reshape(-1, 1)], 1)
        state = tuple(part[rows] for part in state)
    found = words.reshape(sources, beam.width, -1).tolist()
    return [[[word for word in text if word > UNKNOWN] for text in texts] for texts in found]


def _forbid_repeats(following: Tensor, words: Tensor, size: int) -> None:
    if words.shape[1] >= size:
        runs = words.unfold(1, size, 1)
        repeated = (runs[:, :, :-1] == words[:, None, 1 - size :]).all(-1)
        following.scatter_(1, torch.where(repeated, runs[:, :, -1], PAD), -torch.inf)
