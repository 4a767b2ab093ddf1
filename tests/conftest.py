import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random

import pytest
from hypothesis import settings
from PIL import ExifTags, Image
from playwright.sync_api import sync_playwright
from scripts import scripted

from imagenews import Pipeline, Settings
from imagenews.archive import Archive, stories
from imagenews.newsroom.batch import Batch
from imagenews.newsroom.crews import LocalCrew
from imagenews.newsroom.folder import WorkingFolder
from imagenews.newsroom.scan import scan
from imagenews.photos.pixels import read_pixels
from imagenews.pipeline import Shot
from imagenews.places.gazetteer import Gazetteer
from imagenews.runtimes.cache import model_folder
from imagenews.settings import VISION_MODEL
from imagenews.vision.picture import Picture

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

    def make(name="photo.jpg", *, gps=None, exif=None, main=None, size=(96, 64), shade=0, seed=0, **options):
        image = Image.new("RGB", size, (255, shade, shade))
        image.paste("blue", (size[0] // 2, 0, *size))
        if seed:  # It makes the pixels its own.
            image.paste(Image.frombytes("L", (16, 16), Random(seed).randbytes(256)), (size[0] - 16, 0))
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


def command(*arguments, first=""):
    return [sys.executable, "-c", f"{first}\nfrom imagenews.cli import main; main()", *map(str, arguments)]


def run(*arguments, first="", typed=None, **env):
    """The command line, in a process of its own. `first` is Python to run before it."""
    options = {"capture_output": True, "encoding": "utf-8", "env": os.environ | env, "input": typed}
    done = subprocess.run(command(*arguments, first=first), **options)
    assert "Traceback" not in done.stderr, done.stderr
    return done


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def until(done, seconds=120):
    deadline = time.monotonic() + seconds
    while not done():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)


def taken(lat=-20.3163, lon=57.5259, clock="10:00"):
    """Arguments for make_photo."""
    return {"gps": gps_at(lat, lon), "exif": {36867: f"2024:01:15 {clock}:00"}}


def run_batch(source, out, group=True, settings=None, **script):
    """A batch with scripted models, and with its real processes."""
    folder, told = WorkingFolder(Path(out), settings or Settings()), []
    with closing(Batch(folder, LocalCrew(partial(scripted, settings, **script)), group, told.append)) as batch:
        summary = batch.run(scan(Path(source).resolve()))
    return summary, told


def kept(out):
    return list(stories.every(Archive(Path(out))))


def keep(folder, story):
    folder.keep(story, [Shot(photo, Picture(read_pixels(photo.path))) for photo in story.photos])
    return story


@pytest.fixture
def folder(tmp_path):
    return WorkingFolder(tmp_path / "out", Settings())


CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
AWKWARD = """Hawai`i's "north" shore a\\1 {{7*7}} {% ${x} </script></textarea><img src=x onerror=alert(1)>"""


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("needs Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


def watched(page):
    """Requests to other machines are stopped and listed in `page.outside`; errors in `page.errors`."""
    page.errors, page.outside = [], []
    page.on("console", lambda message: message.type == "error" and page.errors.append(message.text))
    page.on("pageerror", lambda error: page.errors.append(str(error)))
    page.route("https://**/*", lambda route: (page.outside.append(route.request.url), route.abort()))
    return page


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield watched(context.new_page())


def texts(story):
    return [paragraph.text for paragraph in story.body]
