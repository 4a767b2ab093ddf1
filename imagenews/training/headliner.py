"""Train the LSTM headline rewriter."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

import torch
from pydantic import BaseModel

from imagenews.headlines.network import HeadlineNetwork
from imagenews.headlines.pieces import WHERE, pieces
from imagenews.headlines.rewriter import equally_long, source_pieces
from imagenews.progress import Report
from imagenews.runtimes.torch_device import device
from imagenews.runtimes.torch_lstm import MARKS
from imagenews.training.curves import Losses
from imagenews.training.fit import Course, Schedule, fit
from imagenews.training.rows import Text, read_rows, split_off
from imagenews.training.writer_set import EXAMPLES, writer_set

CAPTION_PAIRS = Path(__file__).with_name("headlines")
WRITTEN, KNOWN = 4_000, 12_000  # words
OWN_TURNS = 3  # Our pairs are few, and are the ones that look like the rewriter's real work.
LONGEST_HEADLINE = 24  # pieces

Pieces = tuple[list[str], list[str]]


class Pair(BaseModel):
    sentence: Text
    headline: Text


def own_pairs(seed: int) -> tuple[list[Pair], list[Pair]]:
    """Model-written captions and notes with their headlines: to train on, and held out."""
    random = Random(seed)
    captions = [pair for path in sorted(CAPTION_PAIRS.glob("*.jsonl")) for pair in read_rows(path, Pair)]
    places = [f" {WHERE}" if random.random() < 0.85 else "" for _ in captions]
    placed = [Pair(sentence=a.sentence + b, headline=a.headline + b) for a, b in zip(captions, places, strict=True)]
    return split_off([*placed, *_from_stories(seed)], "sentence")


def _from_stories(seed: int) -> Iterator[Pair]:
    for assignment, text in writer_set(sorted(EXAMPLES.glob("*.jsonl")), None, seed)[0]:
        if assignment.task == "headline" and assignment.where:
            yield Pair(sentence=f"{assignment.fact.text} {WHERE}", headline=text.replace(assignment.where.text, WHERE))
        elif assignment.task == "headline":
            yield Pair(sentence=assignment.fact.text, headline=text)


def train_headliner(pairs: Sequence[Pair], attention: bool, schedule: Schedule, out: Path, report: Report) -> Losses:
    (theirs, theirs_held), (ours, ours_held) = split_off(pairs, "sentence"), own_pairs(schedule.seed)
    train, held_out = _in_pieces(theirs) + _in_pieces(ours) * OWN_TURNS, _in_pieces(theirs_held + ours_held)
    words = _vocabulary(train)
    torch.manual_seed(schedule.seed)
    network = HeadlineNetwork(words, min(WRITTEN, len(words)), attention).to(device())
    random, steps = Random(schedule.seed), []
    for _ in range(schedule.epochs):
        epoch = _batches(random.sample(train, len(train)))
        steps += random.sample(epoch, len(epoch))

    def loss(batch: list[Pieces]) -> torch.Tensor:
        return network.loss([source for source, _ in batch], [headline for _, headline in batch])

    about = {"pairs": len(theirs), "own_pairs": len(ours), "attention": attention}
    course = Course(network, steps, _batches(held_out), loss, network.save, max(1, len(epoch) // 2), about)
    return fit(course, schedule, out, report)


def _in_pieces(pairs: Sequence[Pair]) -> list[Pieces]:
    return [(source_pieces(pair.sentence), pieces(pair.headline)[:LONGEST_HEADLINE]) for pair in pairs]


def _batches(texts: Sequence[Pieces]) -> list[list[Pieces]]:
    return [[texts[at] for at in batch] for batch in equally_long([source for source, _ in texts])]


def _vocabulary(texts: Sequence[Pieces]) -> list[str]:
    """The headlines' commonest words and then the sentences', each as it is usually spelled in mid-sentence."""
    spellings = Counter(piece for source, _ in texts for piece in source[1:])
    usual = {piece.lower(): piece for piece, _ in reversed(spellings.most_common())}
    written = Counter(piece.lower() for _, headline in texts for piece in headline).most_common(WRITTEN)
    read = Counter(piece.lower() for source, _ in texts for piece in source).most_common(KNOWN)
    return MARKS + [usual.get(word, word) for word in dict(written + read)][: KNOWN - len(MARKS)]
