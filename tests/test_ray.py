"""A real Ray cluster of two nodes, on loopback."""

import os
import secrets
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import pytest
from conftest import command, free_port, kept, run
from scripts import FATAL

pytest.importorskip("ray")
QUIET = {
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_AUTH_MODE": "token",
    "RAY_AUTH_TOKEN": secrets.token_hex(32),
    "PYTHONPATH": str(Path(__file__).parent),
}
# Each worker notes its process and its node as it loads the models.
SCRIPTED = """
import functools, os
def pipeline(settings, log=os.path.abspath("loads")):
    import os, ray, scripts
    if ray.is_initialized():
        with open(log, "a") as loads: print(os.getpid(), ray.get_runtime_context().get_node_id(), file=loads)
    return scripts.scripted(fragile=True, pause=0.5)
import imagenews.cli.batch as command
from imagenews.newsroom.ray_crew import RayCrew
command._crew = lambda settings, address: RayCrew(functools.partial(pipeline, settings), address)
"""
LOOPBACK = "127.0.0.2"  # Ray would swap 127.0.0.1 for the address that other machines can reach.


@pytest.fixture(scope="module")
def cluster():
    with tempfile.TemporaryDirectory(prefix="ray") as home:  # A short path, since Ray puts sockets in it.
        # Without this file, Ray asks the clouds' metadata addresses where it is running.
        Path(home, "ray_bootstrap_config.yaml").write_text("{}")
        port, nodes = free_port(), []
        common = ["--num-cpus=1", f"--node-ip-address={LOOPBACK}", "--object-store-memory=100000000", "--block"]
        head = ["--head", f"--port={port}", "--include-dashboard=false", f"--temp-dir={home}", "--disable-usage-stats"]
        try:
            for options in (head, [f"--address={LOOPBACK}:{port}"]):
                command = [Path(sys.executable).with_name("ray"), "start", *options, *common]
                env = os.environ | QUIET | {"HOME": home, "PYTHONUNBUFFERED": "1"}
                nodes.append(
                    subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True, start_new_session=True)
                )
                assert any("runtime started" in line for line in nodes[-1].stdout)
            yield f"{LOOPBACK}:{port}"
        finally:
            for node in nodes:
                with suppress(ProcessLookupError):
                    os.killpg(node.pid, signal.SIGKILL)


def loads():
    return [line.split() for line in Path("loads").read_text().splitlines()] if Path("loads").exists() else []


def test_a_worker_that_is_killed_midway_loses_nothing(cluster, make_photo):
    for number in range(160):
        make_photo(f"in/{number:03}.jpg", seed=number + 1)
    arguments = command("batch", "in", "--out", "out", "--ray", cluster, first=SCRIPTED)
    batch = subprocess.Popen(arguments, env=os.environ | QUIET, stdout=subprocess.PIPE, text=True)
    batch.stdout.readline()
    while len(loads()) < 2 and batch.poll() is None:
        time.sleep(0.05)
    os.kill(int(loads()[0][0]), signal.SIGKILL)
    assert len(batch.stdout.readlines()) == 159 and batch.wait() == 0
    assert [(story.photos[0].file, story.status) for story in kept("out")] == [
        (f"{n:03}.jpg", "draft") for n in range(160)
    ]
    assert len({node for _, node in loads()}) == 2 and len(loads()) <= 4


def test_a_photo_that_kills_every_worker_fails_alone(cluster, make_photo):
    make_photo("in/bad.jpg", shade=FATAL), make_photo("in/good.jpg")
    done = run("batch", "in", "--out", "out", "--ray", cluster, first=SCRIPTED, **QUIET)
    assert done.returncode == 1 and "bad.jpg: It could not be drafted in 3 tries" in done.stderr
    assert [story.status for story in kept("out")] == ["failed", "draft"]
