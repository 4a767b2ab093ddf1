"""The pages, in Chromium."""

import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from conftest import EXAMPLES, gps_at, scripted
from playwright.sync_api import expect, sync_playwright

from imagenews import Settings
from imagenews.newsroom.folder import WorkingFolder

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on PATH")
AWKWARD = """Hawai`i's "north" shore a\\1 {{7*7}} {% ${x} </script><img src=x onerror=alert(1)>"""


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def page(browser):
    """Requests to other machines are stopped and listed in `page.outside`; errors in `page.errors`."""
    page = browser.new_page()
    page.errors, page.outside = [], []
    page.on("console", lambda message: message.type == "error" and page.errors.append(message.text))
    page.on("pageerror", lambda error: page.errors.append(str(error)))
    page.route("https://**/*", lambda route: (page.outside.append(route.request.url), route.abort()))
    yield page
    page.close()


def folder_of(stories, path):
    folder = WorkingFolder(path / "out", Settings())
    for story in stories:
        folder.archive.add(story)
    return folder.refresh()


def test_pages_work_from_disk_and_show_text_exactly(page, tmp_path):
    story = scripted().write([EXAMPLES / "cat.jpg"], "bus stolen\n# Zorro")
    story.headline = story.body[0].text = story.photos[0].caption = story.photos[0].place.label = AWKWARD
    page.goto(folder_of([story], tmp_path).as_uri())
    expect(page.locator(".town", has_text="Port Louis")).to_have_count(1)
    page.locator("img.leaflet-marker-icon").click()
    expect(page.locator(".leaflet-popup-content p")).to_have_text(AWKWARD)
    page.locator(".leaflet-popup-content a").click()

    expect(page.locator("h1")).to_have_text(AWKWARD)
    expect(page.locator("article > p", has=page.locator(".dateline"))).to_have_text(f"CUREPIPE, Mauritius — {AWKWARD}")
    expect(page.get_by_text("Machine-written draft")).to_be_visible()
    expect(page.locator("img.leaflet-marker-icon")).to_be_visible()
    expect(page.locator(".leaflet-overlay-pane canvas")).to_be_visible()
    assert page.locator("figure img").evaluate("image => image.naturalWidth") == 451
    assert "Zorro" not in page.content()
    assert (page.errors, page.outside) == ([], [])


def test_the_date_line_is_one_close_view(page, tmp_path, make_photo):
    photos = [make_photo("a.jpg", gps=gps_at(-16.80, 179.99)), make_photo("b.jpg", gps=gps_at(-16.85, -179.92))]
    page.goto(folder_of([scripted().write([photo]) for photo in photos], tmp_path).as_uri())
    expect(page.locator(".town", has_text="Savusavu")).to_have_count(1)
    view = page.evaluate("window[document.querySelector('.map').id].getBounds().toBBoxString()")
    west, _, east, _ = map(float, view.split(","))
    assert 177 < west < 179.99 and 180.08 < east < 183


def test_a_served_page_falls_back_to_outlines_when_tiles_fail(page, tmp_path):
    index = folder_of([scripted().write([EXAMPLES / "cat.jpg"])], tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=index.parent)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        page.goto(f"http://127.0.0.1:{server.server_port}/")
        expect(page.locator(".town", has_text="Port Louis")).to_have_count(1)
        server.shutdown()
    assert page.outside and all(url.startswith("https://tile.openstreetmap.org/") for url in page.outside)
    assert all("Failed to load resource" in error for error in page.errors)
