"""OpenVINO beside torch, and the cache of converted models."""

import json
import os
import subprocess
import sys
import time

import numpy as np
import pytest
from conftest import EXAMPLES, run

from imagenews import UsageError
from imagenews.photos.pixels import read_pixels
from imagenews.runtimes import Decoding, Question, ov_decoder, ov_generate
from imagenews.runtimes.choice import text_model, vision_model
from imagenews.runtimes.converted import converted
from imagenews.settings import VISION_MODEL

PROMPTS = [f"Fact: {count} homes flooded, no injuries\nWhere: in Moka\nNews:" for count in range(100, 160)]
CONVERT = """
import sys, time
from pathlib import Path
from imagenews.runtimes.converted import converted
def convert(out, report):
    with open("started", "a") as log: log.write("x")
    (out / "first").touch(); time.sleep(float(sys.argv[1])); (out / "second").touch()
print(*sorted(path.name for path in converted("test", [], "1", convert).iterdir()))
"""
NO_AVX512 = "from numpy._core._multiarray_umath import __cpu_features__ as cpu; cpu.update(AVX512VNNI=0, AVX512BF16=0)"


def test_int8_sees_what_the_unquantised_model_sees(pipeline):
    images = [read_pixels(EXAMPLES / name) for name in ("cat.jpg", "rocket.jpg")]
    seen, margins = [], []
    for model in (pipeline.stages.vision, vision_model(VISION_MODEL, "torch")):
        seen.append(np.stack(encodings := model.encode(images)))
        scores = model.score([Question(one, "Is there a cat in this photo?") for one in encodings], ["Yes", "No"])
        margins.append(scores[:, 0] - scores[:, 1])
    cosines = (seen[0] * seen[1]).sum(-1) / np.prod(np.linalg.norm(seen, axis=-1), axis=0)
    assert cosines.mean() > 0.995
    assert margins[0] == pytest.approx(margins[1], abs=0.5) and margins[0][0] > 0 > margins[0][1]


def test_guesses_steps_and_company_do_not_change_a_text(pipeline, monkeypatch):
    model = pipeline.stages.writer._model
    together = model.generate(PROMPTS, Decoding(30))
    assert all(f"{count} homes were flooded in Moka" in text for count, text in enumerate(together, 100))
    assert model.generate(PROMPTS[-2:], Decoding(30)) == together[-2:]
    monkeypatch.setattr(ov_generate, "LONGEST_GUESS", 0)
    monkeypatch.setattr(ov_decoder, "STEP", 7)
    assert model.generate(PROMPTS[:2], Decoding(30)) == together[:2]


def test_sampling_is_seeded_and_gives_a_repeated_prompt_other_wordings(small_llama, own_cache):
    model, decoding = text_model(small_llama, None), Decoding(6, stops="", temperature=1.0, seed=1)
    texts = model.generate(["a", "b", "b"], decoding)
    assert texts[1] != texts[2] and model.generate(["b"], decoding) == texts[1:2]
    with pytest.raises(UsageError, match="2048 tokens"):
        model.generate(["word " * 3000], decoding)


def test_a_cpu_without_avx512_writes_the_same_story(own_cache):
    arguments = ["write", EXAMPLES / "cat.jpg", "--notes", "40 homes flooded. bridge shut - police", "--json"]
    story = json.loads(run(*arguments, first=NO_AVX512, ONEDNN_MAX_CPU_ISA="AVX2").stdout)
    lead, second, photo = (paragraph["text"] for paragraph in story["body"][:3])
    assert lead.startswith("Forty homes were flooded in Curepipe") and second == "The bridge was shut, police said."
    assert " cat" in photo and "int8" in story["models"]["writer"]


def test_a_conversion_survives_a_kill_and_a_race(own_cache, tmp_path):
    def start(seconds):
        return subprocess.Popen([sys.executable, "-c", CONVERT, str(seconds)], stdout=subprocess.PIPE, text=True)

    killed = start(60)
    while not list(own_cache.glob("*/*/first")):
        time.sleep(0.05)
    racing = [start(0.3), start(0.3)]
    killed.kill()
    assert [process.communicate()[0] for process in racing] == ["first second\n"] * 2
    assert (tmp_path / "started").read_text() == "xx"


def test_another_adapter_or_version_is_converted_anew(own_cache, tmp_path):
    def folder(content, version):
        (tmp_path / "adapter").write_text(content)
        return converted("test", [tmp_path / "adapter"], version, lambda *_: None)

    assert folder("a", "1") == folder("a", "1") not in (folder("b", "1"), folder("a", "2"))


def test_a_conversion_that_is_long_unused_makes_way(own_cache):
    old, recent = (converted("test", [], version, lambda *_: None) for version in "12")
    os.utime(old, (0, 0))
    assert set(converted("test", [], "3", lambda *_: None).parent.glob("test-*")) > {recent} and not old.exists()
