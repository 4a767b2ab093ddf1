"""Kills, crashes, a full disk and a rival batch."""

import os
import signal
import sqlite3
import subprocess
import sys
import time
from pathlib import Path
from random import Random

import pytest
from conftest import kept, run_batch, taken
from scripts import FATAL

BATCH = f"""
import sys
from contextlib import closing
from functools import partial
from pathlib import Path
sys.path.insert(0, {str(Path(__file__).parent)!r})
from scripts import scripted
from imagenews import ImagenewsError, Settings
from imagenews.newsroom import batch, crews, folder, scan, views
try:
    out = folder.WorkingFolder(Path("out"), Settings())
    crew = crews.LocalCrew(partial(scripted, pause=0.02), 3)
    with closing(batch.Batch(out, crew, True, lambda story: print(story.id))) as work:
        assert not work.run(scan.scan(Path("in").resolve())).failures
    views.refresh(out)
except (ImagenewsError, OSError) as error:
    sys.exit(str(error))
"""
COUNT = 60


@pytest.fixture
def photos(make_photo):
    """They come in pairs, each pair a story."""
    for number in range(COUNT):
        make_photo(f"in/{number:02}.jpg", seed=number + 1, **taken(lat=-20 - number // 2 / 100))


def start(first=""):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, "start_new_session": True}
    return subprocess.Popen([sys.executable, "-uc", first + BATCH], **pipes)


def assert_each_story_once():
    stories = kept("out")
    pairs = sorted(sorted(photo.file for photo in story.photos) for story in stories)
    assert pairs == [[f"{number:02}.jpg", f"{number + 1:02}.jpg"] for number in range(0, COUNT, 2)]
    assert {(story.status, story.revision) for story in stories} == {("draft", 2)}
    assert len(Path("out/stories.jsonl").read_bytes().splitlines()) == len(stories)
    assert len(list(Path("out/photos").glob("[!.]*"))) == COUNT
    assert sqlite3.connect("out/archive.sqlite").execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def progress():
    """Photos read, plus stories drafted."""
    try:
        query = "SELECT (SELECT count(*) FROM sources) + (SELECT count(*) FROM revisions WHERE action = 'drafted')"
        return sqlite3.connect("file:out/archive.sqlite?mode=ro", uri=True).execute(query).fetchone()[0]
    except sqlite3.Error:
        return 0


def test_kills_at_random_points(photos):
    random = Random(6)
    for point in sorted([*random.sample(range(1, COUNT), 2), COUNT, *random.sample(range(COUNT, COUNT * 3 // 2), 2)]):
        running = start()
        while progress() < point and running.poll() is None:
            time.sleep(0.002)
        time.sleep(random.random() / 50)
        (os.killpg if point % 2 else os.kill)(running.pid, signal.SIGKILL)
        running.communicate(timeout=30)  # It returns only when the helpers have gone too.
    assert start().wait() == 0
    assert_each_story_once()


def test_two_batches_at_once(photos):
    both = [start(), start()]
    outputs = [one.communicate() for one in both]
    assert [one.returncode for one in both] == [0, 0], outputs
    assert len("".join(output for output, _ in outputs).split()) == COUNT // 2
    assert_each_story_once()


def test_a_disk_that_fills_up(photos):
    for room in (500, 200_000, 330_000):  # bytes that a file may have
        full = start(f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room}))")
        _, complaint = full.communicate()
        assert full.returncode == 1 and "Traceback" not in complaint and "disk" in complaint, complaint
    assert start().wait() == 0
    assert_each_story_once()


def test_a_photo_that_crashes_the_models_is_tried_alone_and_costs_only_itself(make_photo):
    for number in range(4):
        make_photo(f"in/{number}.jpg", seed=number + 1, shade=FATAL * (number == 2))
    summary, _ = run_batch("in", "out", fragile=True)
    assert summary.failures == ["2.jpg: It could not be drafted in 3 tries: the program crashed."]
    assert [story.status for story in kept("out")] == ["draft", "draft", "failed", "draft"]
    assert run_batch("in", "out")[0].drafted == 1
