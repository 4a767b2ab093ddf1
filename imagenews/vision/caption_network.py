"""The LSTM that turns VGG16's features into a caption."""

import torch
from torch import Tensor, nn

from imagenews.runtimes.torch_beam import Beam, search
from imagenews.runtimes.torch_lstm import END, PAD, START, UNKNOWN, AttentiveDecoder, State, Stored
from imagenews.vision.vgg16 import Features

BEAM = Beam(width=3, longest=22, length_weight=0.5, no_repeat=3)


class CaptionNetwork(Stored):
    def __init__(self, words: list[str], width: int = 256, hidden: int = 384, dropout: float = 0.4) -> None:
        super().__init__()
        self.config = {"width": width, "hidden": hidden, "dropout": dropout, "words": words}
        self.words = words
        self.embedding = nn.Embedding(len(words), width)
        nn.init.normal_(self.embedding.weight, std=width**-0.5)
        self.bias = nn.Parameter(torch.zeros(len(words)))
        self.regions = nn.Sequential(nn.Linear(512, width), nn.ReLU(), nn.LayerNorm(width))
        self.whole = nn.Sequential(nn.Dropout(0.5), nn.Linear(4096, width), nn.ReLU(), nn.LayerNorm(width))
        self.dropout = nn.Dropout(dropout / 2)
        self.decoder = AttentiveDecoder(2 * width, hidden, width, width, dropout)

    def loss(self, features: Features, captions: Tensor, smoothing: float = 0.0) -> Tensor:
        """The mean over words. `captions` has the same number of rows for each picture."""
        states, _ = self._decode(self._look(features), captions[:, :-1], None)
        scored = captions[:, 1:] != PAD
        logits = self._logits(states[scored]).float()
        return nn.functional.cross_entropy(logits, captions[:, 1:][scored], label_smoothing=smoothing)

    def drawn(self, features: Features, each: int) -> tuple[Tensor, Tensor]:
        """Captions drawn at random, so many for each picture, and the log probability of each."""
        for (
            module
        ) in self.modules():  # With dropout, the captions would be drawn from one network and scored by another.
            module.training &= not isinstance(module, nn.Dropout)
        seen = self._look(features)
        words = torch.full((len(seen.whole) * each, 1), START, device=self.bias.device)
        state, barred = None, torch.zeros_like(self.bias.detach())
        barred[[PAD, START, UNKNOWN]] = -1e4
        with torch.no_grad():
            while words.shape[1] <= BEAM.longest and not (ended := (words == END).any(1, keepdim=True)).all():
                states, state = self._decode(seen, words[:, -1:], state)
                odds = (self._logits(states[:, 0]) + barred).softmax(-1).cumsum(-1)
                chosen = torch.searchsorted(odds, torch.rand_like(odds[:, :1]) * odds[:, -1:])
                words = torch.cat([words, chosen.masked_fill(ended, PAD)], 1)
        torch.clear_autocast_cache()  # It holds copies of the weights that were made without gradients.
        logits = (self._logits(self._decode(seen, words[:, :-1], None)[0]) + barred).flatten(0, 1)
        losses = nn.functional.cross_entropy(logits, words[:, 1:].flatten(), ignore_index=PAD, reduction="none")
        return words, -losses.reshape(len(words), -1).sum(1)

    @torch.inference_mode()
    def captions(self, features: Features, beam: Beam = BEAM) -> list[str]:
        seen = self._look(features)

        def step(words: Tensor, state: State | None) -> tuple[Tensor, State]:
            states, state = self._decode(seen, words, state)
            return self._logits(states[:, 0]).log_softmax(-1), state

        return [" ".join(self.words[word] for word in texts[0]) for texts in search(step, len(seen.whole), beam)]

    def _look(self, features: Features) -> Features:
        # A few of VGG16's activations are huge. Their roots are easier to learn from.
        regions, whole = (part.to(self.bias).sqrt() for part in features)
        return Features(self.dropout(self.regions(regions)), self.dropout(self.whole(whole)))

    def _decode(self, seen: Features, words: Tensor, state: State | None) -> tuple[Tensor, State]:
        whole = seen.whole.repeat_interleave(len(words) // len(seen.whole), 0)[:, None].expand(-1, words.shape[1], -1)
        embedded = self.dropout(self.embedding(words) * self.embedding.embedding_dim**0.5)
        return self.decoder.forward(torch.cat([embedded, whole], -1), seen.regions, state)

    def _logits(self, states: Tensor) -> Tensor:
        return nn.functional.linear(states, self.embedding.weight, self.bias)
