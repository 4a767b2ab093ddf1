"""The commands as a user runs them. `write` and `batch` use the real models."""

import json
import shutil
from pathlib import Path

import pytest
from conftest import EXAMPLES, run

CAT = EXAMPLES / "cat.jpg"
NO_NETWORK = """
import socket, sys
def refuse(*_): print("CONNECTED", file=sys.stderr); raise OSError("no network")
socket.socket.connect = socket.getaddrinfo = refuse
sys.modules.update(torch=None, transformers=None)
"""


def test_inspect_goes_on_past_a_bad_file_and_loads_no_model_library():
    Path("empty.jpg").touch()
    done = run(
        "inspect", "empty.jpg", CAT, "--json", first="import sys; sys.modules.update(torch=None, transformers=None)"
    )
    photo = json.loads(done.stdout)
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
    assert photo.keys() >= {"file", "lat", "lon", "taken_at", "width", "height", "warnings", "place"}
    assert photo["place"].keys() >= {"name", "region", "country", "country_code", "distance_km", "label"}
    assert (photo["file"], photo["taken_at"]) == ("cat.jpg", "2024-03-09T16:20:00+04:00")


def test_an_option_beats_the_environment_which_beats_the_file():
    Path("imagenews.toml").write_bytes(b'\xef\xbb\xbfhome_country = "MU"\r\n')

    def label(*options, **env):
        return json.loads(run("inspect", CAT, "--json", *options, **env).stdout)["place"]["label"]

    assert label() == label("--home-country", "MU", IMAGENEWS_HOME_COUNTRY="FR") == "Curepipe"
    assert label(IMAGENEWS_HOME_COUNTRY="FR") == "Curepipe, Mauritius"
    Path("imagenews.toml").write_text('home_county = "MU"')
    assert "home_county" in run("inspect", CAT).stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["write", CAT, "--place", "Springfield"], "ambiguous"),
        (["write", CAT, "--time", "01/02/2024"], "two ways"),
        (["write", CAT, "--notes", "word " * 501], "500 words"),
        (["batch", ".", "--out", "out"], "no photos"),
    ],
)
def test_wrong_usage_is_one_line_before_any_model_loads(arguments, cause):
    done = run(*arguments, first="import sys; sys.modules['openvino'] = None")
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)
    assert cause in done.stderr


def test_a_model_that_cannot_be_downloaded_is_one_line(tmp_path):
    done = run("write", CAT, HF_HUB_CACHE=str(tmp_path), HF_HUB_OFFLINE="1")
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
    assert "could not be downloaded" in done.stderr


def test_batch_then_write_with_no_network_and_no_torch(pipeline):
    assert pipeline.stages.names()  # The models are downloaded and converted by now.
    shutil.copytree(EXAMPLES, "in")
    Path("in/cut.jpg").write_bytes(CAT.read_bytes()[:9000])
    Path("sitecustomize.py").write_text(NO_NETWORK)  # It reaches the batch's other processes too.
    done = run("batch", "in", "--out", "in/out", "--json", PYTHONPATH=str(Path.cwd()))
    stories = {story["photos"][0]["file"]: story for story in map(json.loads, done.stdout.splitlines())}
    assert (done.returncode, sorted(stories)) == (1, ["cat.jpg", "coffee.jpg", "rocket.jpg"])
    assert "cut.jpg is truncated" in done.stderr and "CONNECTED" not in done.stderr
    for name, story in stories.items():
        assert name.removesuffix(".jpg") in story["body"][0]["text"] and story["scene"] is None
        assert Path("in", name).read_bytes() == (EXAMPLES / name).read_bytes()
    assert "0 drafted, 3 done before, 1 failed" in run("batch", "in", "--out", "in/out").stderr

    done = run("write", CAT, "missing.jpg", "--notes", "cat rescued from drain - fire service", "--out", "in/out")
    assert done.returncode == 1 and "CUREPIPE, Mauritius — A cat was rescued" in done.stdout
    assert len(Path("in/out/stories.jsonl").read_bytes().splitlines()) == 4
