"""The paper's headline stage."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from imagenews.headlines.network import LONGEST_SOURCE, HeadlineNetwork
from imagenews.headlines.pieces import WHERE, pieces
from imagenews.runtimes.torch_lstm import load_network
from imagenews.writing.assignment import Assignment

BATCH = 64


def source_pieces(sentence: str) -> list[str]:
    return pieces(sentence)[:LONGEST_SOURCE]


def equally_long(sources: Sequence[list[str]], size: int = BATCH) -> Iterator[list[int]]:
    """Indexes in batches that need no padding."""
    groups = defaultdict(list)
    for at, source in enumerate(sources):
        groups[len(source)].append(at)
    return (group[start : start + size] for group in groups.values() for start in range(0, len(group), size))


def rewrite(network: HeadlineNetwork, sentences: Sequence[str]) -> list[list[str]]:
    """Each sentence's headlines, best first."""
    sources, found = [source_pieces(sentence) for sentence in sentences], dict[int, list[str]]()
    for batch in equally_long(sources):
        found.update(zip(batch, network.headlines([sources[at] for at in batch]), strict=True))
    return [found[at] for at in range(len(sources))]


class LstmHeadliner:
    def __init__(self, name: str, folder: Path) -> None:
        self.name = name
        self._network = load_network(HeadlineNetwork, folder)

    def write(self, assignments: Sequence[Assignment], attempt: int) -> list[str]:
        """An assignment that is asked for again gets the next headline of its beam."""
        distinct = list(dict.fromkeys(assignments))
        sentences = [f"{one.fact.text} {WHERE}" if one.where else one.fact.text for one in distinct]
        beams = dict(zip(distinct, rewrite(self._network, sentences), strict=True))
        asked: Counter[Assignment] = Counter()
        texts = []
        for one in assignments:
            text = beams[one][(attempt + asked[one]) % len(beams[one])]
            texts.append(text.replace(WHERE, one.where.text if one.where else "").strip())
            asked[one] += 1
        return texts
