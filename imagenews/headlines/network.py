"""An LSTM encoder and decoder with attention, which either writes a word of its own or copies one."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

from imagenews.headlines.pieces import joined
from imagenews.runtimes.torch_beam import Beam, search
from imagenews.runtimes.torch_lstm import END, PAD, START, UNKNOWN, AttentiveDecoder, State, Stored, padded

BEAM = Beam(width=4, longest=24, length_weight=1.0, no_repeat=2)
LONGEST_SOURCE = 64  # pieces
WORD_DROPOUT = 0.05  # It teaches the network to copy words that it does not know.


class Reading(NamedTuple):
    words: Tensor
    """A word outside the vocabulary has a number past its end, so that it can be copied all the same."""
    memory: Tensor
    summary: Tensor


class HeadlineNetwork(Stored):
    """Sources that go through together must be equally long. `words` come in their usual spelling."""

    def __init__(
        self, words: list[str], written: int, attention: bool = True, width: int = 128, hidden: int = 256
    ) -> None:
        super().__init__()
        self.config = {"written": written, "attention": attention, "width": width, "hidden": hidden, "words": words}
        self._words, self._numbers = words, {word.lower(): number for number, word in enumerate(words)}
        self._attention = attention
        self.embedding, self.capitals = nn.Embedding(len(words), width), nn.Embedding(2, width)
        nn.init.normal_(self.embedding.weight, std=width**-0.5)
        self.encoder = nn.LSTM(width, hidden // 2, num_layers=2, batch_first=True, bidirectional=True)
        self.dropout = nn.Dropout(0.15)
        self.decoder = AttentiveDecoder(width + hidden, hidden, hidden, width + hidden, 0.15)
        self.bias = nn.Parameter(torch.zeros(written))  # Only the first words of the vocabulary can be written.

    def loss(self, sources: Sequence[list[str]], headlines: Sequence[list[str]]) -> Tensor:
        """The mean over words."""
        reading = self._read(sources)
        pairs = zip(headlines, sources, strict=True)
        targets = padded([[START, *self._numbered(headline, source), END] for headline, source in pairs])
        logits, _ = self._decode(reading, targets[:, :-1], None)
        wanted, odds = targets[:, 1:, None], logits.float().log_softmax(-1)
        copies = (reading.words[:, None] == wanted) & self._attention
        own = odds.gather(2, torch.where(wanted < len(self.bias), wanted, UNKNOWN))
        own = own.masked_fill((wanted >= len(self.bias)) & copies.any(2, keepdim=True), -torch.inf)
        ways = torch.cat([own, odds[:, :, len(self.bias) :].masked_fill(~copies, -torch.inf)], 2)
        return -ways.logsumexp(2)[wanted[:, :, 0] != PAD].mean()

    @torch.inference_mode()
    def headlines(self, sources: Sequence[list[str]], beam: Beam = BEAM) -> list[list[str]]:
        """Each source's headlines, best first."""
        reading = Reading(*(part.repeat_interleave(beam.width, 0) for part in self._read(sources)))

        def step(words: Tensor, state: State | None) -> tuple[Tensor, State]:
            logits, state = self._decode(reading, words, state)
            odds = logits[:, 0].softmax(-1)
            total = odds.new_zeros(len(words), len(self._words) + LONGEST_SOURCE)
            total[:, : len(self.bias)] = odds[:, : len(self.bias)]
            total.scatter_add_(1, reading.words, odds[:, len(self.bias) :])
            return total.scatter_(1, words, 0).log(), state  # No word twice running.

        found = search(step, len(sources), beam)
        return [[self._text(text, source) for text in texts] for source, texts in zip(sources, found, strict=True)]

    def _numbered(self, text: list[str], source: list[str]) -> list[int]:
        copied = {piece.lower(): len(self._words) + at for at, piece in enumerate(source)}
        return [self._numbers.get(piece.lower()) or copied.get(piece.lower(), UNKNOWN) for piece in text]

    def _text(self, numbers: list[int], source: list[str]) -> str:
        known = self._words + source
        written = [known[number] for number in numbers]
        # A capital on the source's first word says nothing, unless the word is new to us.
        spellings = {piece.lower(): piece for piece in [*written, *source[1:]]}
        return joined([piece.lower() for piece in written], spellings)

    def _embedded(self, words: Tensor) -> Tensor:
        unknown = words >= len(self._words)
        if self.training:
            unknown |= torch.rand(words.shape, device=words.device) < WORD_DROPOUT
        return self.embedding.forward(words.masked_fill(unknown, UNKNOWN)) * float(self.embedding.embedding_dim**0.5)

    def _read(self, sources: Sequence[list[str]]) -> Reading:
        words = padded([self._numbered(source, source) for source in sources])
        capitals = padded([[int(piece[0].isupper()) for piece in source] for source in sources])
        memory, (last, _) = self.encoder(self.dropout(self._embedded(words) + self.capitals(capitals)))
        return Reading(words, memory, torch.cat([last[-2], last[-1]], -1)[:, None])

    def _decode(self, reading: Reading, words: Tensor, state: State | None) -> tuple[Tensor, State]:
        """The logits of the words that it can write, then those of the source's words."""
        memory = reading.memory if self._attention else reading.summary
        place = reading.summary.expand(-1, words.shape[1], -1)
        if self._attention:  # After a copied word, the decoder is told where in the source that word stood.
            same = (words[:, :, None] == reading.words[:, None]).to(memory.dtype)
            place = torch.where(same.any(2, keepdim=True), same / same.sum(2, keepdim=True).clamp(1) @ memory, place)
        states, state = self.decoder(torch.cat([self.dropout(self._embedded(words)), place], -1), memory, state)
        own, pointer = states.split([self.embedding.embedding_dim, memory.shape[2]], -1)
        copies = (pointer @ reading.memory.transpose(1, 2)).add(0 if self._attention else -torch.inf)
        own = nn.functional.linear(own, self.embedding.weight[: len(self.bias)], self.bias)
        return torch.cat([own, copies], -1), state
