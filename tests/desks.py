"""A real desk in a process of its own, with scripted models."""

import os
import re
import signal
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import requests
from conftest import command, until

from imagenews.archive import Archive, accounts

PASSWORD = "a long password"
SCRIPTED = f"""
import functools, sys
sys.path.insert(0, {str(Path(__file__).parent)!r})
import scripts, imagenews.webapp.server
imagenews.webapp.server.Pipeline = functools.partial(scripts.scripted, scene="flood", pause=%s)
"""


class Client(requests.Session):
    def __init__(self, url, process=None):
        super().__init__()
        self.url, self.process, self.trust_env = url, process, False

    def request(self, method, path, **options):
        return super().request(method, self.url + path, **options | {"timeout": 60, "allow_redirects": False})

    def send_story(self, *photos, **fields):
        return self.post(
            "/api/stories", files=[("photos", (path.name, path.read_bytes())) for path in photos], data=fields
        )

    def drafted(self, story_id):
        until(lambda: self.get(f"/api/stories/{story_id}/progress").json()["ahead"] is None)
        return self.get(f"/api/stories/{story_id}").json()

    def story_of(self, *photos, **fields):
        return self.drafted(self.send_story(*photos, **fields).json()["id"])


@contextmanager
def serving(data, *options, pause=0, first=None):
    arguments = command(
        "serve", "--port", 0, "--data", data, *options, first=SCRIPTED % pause if first is None else first
    )
    process = subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True, start_new_session=True)
    try:
        yield Client(re.search(r"http://[\d.:]+", process.stderr.readline())[0], process)
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
    assert "Traceback" not in (complaints := process.stderr.read()), complaints


def add_users(data, **roles):
    """Returns a token for each."""
    with Archive(data).writing() as database:
        for name, role in roles.items():
            accounts.add(database, accounts.User(name, role), PASSWORD)
        return {name: accounts.issue(database, name) for name in roles}
