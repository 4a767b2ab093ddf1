"""The paper's captioner and headline rewriter: the shipped weights, and training new ones."""

import json
import shutil
from pathlib import Path

import pytest
import torch
from conftest import DATA, EXAMPLES, needs_data, quiet, run
from hypothesis import given
from hypothesis import strategies as st

from imagenews import Fact, Pipeline, Settings, UsageError
from imagenews.headlines.network import HeadlineNetwork
from imagenews.headlines.pieces import joined, pieces
from imagenews.headlines.rewriter import rewrite
from imagenews.runtimes.torch_beam import Beam, search
from imagenews.runtimes.torch_lstm import END, load_network
from imagenews.stages import Stages
from imagenews.training import headliner
from imagenews.training.caption_set import read_captioned
from imagenews.training.fit import Schedule
from imagenews.vision.description import as_phrase
from imagenews.vision.vgg16 import Vgg16
from imagenews.writing.assignment import Assignment

WORDS = [
    "spraying",
    "took",
    "taken",
    "Flooded",
    "homes",
    "lies",
    "was",
    "Zwelethu's",
    "Rs",
    "1,200",
    "6",
    "a.m.",
    "35%",
]


def test_vgg16_has_the_papers_size():
    assert sum(weight.numel() for weight in Vgg16().parameters()) == 134_260_544


@pytest.mark.parametrize(
    ("caption", "headline"),
    [
        ("a pile of garbage lying along the side of a road", "garbage lies along side of road in Pune"),
        ("two zebus dragging a wooden cart through the mud", "two zebus drag cart through mud in Pune"),
    ],
)
def test_a_caption_becomes_a_headline_with_its_unseen_words(caption, headline):
    task = Assignment(
        "headline", Fact(id="", source="caption", text=caption), Fact(id="", source="place", text="in Pune")
    )
    (written,) = Stages(Settings(headliner="lstm")).headliner.write([task], attempt=0)
    assert written.lower().endswith(headline.lower())


@needs_data
def test_the_papers_stages_see_rubbish(pipeline):
    own = Pipeline(Settings(preset="paper"))
    own.stages.writer = pipeline.stages.writer
    story = own.write([DATA / "scenes" / "rubbish" / "3.jpg"], place="Pune")
    assert story.headline_by == "model" and story.headline.endswith("in Pune") and story.scene is None
    assert "often describes what is not there" in story.to_confirm[0]
    assert {"garbage", "trash", "rubbish"} & set(story.headline.lower().split())


@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=8).map(" ".join))
def test_pieces_join_up_again(text):
    cut = pieces(text)
    assert joined([piece.lower() for piece in cut], {piece.lower(): piece for piece in cut}) == text


@pytest.mark.parametrize(
    ("sentence", "phrase"),
    [
        ("a dog is running on the grass", "a dog running on the grass"),
        ("two dogs play in the snow", "two dogs playing in the snow"),
        ("a man in a hat sits on a bench and reads a book", "a man in a hat sitting on a bench and reading a book"),
        ("a man on a bike ride near a fruit stand", "a man on a bike ride near a fruit stand"),
        ("a boy doing a jump on a play structure", "a boy doing a jump on a play structure"),
    ],
)
def test_a_sentence_becomes_a_phrase(sentence, phrase):
    assert as_phrase(sentence) == phrase


def test_a_beam_finds_what_a_greedy_choice_misses():
    odds = torch.full((8, 8), 1e-9)
    odds[1, 4], odds[1, 5] = 0.6, 0.4
    odds[4, 6], odds[4, 7], odds[5:, END] = 0.51, 0.49, 1

    def best(width):
        return search(lambda words, _: (odds[words[:, 0]].log(), ()), 2, Beam(width, 5, 0.0, 2))[1][0]

    assert (best(1), best(2)) == ([4, 6], [5])


def test_a_newsroom_trains_a_captioner_from_a_spreadsheet(own_cache):
    shutil.copytree(EXAMPLES, "pictures")
    shutil.copy("pictures/cat.jpg", "pictures/other.jpg")
    shutil.copy("pictures/rocket.jpg", "pictures/last.jpg")
    rows = ["cat.jpg;A cat sleeps.;train", "rocket.jpg;A rocket, on a pad;train"] * 4
    rows += ["other.jpg;A cat sleeps;dev", "last.jpg;A rocket on a pad;test"]
    Path("own.csv").write_text("\r\n".join(["File;Caption;Split", *rows]), encoding="utf-8-sig")
    data = ["--captions", "own.csv", "--pictures", "pictures"]
    assert "--captioner own" in run("train", "captioner", *data, "--out", "own", "--epochs", 12).stdout
    assert "already holds" in run("train", "captioner", *data, "--out", "own").stderr
    assert "| 1.000 | 1.000 |" in run("evaluate", "captioner", *data, "--model", "own").stdout
    own = Pipeline(Settings(captioner="own"))
    (shot,), _ = own.read([EXAMPLES / "cat.jpg"])
    assert own.stages.captioner.describe([shot.picture], [None]) == ["a cat sleeping"]


def test_every_missing_picture_is_reported_by_line(tmp_path):
    (tmp_path / "own.jsonl").write_text("\n".join(json.dumps({"file": name, "caption": "A cat"}) for name in "ab"))
    with pytest.raises(UsageError, match=r"line 1: a is not in .*\n.*line 2: b is not"):
        read_captioned(tmp_path / "own.jsonl")


def test_a_new_rewriter_learns_to_copy(tmp_path, monkeypatch):
    monkeypatch.setattr(headliner, "own_pairs", lambda _: ([], []))
    monkeypatch.setattr(headliner, "KNOWN", 20)
    names = [f"K{a}{b}{c}o" for a in "aeiou" for b in "bdfgklmnprst" for c in "lrwyz"]
    pairs = [
        headliner.Pair(sentence=f"Police arrested {name} on Friday.", headline=f"Police arrest {name}")
        for name in names
    ]
    headliner.train_headliner(pairs, True, Schedule(6, 3e-3), tmp_path, quiet)
    (beam,) = rewrite(load_network(HeadlineNetwork, tmp_path), ["Police arrested Zwelethu on Friday."])
    assert beam[0] == "police arrest Zwelethu"
