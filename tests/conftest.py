import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings
from PIL import ExifTags, Image

from imagenews import Pipeline, Settings
from imagenews.places.gazetteer import Gazetteer
from imagenews.runtimes.cache import model_folder
from imagenews.settings import VISION_MODEL
from imagenews.stages import Stages

ROOT = Path(__file__).parents[1]
EXAMPLES = ROOT / "examples"
DATA = ROOT.parent / "shared" / "data"
needs_data = pytest.mark.skipif(not DATA.is_dir(), reason="needs the reference photos, which are not ours to ship")

settings.register_profile("seeded", derandomize=True, max_examples=150, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_own_settings(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name in Settings.model_fields:
        monkeypatch.delenv(f"IMAGENEWS_{name.upper()}", raising=False)


@pytest.fixture(scope="session")
def gazetteer():
    return Gazetteer()


@pytest.fixture(scope="session")
def pipeline():
    """The real default models."""
    return Pipeline(Settings())


@pytest.fixture
def make_photo(tmp_path):
    """Saves a picture with the given tags. It is red on the left and blue on the right."""

    def make(name="photo.jpg", *, gps=None, exif=None, main=None, size=(96, 64), shade=0, **options):
        image = Image.new("RGB", size, (255, shade, shade))
        image.paste("blue", (size[0] // 2, 0, *size))
        tags = Image.Exif()
        tags.update(main or {})
        for ifd, values in ((ExifTags.IFD.GPSInfo, gps), (ExifTags.IFD.Exif, exif)):
            if values:
                tags[ifd] = values
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        image.save(tmp_path / name, exif=tags.tobytes(), **options)
        return tmp_path / name

    return make


def quiet(done, total):
    pass


def small_model(folder, config):
    """Saves a model with random weights and the real tokenizer."""
    import torch
    from transformers import AutoModelForCausalLM, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(model_folder(VISION_MODEL))
    config.vocab_size = len(tokenizer)
    torch.manual_seed(0)
    AutoModelForCausalLM.from_config(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="session")
def small_llama(tmp_path_factory):
    from transformers import LlamaConfig

    shape = {"hidden_size": 64, "intermediate_size": 128, "num_hidden_layers": 2, "num_attention_heads": 2}
    return small_model(tmp_path_factory.mktemp("llama"), LlamaConfig(initializer_range=0.2, **shape))


@pytest.fixture
def own_cache(monkeypatch, tmp_path):
    """What is converted or computed from the models goes here, and not into the user's cache."""
    monkeypatch.setattr("huggingface_hub.constants.HF_ASSETS_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("HF_ASSETS_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache" / "imagenews"


def gps_at(lat, lon):
    return {1: "NS"[lat < 0], 2: (abs(lat), 0, 0), 3: "EW"[lon < 0], 4: (abs(lon), 0, 0)}


class ScriptedWriter:
    name = "scripted"

    def __init__(self, answer):
        self.answer, self.asked = answer, []

    def write(self, assignments, attempt):
        self.asked += assignments
        return [self.answer(assignment, attempt) for assignment in assignments]


class ScriptedStages(Stages):
    """No models: every photo shows the same thing, and the writer says what it is told to."""

    def __init__(self, scene=None, description="a van standing in brown water on a street", answer=lambda *_: ""):
        super().__init__(Settings())
        self.seen, self.notes_seen = (self.kinds.get(scene), description), []
        self.writer = ScriptedWriter(answer)

    def look(self, pictures, notes):
        self.notes_seen += notes
        return [self.seen] * len(pictures)

    def names(self):
        return {"writer": "scripted"}


def scripted(settings=None, **script):
    return Pipeline(settings, ScriptedStages(**script))


def command(*arguments, first=""):
    return [sys.executable, "-c", f"{first}\nfrom imagenews.cli import main; main()", *map(str, arguments)]


def run(*arguments, first="", typed=None, **env):
    """The command line, in a process of its own. `first` is Python to run before it."""
    options = {"capture_output": True, "encoding": "utf-8", "env": os.environ | env, "input": typed}
    done = subprocess.run(command(*arguments, first=first), **options)
    assert "Traceback" not in done.stderr, done.stderr
    return done


def texts(story):
    return [paragraph.text for paragraph in story.body]
