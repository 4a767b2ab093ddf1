import json
from random import Random

import pytest
import torch
from conftest import EXAMPLES, quiet
from PIL import Image

from imagenews import UsageError
from imagenews.photos.pixels import read_pixels
from imagenews.training import writer, writer_set
from imagenews.training.fit import Course, Schedule, fit
from imagenews.training.judge import inventions
from imagenews.training.roughen import roughen
from imagenews.training.rows import read_rows
from imagenews.training.scenes import evaluate_scenes, train_proposer
from imagenews.training.writer_scores import CASES, Case
from imagenews.vision.scenes import Proposer
from imagenews.writing.prompt import TUNED
from imagenews.writing.writer import load_writer

STORIES = sorted(writer_set.EXAMPLES.glob("*.jsonl"))


class Stopped(Exception):
    pass


def stop_at(step):
    def report(done, _):
        if done == step:
            raise Stopped

    return report


def test_qlora_learns_resumes_and_loads(small_llama, tmp_path, monkeypatch, own_cache):
    monkeypatch.setattr(writer, "CHECK_EVERY", 20)
    examples = writer_set.writer_set(STORIES[:1], None, seed=0)[0][:4]
    lessons = writer_set.lessons(STORIES[:1], None, 0, TUNED)[0][:4]

    def train(out, report, epochs=100):
        adapter = writer.Adapter(small_llama, TUNED, rank=16)
        return writer.train_writer(adapter, lessons, lessons, Schedule(epochs, 1e-2), tmp_path / out, report)

    with pytest.raises(Stopped):
        train("resumed", stop_at(30))
    with pytest.raises(UsageError, match="other data or options"):
        train("resumed", quiet, epochs=99)
    steps = []
    losses = train("resumed", lambda done, _: steps.append(done))
    assert steps[0] == 21 and losses[-1]["held_out"] < losses[0]["held_out"] / 2
    assert losses == train("whole", quiet)
    assert Image.open(tmp_path / "whole" / "loss.png").width == 500

    for runtime in ("torch", "openvino"):
        written = load_writer(str(tmp_path / "whole"), runtime).write([one.assignment for one in examples], attempt=0)
        assert sum(text.split()[:1] == one.text.split()[:1] for text, one in zip(written, examples, strict=True)) >= 2


def test_training_stops_when_the_held_out_loss_stops_falling(tmp_path):
    model, saved = torch.nn.Linear(1, 1, bias=False), []
    torch.nn.init.zeros_(model.weight)

    def loss(target):  # On its way to 10, the weight passes the 1 that is best for the held-out batch.
        return (model.weight.sum() - target) ** 2

    course = Course(model, [10.0] * 200, [1.0], loss, lambda _: saved.append(model.weight.item()), check_every=5)
    losses = fit(course, Schedule(1, 0.1), tmp_path, quiet)
    assert losses[-1]["step"] < 50 and abs(saved[-1] - 1) < 0.3


def test_example_stories_come_from_a_spreadsheet_too(tmp_path):
    rows = "Headline;Note;Text\r\nBridge shut;bridge shut;The bridge was shut.\r\n;2 hurt;Two people were hurt.\r\n"
    (tmp_path / "own.csv").write_text(rows + "Bus stolen;bus stolen;A bus was stolen.", encoding="utf-8-sig")
    train, held_out = writer_set.writer_set([tmp_path / "own.csv"], None, seed=0)
    assert {one.text for one in held_out} >= {"The bridge was shut.", "Two people were hurt."}
    assert "A bus was stolen." in {one.text for one in train}


def test_there_are_enough_examples_and_no_test_case_among_them():
    stories = [story for path in STORIES for story in read_rows(path, writer_set.ExampleStory)]
    cases = read_rows(CASES / "writer-test.jsonl", Case)
    assert len(stories) >= 1500 and len(cases) >= 150
    assert not {story.article[0].text for story in stories} & {case.article[0] for case in cases}


def test_a_bad_row_is_reported_by_line(tmp_path):
    (tmp_path / "own.jsonl").write_text("\n" + json.dumps({"headline": "No article"}) + "\n{")
    with pytest.raises(UsageError, match=r"line 2: article.*\n.*line 3"):
        writer_set.writer_set([tmp_path / "own.jsonl"], None, seed=0)


def test_a_sentence_becomes_a_note_with_its_quote_intact():
    notes = {roughen('"The Bridge was safe," the mayor said.', Random(seed)) for seed in range(20)}
    assert len(notes) > 3 and all('"The Bridge was safe"' in note and "mayor" in note for note in notes)


def test_inventions_are_found():
    assert inventions('Forty-two homes flooded in Moka, and "all is lost."', "40 homes flooded") == [
        "all is lost.",
        "42",
        "Moka",
    ]
    assert inventions("Forty homes flooded on Monday, and no one died.", "40 homes flooded mon, none died") == []


def test_scenes_train_and_are_measured(pipeline, tmp_path):
    photos = [(label, read_pixels(EXAMPLES / name)) for label, name in (("pet", "cat.jpg"), ("ordinary", "coffee.jpg"))]
    train_proposer(pipeline.stages.vision, photos, tmp_path, lambda *_: None)
    mirrored = [pixels.transpose(Image.Transpose.FLIP_LEFT_RIGHT) for _, pixels in photos]
    assert Proposer(tmp_path).propose(pipeline.stages.vision.encode(mirrored)) == ["pet", "ordinary"]
    rows = evaluate_scenes(pipeline.stages, {"examples": photos}, lambda *_: None)
    assert (rows[0][1:], rows[2][1]) == (["0.0% (0 of 1)", "no scene 1"], "0.0% (0 of 1)")
