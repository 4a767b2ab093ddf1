"""The paper's writer. BLOOM's weights are too large to test with, so a small one is built from its configuration."""

import json
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest
import torch
from conftest import EXAMPLES, quiet, run, scripted, small_model, texts
from transformers import BloomConfig

from imagenews import ImagenewsError, Settings
from imagenews.runtimes.cache import model_config
from imagenews.runtimes.torch_qlora import answer_loss, qlora_model
from imagenews.training import writer, writer_set
from imagenews.training.fit import Schedule
from imagenews.writing.prompt import PAPER, templates_for
from imagenews.writing.writer import ArticleWriter, load_writer

NOTES = "40 homes flooded. bridge shut - police. 2 hurt"


@pytest.fixture(scope="module")
def small_bloom(tmp_path_factory):
    config = BloomConfig(hidden_size=128, n_layer=2, n_head=2, initializer_range=0.1)
    return small_model(tmp_path_factory.mktemp("bloom"), config)


def written_by(writer):
    pipeline = scripted(answer=lambda one, _: "Forty homes flooded in Curepipe" * (one.task == "headline"))
    pipeline.stages.headliner, pipeline.stages.writer = pipeline.stages.writer, writer
    return pipeline.write([EXAMPLES / "cat.jpg"], NOTES)


def test_the_first_layer_still_learns_after_an_evaluation_pass(small_bloom):
    model, _ = qlora_model(small_bloom, rank=4)
    tuned = {name.split(".lora")[0].rpartition(".")[2] for name, one in model.named_parameters() if one.requires_grad}
    assert tuned == {"query_key_value", "dense", "dense_h_to_4h", "dense_4h_to_h"}
    first = model.get_submodule("base_model.model.transformer.h.0.self_attention.query_key_value")
    assert first.base_layer.weight.quant_type == "nf4"
    with torch.no_grad():
        answer_loss(model.eval(), [([5, 6], [7, 8])])
    answer_loss(model.train(), [([5, 6], [7, 8])]).backward()
    assert first.lora_B["default"].weight.grad.abs().sum() > 0


def test_bloom_is_trained_saved_loaded_and_writes(small_bloom, tmp_path, monkeypatch):
    monkeypatch.setattr(writer, "CHECK_EVERY", 40)
    templates = templates_for(model_config(small_bloom))
    real = writer_set.lessons(sorted(writer_set.EXAMPLES.glob("*.jsonl"))[:1], None, 0, templates)[0]
    assert any(prompt.startswith("Write a news article") and "\n" in answer.strip() for prompt, answer in real)

    asked = Remembering("")
    written_by(ArticleWriter("", asked, PAPER))
    lessons = [(asked.prompts[0], "Forty homes were flooded.\nThe bridge was shut, police said.")]
    adapter = writer.Adapter(small_bloom, templates, rank=16)
    losses = writer.train_writer(adapter, lessons, lessons, Schedule(120, 1e-2), tmp_path / "tuned", quiet)
    assert losses[-1]["held_out"] < losses[0]["train"] / 4
    story = written_by(load_writer(str(tmp_path / "tuned")))
    assert texts(story)[:2] == ["Forty homes were flooded.", "The bridge was shut, police said."]
    assert [paragraph.written_by for paragraph in story.body[:3]] == ["model", "model", "fallback"]


class Remembering:
    def __init__(self, article):
        self.article, self.prompts = article, []

    def generate(self, prompts, decoding):
        self.prompts, self.decoding = self.prompts + prompts, decoding
        return [self.article for _ in prompts]


def test_only_an_articles_supported_sentences_are_kept():
    model = Remembering("Two people were hurt. Three people died.\nThe bridge was shut, police said. More rain is due.")
    story = written_by(ArticleWriter("bloom", model, PAPER))
    (prompt,) = model.prompts
    assert "Headline: Forty homes flooded in Curepipe\nLocation: in Curepipe\nFacts:\n- 40 homes flooded" in prompt
    assert (model.decoding.temperature, model.decoding.max_tokens) == (0.1, 512)
    ours = [paragraph.text for paragraph in story.body if paragraph.written_by == "model"]
    assert ours == ["The bridge was shut, police said.", "Two people were hurt."]
    assert "died" not in str(texts(story)) and "Forty homes flooded." in texts(story)


def test_the_preset_with_no_adapter_says_so(small_bloom):
    story = json.loads(
        run("write", EXAMPLES / "cat.jpg", "--preset", "paper", "--writer", small_bloom, "--json").stdout
    )
    assert story["models"] == {"captioner": "vgg16-lstm", "headliner": "lstm", "writer": f"{small_bloom} (no adapter)"}
    assert {paragraph["written_by"] for paragraph in story["body"]} == {"fallback"}


def test_the_preset_with_no_download_names_the_option(tmp_path):
    assert Settings(preset="paper").writer == "bigscience/bloom-1b7"
    done = run("write", EXAMPLES / "cat.jpg", "--preset", "paper", HF_HUB_CACHE=str(tmp_path), HF_HUB_OFFLINE="1")
    assert (done.returncode, done.stdout) == (1, "")
    assert "bigscience/bloom-1b7 could not be downloaded" in done.stderr and "--writer" in done.stderr


def test_a_writer_on_a_server():
    class Server(BaseHTTPRequestHandler):
        def do_GET(self):
            self.answer({"data": [{"id": "big-model"}]} if self.path == "/v1/models" else {})

        def do_POST(self):
            asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            self.answer({"choices": [{"text": " Two people were hurt." * (asked["model"] == "big-model")}]})

        def answer(self, body):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

    with HTTPServer(("127.0.0.1", 0), Server) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        served = load_writer(f"http://127.0.0.1:{server.server_port}/v1")
        story = written_by(served)
        with pytest.raises(ImagenewsError, match="no usable answer"):
            load_writer(f"http://127.0.0.1:{server.server_port}/elsewhere")
        server.shutdown()
    assert served.name == "big-model (on a server)"
    assert [paragraph.text for paragraph in story.body if paragraph.written_by == "model"] == ["Two people were hurt."]
