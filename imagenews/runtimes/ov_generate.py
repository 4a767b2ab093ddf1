"""Generation on a Decoder. Texts join and leave the batch as they go, and guessed tokens are checked along the way."""

from collections import Counter, deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from imagenews.errors import UsageError
from imagenews.runtimes import Decoding
from imagenews.runtimes.ov_decoder import SLOTS, Decoder, Prompt, Reading, Slot
from imagenews.runtimes.ov_llama import LONGEST

CHEAP = 28  # A step with this many tokens costs little more than one with one, since it waits on the weights.
LONGEST_GUESS = 8


@dataclass
class Text:
    prompt: Prompt
    random: np.random.Generator
    written: list[int] = field(default_factory=list)


def generate(
    decoder: Decoder, prompts: Sequence[Prompt], decoding: Decoding, ends: Callable[[int], bool]
) -> list[list[int]]:
    if any(len(prompt.tokens) + decoding.max_tokens > LONGEST for prompt in prompts):
        raise UsageError(f"A prompt and its answer are over the limit of {LONGEST} tokens. Shorten the notes.")
    seen: Counter[tuple[int, ...]] = Counter()
    texts = []
    for prompt in prompts:  # A text's luck depends on nothing else in the batch.
        seen[tuple(prompt.tokens)] += 1
        seeds = [decoding.seed, seen[tuple(prompt.tokens)], *map(abs, prompt.tokens)]
        texts.append(Text(prompt, np.random.default_rng(seeds)))
    waiting, running = deque(texts), dict[Slot, Text]()
    while waiting or running:
        while waiting and len(running) < SLOTS:
            text = waiting.popleft()
            running[decoder.slot_for(text.prompt, running)] = text
        spare = min(LONGEST_GUESS, CHEAP // len(running) - 1)
        guesses = [_guess(text, min(spare, decoding.max_tokens - len(text.written) - 1)) for text in running.values()]
        work = [
            Reading(slot, Prompt(text.prompt.tokens + text.written + guess, text.prompt.image), len(guess) + 1)
            for (slot, text), guess in zip(running.items(), guesses, strict=True)
        ]
        for (slot, text), guess, rows in zip(list(running.items()), guesses, decoder.logits(work), strict=True):
            for logits, guessed in zip(rows, [*guess, None], strict=True):
                text.written.append(token := _chosen(logits, decoding, text.random))
                if ends(token) or len(text.written) == decoding.max_tokens:
                    del running[slot]
                if slot not in running or token != guessed:
                    break
    return [text.written for text in texts]


def _guess(text: Text, count: int) -> list[int]:
    """The writer mostly copies: guess that it goes on from the prompt's best match for what it has just written."""
    source = [token for token in text.prompt.tokens if token >= 0]
    for inserted in range(min(3, len(text.written)) if count > 0 else 0):
        tail = text.written[: len(text.written) - inserted]
        for size in (3, 2, 1):
            for end in range(size, len(source)):
                if source[end - size : end] == tail[-size:]:
                    return source[end : end + count]
    return []


def _chosen(logits: NDArray[np.float32], decoding: Decoding, random: np.random.Generator) -> int:
    if not decoding.temperature:
        return int(logits.argmax())
    best = np.sort(np.argpartition(logits, -decoding.top_k)[-decoding.top_k :])
    return int(best[(logits[best] / decoding.temperature + random.gumbel(size=len(best))).argmax()])
