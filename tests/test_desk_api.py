"""The desk over HTTP: its API, its guards and its limits."""

import io
import socket
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from zipfile import ZipFile

import pytest
from conftest import EXAMPLES, kept, run, run_batch, taken, until
from desks import PASSWORD, SCRIPTED, Client, add_users, serving


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("desk")) as client:
        yield client


@pytest.fixture(scope="module")
def users(tmp_path_factory):
    """A client for each user of a desk that requires a login, and one for nobody."""
    tokens = add_users(data := tmp_path_factory.mktemp("locked"), anya="editor", raj="reporter", mira="reporter")
    with serving(data, "--login") as nobody:
        clients = {name: Client(nobody.url) for name in tokens}
        for name, client in clients.items():
            client.headers["Authorization"] = f"Bearer {tokens[name]}"
        yield clients | {"nobody": nobody}


def test_the_real_models_draft_and_translate_an_upload(pipeline, tmp_path):
    assert pipeline.stages.names()
    with serving(tmp_path / "data", first="") as desk:
        sent = desk.send_story(EXAMPLES / "cat.jpg", notes="cat rescued from drain - fire service")
        story = desk.drafted(sent.json()["id"])
        translated = desk.post(f"/api/stories/{story['id']}/translations/mfe").json()
    assert (sent.status_code, story["status"], story["photos"][0]["file"]) == (202, "draft", "cat.jpg")
    assert story["body"][0]["text"].startswith("A cat was rescued from a drain in Curepipe")
    assert "Kirpip" in translated["translations"]["mfe"]["body"][0]["text"]


def test_a_retry_is_the_same_story_and_other_notes_are_another(desk, make_photo):
    photo = make_photo("a:b é.jpg", seed=1)
    first = desk.story_of(photo, notes="bridge shut", place="Pune", place_source="search", time="2024-01-15T10:42")
    again = desk.send_story(photo, notes="bridge shut", place="Pune", place_source="search", time="2024-01-15T10:42")
    assert again.json()["id"] == desk.send_story(photo).json()["id"] == first["id"]
    about = first["photos"][0]
    assert (about["file"], about["position_source"], about["time_source"]) == ("a:b é.jpg", "search", "typed")
    assert first["taken_at"] == "2024-01-15T10:42:00+05:30" and not about["warnings"]
    assert f"The photo is also in story {first['id']}." in desk.story_of(photo, notes="2 hurt")["to_confirm"]


def test_bad_input_is_refused_with_its_cause(desk, make_photo):
    photo, text = make_photo(seed=2), Path("notes.jpg")
    text.write_text("not a photo")
    for answer, status, cause in (
        (desk.send_story(photo, text), 422, "notes.jpg is not a photo"),
        (desk.send_story(notes="bridge shut"), 422, "1 to 30 photos"),
        (desk.send_story(*[photo] * 31), 422, "1 to 30 photos"),
        (desk.send_story(photo, notes="word " * 501), 422, "500 words"),
        (desk.send_story(photo, place="Springfield"), 422, "ambiguous"),
        (desk.send_story(photo, time="soon"), 422, "Write it like"),
        (desk.send_story(uploaded="0" * 64), 422, "Send it again"),
        (desk.get("/api/stories/nonsense"), 404, "no story"),
        (desk.get("/api/stories?since=yesterday"), 422, "since"),
        (desk.post("/api/spelling", data=(b"x" * 100_000 for _ in range(11))), 413, "MB"),
    ):
        assert answer.status_code == status and cause in answer.json()["detail"], answer.text
    assert desk.get("/pictures/..%2Farchive.sqlite").status_code == desk.get("/nowhere").status_code == 404


def test_too_large_an_upload_is_refused_before_it_is_sent(desk):
    with socket.create_connection(("127.0.0.1", int(desk.url.rpartition(":")[2])), 10) as line:
        line.sendall(b"POST /api/photos HTTP/1.1\r\nHost: localhost\r\nContent-Length: 102000000\r\n\r\n")
        assert line.recv(12) == b"HTTP/1.1 413"


