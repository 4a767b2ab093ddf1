"""Train the LSTM captioner on VGG16's features, and measure it."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from random import Random

import torch
from sacrebleu import BLEU

from imagenews.errors import UsageError
from imagenews.progress import Report
from imagenews.runtimes.torch_device import device
from imagenews.runtimes.torch_lstm import END, MARKS, START, UNKNOWN, load_network, padded
from imagenews.training.caption_set import CaptionedPicture, features_of
from imagenews.training.cider import Cider
from imagenews.training.curves import RECORD, Losses
from imagenews.training.fit import Course, Schedule, fit
from imagenews.training.rows import split_off
from imagenews.vision.caption_network import CaptionNetwork
from imagenews.vision.vgg16 import Features

PICTURES, CAPTIONS = 16, 5  # in a batch, and for each of its pictures
LONGEST = 24  # words
RAREST = 4  # uses of a word in the vocabulary
SMOOTHING = 0.1
FIRST_STAGE, POLISH_EPOCHS = "likelihood", 3


def caption_words(caption: str) -> list[str]:
    return re.findall(r"\w+(?:[-']\w+)*", caption.lower())


def train_captioner(pictures: Sequence[CaptionedPicture], schedule: Schedule, out: Path, report: Report) -> Losses:
    train, held_out = ([one for one in pictures if one.split == split] for split in ("train", "dev"))
    if not held_out:
        train, held_out = split_off(train, "file")
    parts = features_of(train, report), features_of(held_out, report)
    features = Features(*map(torch.cat, zip(*parts, strict=True)))
    counts = Counter(word for one in train for caption in one.captions for word in caption_words(caption))
    words = MARKS + [word for word, count in counts.most_common() if count >= RAREST]
    numbers = {word: number for number, word in enumerate(words)}
    texts = [
        [[START, *(numbers.get(word, UNKNOWN) for word in caption_words(text)[:LONGEST]), END] for text in one.captions]
        for one in (*train, *held_out)
    ]
    torch.manual_seed(schedule.seed)
    network = CaptionNetwork(words).to(device())

    def loss(batch: list[int]) -> torch.Tensor:
        captions = padded([texts[at][turn % len(texts[at])] for at in batch for turn in range(CAPTIONS)])
        return network.loss(Features(*(part[batch] for part in features)), captions, SMOOTHING)

    def reward(batch: list[int]) -> torch.Tensor:
        """Self-critical training: of a picture's drawn captions, those above their mean CIDEr are made likelier."""
        drawn, likelihoods = network.drawn(Features(*(part[batch] for part in features)), CAPTIONS)
        rows = drawn.reshape(len(batch), CAPTIONS, -1).tolist()
        captions = ([[word for word in row if word > START] for row in some] for some in rows)
        scores = torch.tensor(list(map(cider.scores, batch, captions)), device=device())
        push = ((scores - scores.mean(1, keepdim=True)).flatten() * likelihoods).mean()
        return -scores.mean() - (push - push.detach())  # It reads as minus the score, and has the gradient of the push.

    random = Random(schedule.seed)
    epochs = [_batches(random.sample(range(len(train)), len(train))) for _ in range(schedule.epochs + POLISH_EPOCHS)]
    unseen = _batches(range(len(train), len(texts)))
    about = {"pictures": len(train), "captions": sum(len(one.captions) for one in train), "words": len(words)}
    first = out / FIRST_STAGE
    if not (first / RECORD).exists():
        steps = [batch for epoch in epochs[: schedule.epochs] for batch in epoch]
        fit(Course(network, steps, unseen, loss, network.save, len(epochs[0]), about), schedule, first, report)
    network = load_network(CaptionNetwork, first).train()
    if network.words != words:
        raise UsageError(f"{out} holds an unfinished run with other data. Choose another --out.")
    cider = Cider([[text[1:] for text in captions] for captions in texts])
    steps = [batch for epoch in epochs[schedule.epochs :] for batch in epoch]
    gentle = Schedule(POLISH_EPOCHS, schedule.learning_rate / 20, schedule.seed)
    return fit(Course(network, steps, unseen, reward, network.save, len(epochs[0]), about), gentle, out, report)


def _batches(indexes: Sequence[int]) -> list[list[int]]:
    return [list(indexes[start : start + PICTURES]) for start in range(0, len(indexes), PICTURES)]


def evaluate_captioner(folder: Path, pictures: Sequence[CaptionedPicture], report: Report) -> list[str]:
    """Corpus BLEU-1 to BLEU-4 over lower-case words, with the brevity penalty."""
    network, features = load_network(CaptionNetwork, folder), features_of(pictures, report)
    batches = (Features(*(part[batch] for part in features)) for batch in _batches(range(len(pictures))))
    written = [caption for batch in batches for caption in network.captions(batch)]
    references = [
        [" ".join(caption_words(one.captions[turn % len(one.captions)])) for one in pictures]
        for turn in range(max(len(one.captions) for one in pictures))
    ]
    scores = (BLEU(tokenize="none", max_ngram_order=order).corpus_score(written, references) for order in (1, 2, 3, 4))
    return [f"{bleu.score / 100:.3f}" for bleu in scores]
