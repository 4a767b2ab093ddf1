"""A converted Llama with its attention cache, which remembers what each of a few dozen texts has read so far."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from operator import eq
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy._core.multiarray import _set_madvise_hugepage  # type: ignore[attr-defined]
from numpy.typing import NDArray

from imagenews.runtimes import Encoding
from imagenews.runtimes.ov_core import Graph, ov
from imagenews.runtimes.ov_llama import LONGEST

SLOTS = 48
STEP = 128  # tokens; for larger steps, OpenVINO makes a second copy of the weights in another layout
BLOCK = 32  # tokens; OpenVINO's page size on a CPU


@dataclass(frozen=True)
class Prompt:
    tokens: list[int]
    """A negative one is a row of `image`, counted from its end."""
    image: Encoding | None = None


@dataclass(eq=False)
class Slot:
    number: int
    held: Prompt = field(default_factory=lambda: Prompt([]))

    def known(self, prompt: Prompt) -> int:
        """How many of the prompt's first tokens need not be read again."""
        new, old = prompt.tokens, self.held.tokens if prompt.image is self.held.image else []
        return next((at for at, same in enumerate(map(eq, new, old)) if not same), min(len(new), len(old)))


class Reading(NamedTuple):
    slot: Slot
    prompt: Prompt
    wanted: int
    """Logits are wanted after each of this many last tokens."""

    @property
    def past(self) -> int:
        return min(self.slot.known(self.prompt), len(self.prompt.tokens) - self.wanted)


class Decoder:
    def __init__(self, folder: Path) -> None:
        self._graph = Graph(folder, "f32", paged=True)
        self._request = self._graph.request
        self._embeddings = np.load(folder / "embeddings.npy", mmap_mode="r")
        self._slots = [Slot(number) for number in range(SLOTS)]
        self._caches = []  # OpenVINO only borrows them.
        _set_madvise_hugepage(False)  # In huge pages, one long text would make every slot take its room.
        for port in self._graph.inputs:
            if port.any_name.startswith(("key_cache", "value_cache")):
                # Pages of zeros take no memory until they are written to.
                shape = [SLOTS * LONGEST // BLOCK, *(size.get_length() for size in list(port.partial_shape)[1:])]
                self._caches.append(np.zeros(shape, np.float16))
                self._request.set_tensor(port, ov.Tensor(self._caches[-1], shared_memory=True))
        self._step([Reading(self._slots[0], Prompt([0]), 1)])  # The first step lays the weights out.
        self._graph.release_file()

    def slot_for(self, prompt: Prompt, taken: Collection[Slot]) -> Slot:
        """The one that has read most of it, such as its image, or else the one longest unused."""
        slot = max((slot for slot in self._slots if slot not in taken), key=lambda slot: slot.known(prompt))
        self._slots.remove(slot)
        self._slots.append(slot)
        return slot

    def logits(self, work: Sequence[Reading]) -> list[NDArray[np.float32]]:
        """The work is packed into full steps, so a text may be read over several."""
        found: dict[Slot, NDArray[np.float32]] = {}
        step: list[Reading] = []
        room = STEP
        for one in work:
            while (unread := len(one.prompt.tokens) - one.past) > room:
                if (part := min(room, unread - one.wanted)) > 0:
                    step.append(Reading(one.slot, Prompt(one.prompt.tokens[: one.past + part], one.prompt.image), 1))
                found |= self._step(step)
                step, room = [], STEP
            step.append(one)
            room -= unread
        found |= self._step(step)
        return [found[one.slot] for one in work]

    def _step(self, work: Sequence[Reading]) -> dict[Slot, NDArray[np.float32]]:
        pasts = [one.past for one in work]
        embedded, positions, blocks = [], [], []
        for (slot, prompt, _), past in zip(work, pasts, strict=True):
            tokens = np.array(prompt.tokens[past:])
            embedded.append(self._embeddings[tokens.clip(0)].astype(np.float32))
            if prompt.image is not None:
                embedded[-1][tokens < 0] = prompt.image[tokens[tokens < 0]]
            positions.append(np.arange(past, len(prompt.tokens)))
            blocks.append(np.arange(-(-len(prompt.tokens) // BLOCK)) * SLOTS + slot.number)
            slot.held = Prompt([])  # In case the step is interrupted.
        begins, counts = np.cumsum([0, *map(len, positions)]), [one.wanted for one in work]
        numbers = {
            "rows": [row for end, count in zip(begins[1:], counts, strict=True) for row in range(end - count, end)],
            "past_lens": pasts,
            "subsequence_begins": begins,
            "block_indices": np.concatenate(blocks),
            "block_indices_begins": np.cumsum([0, *map(len, blocks)]),
            "max_context_len": max(len(one.prompt.tokens) for one in work),
        }
        inputs = {"inputs_embeds": np.concatenate(embedded), "position_ids": np.concatenate(positions)}
        for name, values in (inputs | {name: np.array(values, np.int32) for name, values in numbers.items()}).items():
            self._request.set_tensor(name, ov.Tensor(values))
        logits = self._request.infer()[0][:, 0]
        for one in work:
            one.slot.held = one.prompt
        return dict(zip((one.slot for one in work), np.split(logits, np.cumsum(counts)[:-1]), strict=True))