@pytest.mark.parametrize(
    "header",
    [
        {"Host": "rebound.example"},
        {"Host": "127.0.0.1.example"},
        {"X-Forwarded-For": "127.0.0.1"},
        {"Forwarded": "for=127.0.0.1"},
        {"Origin": "https://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_without_a_login_only_this_machines_own_pages_are_answered(desk, header):
    assert desk.post("/api/spike", json={"ids": ["none"]}, headers=header).status_code == 403
    assert desk.post("/api/spike", json={"ids": ["none"]}, headers={"Origin": desk.url}).status_code == 404


def test_another_address_requires_accounts():
    done = run("serve", "--host", "0.0.0.0", "--port", 0)
    assert done.returncode == 2 and "imagenews users add" in done.stderr
    assert "10 characters" in run("users", "add", "anya", typed="short\n").stderr
    run("users", "add", "anya", "--role", "editor", typed=f"{PASSWORD}\r\n")
    token = run("users", "token", "anya").stdout.strip()
    assert run("users", "list").stdout == "anya\teditor\n" and len(token) > 40
    assert not any(secret.encode() in Path("stories/archive.sqlite").read_bytes() for secret in (PASSWORD, token))


def test_with_a_login_nothing_is_open_but_the_login(users, make_photo):
    story, nobody = users["raj"].story_of(make_photo(seed=3)), users["nobody"]
    picture = f"/pictures/{story['photos'][0]['sha256']}.jpg"
    routes = users["raj"].get("/api/openapi.json").json()["paths"]
    for path, methods in routes.items():
        path = path.format(story_id=story["id"], number=1, language="mfe")
        assert {nobody.request(method, path).status_code for method in methods} == {401}, path
    assert [client.get(picture).status_code for client in (nobody, users["mira"])] == [401, 200]
    assert nobody.get(f"/stories/{story['id']}").headers["Location"] == f"/login?next=/stories/{story['id']}"
    assert nobody.get("/login/../api/stories").status_code != 200 and len(routes) > 15


def test_roles(users, make_photo):
    story = users["raj"].story_of(
        make_photo(seed=4), notes="bridge shut\n# Zorro", private_notes="Xavier", reporter="anya"
    )
    path, change = f"/api/stories/{story['id']}", {"revision": None, "headline": "Mine"}
    assert (story["reporter"], story["private_notes"]) == ("raj", "Xavier")
    for shown in (path, path.removeprefix("/api"), f"{path}/revisions/1", f"{path}/revisions/1".removeprefix("/api")):
        assert "Zorro" not in users["mira"].get(shown).text and "Xavier" not in users["mira"].get(shown).text
    assert [users[name].patch(path, json=change).status_code for name in ("mira", "raj")] == [403, 200]
    assert users["raj"].patch(path, json=change | {"share_place": "exact"}).status_code == 403
    assert {users["raj"].post(f"{path}/approve").status_code, users["raj"].delete(path).status_code} == {403}
    assert users["anya"].post(f"{path}/approve").json()["approval"]["by"] == "anya"
    export = {"ids": [story["id"]], "format": "markdown"}
    assert users["raj"].post("/api/export", json=export).status_code == 403
    assert f"{story['id']}.md" in ZipFile(io.BytesIO(users["anya"].post("/api/export", json=export).content)).namelist()


def test_a_session_needs_our_header_and_ends_at_logout(users):
    browser = Client(users["nobody"].url)
    answer = browser.post("/login?next=//other.example", data={"name": "Anya ", "password": PASSWORD})
    cookie = {"Cookie": answer.headers["Set-Cookie"].partition(";")[0]}
    assert answer.headers["Location"] == "/" and "HttpOnly" in answer.headers["Set-Cookie"]
    assert "script-src 'self' 'nonce-" in browser.get("/").headers["Content-Security-Policy"]
    assert browser.post("/api/logout").status_code == 401
    assert browser.post("/api/logout", headers={"X-Requested-With": "desk"}).status_code == 204
    assert browser.get("/api/stories", headers=cookie).status_code == 401


def test_guessing_is_throttled(users):
    def log_in(password):
        return Client(users["nobody"].url).post("/login", data={"name": "mira", "password": password}).status_code

    with ThreadPoolExecutor(8) as pool:
        assert sorted(pool.map(log_in, ["wrong"] * 8)) == [401] * 5 + [429] * 3
    assert log_in(PASSWORD) == 429


def test_twenty_uploads_at_once_all_finish(desk, make_photo):
    photos = [make_photo(f"{seed}.jpg", seed=seed) for seed in range(100, 120)]
    with ThreadPoolExecutor(20) as pool:
        stories = list(pool.map(lambda photo: Client(desk.url).story_of(photo), photos))
    assert [(story["status"], story["photos"][0]["file"]) for story in stories] == [
        ("draft", one.name) for one in photos
    ]


def test_a_full_queue_refuses_and_a_killed_desk_finishes_its_job(make_photo, tmp_path):
    make_photo("in/a.jpg", seed=1, **taken())
    run_batch("in", "data")
    with serving("data", first=f"{SCRIPTED % 600}imagenews.webapp.limits.QUEUE = 1") as desk:
        story_id = desk.send_story(make_photo(seed=2), notes="bridge shut").json()["id"]
        assert desk.send_story(make_photo(seed=3)).status_code == 429
        until(lambda: sqlite3.connect("data/archive.sqlite").execute("SELECT holder FROM jobs").fetchone()[0])
        assert desk.get(f"/api/stories/{story_id}").json()["status"] == "queued"
    with serving("data") as desk:
        assert desk.drafted(story_id)["headline"] == "Bridge shut"
        assert desk.get("/api/stories?q=curepipe&status=draft").json()["count"] == 1, "the batch's story is there too"
    assert len(kept("data")) == 2
