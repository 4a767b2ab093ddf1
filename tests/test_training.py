import json
from random import Random

import pytest
import torch
from conftest import EXAMPLES
from PIL import Image
from safetensors.torch import load_file

from imagenews import UsageError
from imagenews.photos.pixels import read_pixels
from imagenews.runtimes.cache import model_folder
from imagenews.settings import VISION_MODEL
from imagenews.training import writer, writer_set
from imagenews.training.judge import inventions
from imagenews.training.roughen import roughen
from imagenews.training.rows import read_rows
from imagenews.training.scenes import evaluate_scenes, train_proposer
from imagenews.training.writer_scores import CASES, Case
from imagenews.vision.scenes import Proposer
from imagenews.writing.writer import load_writer

STORIES = sorted(writer_set.EXAMPLES.glob("*.jsonl"))


class Stopped(Exception):
    pass


@pytest.fixture(scope="module")
def small_base(tmp_path_factory):
    """A small Llama with random weights and the real tokenizer."""
    from transformers import AutoTokenizer, LlamaConfig, LlamaForCausalLM

    folder, tokenizer = tmp_path_factory.mktemp("base"), AutoTokenizer.from_pretrained(model_folder(VISION_MODEL))
    torch.manual_seed(0)
    shape = {"hidden_size": 64, "intermediate_size": 128, "num_hidden_layers": 2, "num_attention_heads": 2}
    LlamaForCausalLM(LlamaConfig(vocab_size=len(tokenizer), initializer_range=0.2, **shape)).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)


def test_qlora_learns_resumes_and_loads(small_base, tmp_path, monkeypatch):
    monkeypatch.setattr(writer, "CHECKPOINT_EVERY", 20)
    examples = writer_set.writer_set(STORIES[:1], None, seed=0)[0][:4]
    recipe = writer.Recipe(small_base, epochs=100, rank=16, learning_rate=1e-2)

    def stop(done, _):
        if done == 30:
            raise Stopped

    with pytest.raises(Stopped):
        writer.train_writer(recipe, examples, examples, tmp_path / "resumed", stop)
    first_layer = "base_model.model.model.layers.0.self_attn.q_proj.lora_B.weight"
    early = load_file(tmp_path / "resumed" / "adapter_model.safetensors")[first_layer].clone()
    steps = []
    losses = writer.train_writer(recipe, examples, examples, tmp_path / "resumed", lambda done, _: steps.append(done))
    assert steps[0] == 21 and losses[-1]["held_out"] < losses[0]["held_out"] / 2
    assert not torch.equal(early, load_file(tmp_path / "resumed" / "adapter_model.safetensors")[first_layer])
    assert losses == writer.train_writer(recipe, examples, examples, tmp_path / "whole", lambda *_: None)

    written = load_writer(str(tmp_path / "whole")).write([example.assignment for example in examples], attempt=0)
    assert (
        sum(text.split()[:1] == example.text.split()[:1] for text, example in zip(written, examples, strict=True)) >= 2
    )
    with pytest.raises(UsageError, match="already holds"):
        writer.train_writer(recipe, examples, examples, tmp_path / "whole", lambda *_: None)


def test_there_are_enough_examples_and_no_test_case_among_them():
    stories = [story for path in STORIES for story in read_rows(path, writer_set.ExampleStory)]
    cases = read_rows(CASES / "writer-test.jsonl", Case)
    assert len(stories) >= 1500 and len(cases) >= 150
    assert not {story.article[0].text for story in stories} & {case.article[0] for case in cases}


def test_a_bad_row_is_reported_by_line(tmp_path):
    (tmp_path / "own.jsonl").write_text("\n" + json.dumps({"headline": "No article"}))
    with pytest.raises(UsageError, match="line 2: article"):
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
