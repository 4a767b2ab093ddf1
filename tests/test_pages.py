"""The pages, in Chromium."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from conftest import AWKWARD, EXAMPLES, gps_at, keep, scripted
from playwright.sync_api import expect

from imagenews import Settings
from imagenews.newsroom.folder import WorkingFolder
from imagenews.newsroom.views import refresh


def folder_of(stories, path):
    folder = WorkingFolder(path / "out", Settings())
    for story in stories:
        keep(folder, story)
    return refresh(folder)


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
    view = page.evaluate("storyMap.getBounds().toBBoxString()")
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


def test_the_index_is_searched_and_shown_a_page_at_a_time(page, tmp_path, make_photo):
    stories = [scripted().write([make_photo()], f"{count} homes flooded") for count in range(100, 165)]
    stories[0].body[0].text = "Le café is shut."
    page.goto(folder_of(stories, tmp_path).as_uri())
    expect(page.locator(".cards li:visible")).to_have_count(60)
    page.get_by_role("searchbox").fill("CAFE shut")
    expect(page.locator(".cards li:visible h2")).to_have_text([stories[0].headline])
    page.get_by_role("searchbox").fill("")
    page.get_by_role("button", name="Show more").click()
    expect(page.locator(".cards li:visible")).to_have_count(65)
