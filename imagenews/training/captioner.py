"""Train the LSTM captioner on VGG16's features, and measure it."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from random import Random

import torch
from sacrebleu import BLEU

from imagenews.progress import Report
from imagenews.runtimes.torch_device import device
from imagenews.runtimes.torch_lstm import END, MARKS, START, UNKNOWN, load_network, padded
from imagenews.training.caption_set import CaptionedPicture, features_of
from imagenews.training.curves import Losses
from imagenews.training.fit import Course, Schedule, fit
from imagenews.training.rows import split_off
from imagenews.vision.caption_network import CaptionNetwork
from imagenews.vision.vgg16 import Features

PICTURES, CAPTIONS = 16, 5  # in a batch, and for each of its pictures
LONGEST = 24  # words
RAREST = 4  # uses of a word in the vocabulary
SMOOTHING = 0.1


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

    random = Random(schedule.seed)
    epochs = [_batches(random.sample(range(len(train)), len(train))) for _ in range(schedule.epochs)]
    steps = [batch for epoch in epochs for batch in epoch]
    about = {"pictures": len(train), "captions": sum(len(one.captions) for one in train), "words": len(words)}
    course = Course(network, steps, _batches(range(len(train), len(texts))), loss, network.save, len(epochs[0]), about)
    return fit(course, schedule, out, report)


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
