"""The desk in Chromium, at a phone's size."""

import docx
import pytest
from axe_playwright_python.sync_playwright import Axe
from conftest import AWKWARD, taken, watched
from desks import PASSWORD, add_users, serving
from playwright.sync_api import expect

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    tokens = add_users(data := tmp_path_factory.mktemp("desk"), anya="editor")
    with serving(data, "--login") as client:
        client.headers["Authorization"] = f"Bearer {tokens['anya']}"
        yield client


@pytest.fixture
def page(browser, desk):
    where = {"geolocation": {"latitude": 18.5204, "longitude": 73.8567}, "permissions": ["geolocation"]}
    with browser.new_context(base_url=desk.url, viewport={"width": 390, "height": 800}, **where) as context:
        page = watched(context.new_page())
        page.on("dialog", lambda dialog: dialog.accept() if dialog.type != "alert" else page.errors.append("alert"))
        page.goto("/new")
        page.get_by_label("Name").fill("anya")
        page.get_by_label("Password").fill(PASSWORD)
        page.keyboard.press("Enter")
        expect(page.locator("h1")).to_have_text("New story")
        yield page
        assert [error for error in page.errors if "Failed to load resource" not in error] == []
        assert all(url.startswith("https://tile.openstreetmap.org/") for url in page.outside)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def status_is(page, name):
    expect(page.locator(".status")).to_have_text(name)
    expect(page.locator("#progress")).to_have_count(0)
    page.wait_for_load_state()


def saved(page):
    with page.expect_navigation():
        press(page, "Save")
    status_is(page, "Draft")


def assert_accessible(page):
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        faults = Axe().run(page).response["violations"]
        assert [
            (one["id"], one["nodes"][0]["html"]) for one in faults if one["impact"] in ("serious", "critical")
        ] == []
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390, f"{page.url} overflows in large text"
    page.evaluate("document.documentElement.style.fontSize = ''")


def test_upload_draft_edit_approve_export(page, desk, make_photo):
    page.locator("#pick").set_input_files(make_photo(seed=1, **taken()))
    expect(page.locator("#shots")).to_contain_text("Curepipe, Mauritius · Monday, Jan. 15, 2024, 10 a.m.")
    page.locator("#notes").fill("40 homes flooded")
    page.get_by_label("Private notes").fill("tip from Zorro")
    press(page, "Send")
    status_is(page, "Draft")
    expect(page.get_by_label("Headline")).to_have_value("Forty homes flooded in Curepipe")
    expect(page.locator("img.leaflet-marker-icon")).to_have_count(1)
    page.locator("details.sources summary").first.click()
    expect(page.get_by_text("Notes: 40 homes flooded")).to_be_visible()

    page.get_by_label("Headline").fill("Flood swamps 40 homes")
    page.locator("#notes").fill("40 homes flooded\nbridge shut")
    saved(page)
    expect(page.get_by_label("Paragraph 2")).to_have_value("Bridge shut.")
    page.locator(".checklist input").first.check()
    press(page, "Approve")
    status_is(page, "Approved")
    expect(page.locator(".checklist :checked")).to_have_count(1)
    with page.expect_download() as download:
        press(page, "Export")
    download.value.save_as("story.docx")
    text = [paragraph.text for paragraph in docx.Document("story.docx").paragraphs]
    assert text[0] == "Flood swamps 40 homes" and text[-1].endswith("Approved by anya.")

    page.get_by_label("Paragraph 2").fill("")
    saved(page)
    page.get_by_text("History").click()
    page.get_by_role("link", name="2. Drafted").click()
    assert_accessible(page)
    press(page, "Restore this revision")
    expect(page.get_by_label("Headline")).to_have_value("Forty homes flooded in Curepipe")


@pytest.mark.parametrize("source", ["search", "pin", "device"])
def test_a_photo_with_no_position(page, desk, make_photo, source):
    page.locator("#pick").set_input_files(make_photo(seed=ord(source[0])))
    expect(page.locator("#stripped")).to_contain_text("no position or time. Phone browsers and WhatsApp remove")
    if source == "search":
        page.get_by_label("Place", exact=True).fill("Springfield")
        page.keyboard.press("Enter")
        press(page, "Springfield, Illinois, United States")
    elif source == "pin":
        press(page, "Drop a pin")
        page.keyboard.press("Enter")
    else:
        press(page, "Use my location")
    expect(page.locator("img.leaflet-marker-icon")).to_have_count(1)
    page.get_by_label("Local time").fill("2024-01-15T10:42")
    press(page, "Send")
    status_is(page, "Draft")
    (photo,) = desk.get("/api" + page.url.removeprefix(desk.url)).json()["photos"]
    assert (photo["position_source"], photo["taken_at"][:16], photo["warnings"]) == (source, "2024-01-15T10:42", [])
    assert source == "pin" or photo["place"]["name"] == {"search": "Springfield", "device": "Pune"}[source]


def test_a_dropped_upload_keeps_everything_and_makes_one_story(page, desk, make_photo):
    page.route("**/api/photos", lambda route: route.abort())
    page.locator("#pick").set_input_files(make_photo("kept.jpg", seed=2, **taken()))
    page.locator("#notes").fill("ferry stranded")
    press(page, "Send")
    expect(page.locator("#toast")).to_contain_text("Nothing here is lost")
    page.unroute("**/api/photos")
    page.reload()
    expect(page.locator("#notes")).to_have_value("ferry stranded")
    expect(page.locator("#shots")).to_contain_text("Curepipe")
    page.route("**/api/stories", lambda route: (route.fetch(), route.abort()), times=1)  # Only the answer is lost.
    press(page, "Send")
    expect(page.locator("#toast")).to_contain_text("Nothing here is lost")
    press(page, "Send")
    status_is(page, "Draft")
    assert desk.get("/api/stories?q=ferry").json()["count"] == 1


