"""Measure the LSTM rewriter beside its baselines, and beside the writer."""

from pathlib import Path

from imagenews.headlines.network import HeadlineNetwork
from imagenews.headlines.rewriter import LstmHeadliner, rewrite
from imagenews.pipeline import Pipeline
from imagenews.runtimes.torch_lstm import load_network
from imagenews.training.headliner import Pair
from imagenews.training.rows import read_rows
from imagenews.training.writer_scores import BATCH, CASES, Case, prepare_cases, rouge, share
from imagenews.writing.rewrite import write_checked


def on_pairs(path: Path, model: Path, baseline: Path | None) -> list[list[str]]:
    """The network's first headline, unchecked."""
    pairs = read_rows(path, Pair)
    sentences = [pair.sentence for pair in pairs]
    systems = {
        name: [beam[0] for beam in rewrite(load_network(HeadlineNetwork, folder), sentences)]
        for name, folder in (("LSTM with attention and copying", model), ("The same without", baseline))
        if folder
    }
    systems["The sentence's first ten words"] = [" ".join(sentence.split()[:10]) for sentence in sentences]
    references, kinds = [pair.headline for pair in pairs], ("rouge1", "rouge2", "rougeL")
    rows = [[name, *(rouge(references, texts, [kind], 3) for kind in kinds)] for name, texts in systems.items()]
    return [["Model", "ROUGE-1 F", "ROUGE-2 F", "ROUGE-L F"], *rows]


def on_cases(split: str, photos: Path, model: Path) -> list[list[str]]:
    """The headlines that a story would get."""
    cases, pipeline = read_rows(CASES / f"writer-{split}.jsonl", Case), Pipeline()
    starts = range(0, len(cases), BATCH)
    drafts = [draft for at in starts for draft in prepare_cases(cases[at : at + BATCH], photos, pipeline)]
    wanted = [one for draft in drafts for one in draft.assignments if one.task == "headline"]
    rows = [["Headliner", "ROUGE-L F", "Pass the check"]]
    for name, author in (("lstm", LstmHeadliner("lstm", model)), ("writer", pipeline.stages.writer)):
        written = write_checked(wanted, author, author)
        stories = [draft.story(written, None, {}, None) for draft in drafts]
        overlap = rouge([case.headline for case in cases], [story.headline for story in stories], ["rougeL"], 3)
        rows.append([name, overlap, share([story.headline_by == "model" for story in stories])])
    return rows