def test_two_editors_get_a_conflict_and_not_an_overwrite(page, desk, make_photo):
    path = f"/stories/{desk.story_of(make_photo(seed=3), notes='bridge shut')['id']}"
    page.goto(path)
    desk.patch(f"/api{path}", json={"revision": 2, "headline": "Theirs", "private_notes": "Also theirs"})
    page.get_by_label("Headline").fill("Mine")
    press(page, "Save")
    expect(page.locator("#conflict")).to_contain_text("edited by anya after you opened it")
    assert desk.get(f"/api{path}").json()["headline"] == "Theirs"
    press(page, "Save mine over it")
    expect(page.get_by_label("Private notes")).to_have_value("Also theirs")
    expect(page.get_by_label("Headline")).to_have_value("Mine")


def test_hostile_text_in_every_field_stays_text(page, desk, make_photo):
    photo = {"name": f"{AWKWARD.partition('<')[0]}<b>.jpg", "mimeType": "image/jpeg"}
    page.locator("#pick").set_input_files(photo | {"buffer": make_photo(seed=4, **taken()).read_bytes()})
    for field in ("#notes", "[name=private_notes]"):
        page.locator(field).fill(AWKWARD)
    press(page, "Send")
    status_is(page, "Draft")
    page.get_by_text("Credits and alt text").click()
    fields = [
        page.locator(f"[name={name}]").first for name in ("headline", "body", "caption", "byline", "credit", "alt_text")
    ]
    for field in fields:
        field.fill(AWKWARD)
    saved(page)
    for field in (*fields, page.locator("#notes"), page.locator("[name=private_notes]")):
        expect(field).to_have_value(AWKWARD)
    page.locator("#place").fill(AWKWARD)
    press(page, "Save")
    expect(page.locator("#toast")).to_contain_text("<img src=x onerror=alert(1)>")
    page.goto(f"{page.url}/revisions/4")
    expect(page.locator(".headline")).to_have_text(AWKWARD)
    page.goto("/")
    page.get_by_role("searchbox").fill(AWKWARD)
    page.keyboard.press("Enter")
    expect(page.locator(".stories h2")).to_have_text([AWKWARD])
    page.get_by_role("link", name="See these on the map").click()
    page.locator("img.leaflet-marker-icon").click()
    expect(page.locator(".leaflet-popup-content a")).to_have_text(AWKWARD)
    expect(page.locator("img[src=x]")).to_have_count(0)


def test_merge_split_spike_and_delete(page, desk, make_photo):
    for seed in (20, 21):
        desk.story_of(make_photo(seed=seed), notes=f"{seed} zebus stray")

    def select_all():
        page.goto("/?q=zebus")
        for box in page.locator(".pick input").all():
            box.check()

    select_all()
    press(page, "Merge")
    expect(page.locator(".photo")).to_have_count(2)
    status_is(page, "Draft")
    page.get_by_label("Split off").last.check()
    press(page, "Move those photos to a new story")
    expect(page.locator(".photo")).to_have_count(1)
    status_is(page, "Draft")
    select_all()
    press(page, "Spike")
    expect(page.get_by_text("No story matches")).to_be_visible()
    page.goto("/?q=zebus&status=spiked&since=")
    page.locator(".stories h2 a").first.click()
    press(page, "Delete")
    expect(page.locator("#toast")).to_contain_text("Deleted.")
    assert desk.get("/api/stories?q=zebus&status=spiked").json()["count"] == 1


def test_kreol_stands_beside_the_english(page, desk, make_photo):
    page.goto(f"/stories/{desk.story_of(make_photo(seed=5, **taken()), notes='the road was closed')['id']}")
    press(page, "Translate into Kreol Morisien")
    kreol = page.get_by_label("Kreol Morisien, paragraph 1")
    expect(kreol).to_contain_text("ferme")
    assert_accessible(page)
    page.get_by_label("Headline", exact=True).fill("Road shut")
    saved(page)
    expect(page.get_by_text("machine-translated · stale")).to_be_visible()
    kreol.fill("Laroute finn ferme, lapolise finn dir.")
    press(page, "Change lapolise to lapolis")
    saved(page)
    expect(kreol).to_have_value("Laroute finn ferme, lapolis finn dir.")
    expect(page.get_by_text("machine-translated · edited", exact=False)).not_to_contain_text("stale")


def test_every_page_is_accessible(page, desk, make_photo):
    story = desk.story_of(make_photo(seed=6, **taken()), make_photo("b.jpg", seed=7), notes="bridge shut")
    page.locator("#pick").set_input_files(make_photo(seed=8))
    expect(page.locator("#stripped")).to_be_visible()
    assert_accessible(page)
    for path in ("/?status=draft", "/map", f"/stories/{story['id']}", "/api/docs", "/nowhere"):
        page.goto(path)
        assert_accessible(page)
    press(page, "Log out")
    page.get_by_label("Name").fill("anya")
    page.get_by_label("Password").fill("wrong")
    press(page, "Log in")
    expect(page.locator("form [role=alert]")).to_have_text("The name or the password is wrong.")
    assert_accessible(page)
