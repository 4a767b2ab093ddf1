"""Every format is right, and none gives away more than it should."""

import csv
import io
import json
import re
from pathlib import Path
from zipfile import ZipFile

import docx
import jsonschema
import pytest
from conftest import AWKWARD, DATA, keep, needs_data, run, scripted, taken
from defusedxml import ElementTree
from markdown_it import MarkdownIt
from PIL import Image
from playwright.sync_api import expect
from referencing import Registry, Resource

from imagenews import UsageError
from imagenews.exports.formats import FORMATS
from imagenews.newsroom import editing, sharing
from imagenews.newsroom.changes import Changes
from imagenews.photos.metadata import read_photo
from imagenews.story import Translated, Translation

SECRETS = (
    "Zorro",
    "secret_name",
    "SERIAL77",
    "20.3177",
    "57.5271",
    "20.3181",
    "bridge shut - police",
    "Raj-the-reporter",
)


@pytest.fixture
def story(folder, make_photo):
    tags = {"main": {315: "Mira Lenz", 274: 6}, "comment": b"SERIAL77"} | taken(-20.3177, 57.5271)
    tags["exif"] |= {42033: "SERIAL77"}
    photos = [make_photo("secret_name.jpg", **tags), make_photo("b.jpg", seed=1, **taken(-20.3181, 57.5271))]
    story = scripted(scene="flood").write(photos, "bridge shut - police\n# Zorro")
    story.private_notes, story.reporter = "Zorro", "Raj-the-reporter"
    return editing.approve(folder, keep(folder, story).id, "Anya")


@pytest.fixture
def change(folder, story, gazetteer):
    def change(**changes):
        editing.edit(folder, story.id, Changes(revision=None, **changes), "Anya", gazetteer)
        return editing.approve(folder, story.id, "Anya")

    return change


def exported(folder, name):
    """Each file by its name, with a Word document's parts apart."""
    Path(name).mkdir(exist_ok=True)
    sharing.export(folder, name, Path(name))
    paths = [path for path in Path(name).rglob("[!.]*") if path.is_file() and "assets" not in path.parts]
    files = {path.relative_to(name).as_posix(): path.read_bytes() for path in paths}
    for path in (path for path in paths if path.suffix == ".docx"):
        files |= {part: ZipFile(path).read(part) for part in ZipFile(path).namelist()}
    return files


def text_of(files):
    return "".join(name + content.decode(errors="ignore") for name, content in files.items())


@pytest.mark.parametrize("name", FORMATS)
def test_nothing_private_gets_out_and_the_text_is_marked(name, folder, story, change):
    files = exported(folder, name)
    whole = text_of(files)
    assert not [secret for secret in (*SECRETS, story.photos[0].sha256) if secret in whole]
    assert "Machine-written" in whole and "Approved by Anya" in whole and "Curepipe" in whole
    pictures = [Image.open(io.BytesIO(content)) for path, content in files.items() if path.endswith("-1.jpg")]
    assert all(not picture.getexif() and picture.size == (64, 96) for picture in pictures)

    change(share_place="withheld", share_credit=False)
    whole = text_of(exported(folder, name))
    assert "Machine-written" in whole and not re.search(r"(?i)curepipe|Lenz|Port Louis|Plaines|-20\.3|57\.5", whole)


def test_the_exact_spot_only_when_asked(folder, change):
    def point():
        return json.loads(exported(folder, "geojson")["stories.geojson"])["features"][0]["geometry"]["coordinates"]

    assert point() == [57.53, -20.32]
    change(share_place="exact")
    assert point() == pytest.approx([57.5271, -20.3177])


def test_a_distance_comes_from_the_rounded_position(folder, make_photo, gazetteer):
    spots = [(48.8649 - step / 1000, -113.4449 + step / 1000) for step in (0, 9)]
    assert len({gazetteer.locate(*spot).phrase for spot in spots}) == 2
    for seed, spot in enumerate(spots, 1):
        keep(folder, scripted().write([make_photo(seed=seed, **taken(*spot))]))
    assert len(set(re.findall(r"\d+ km", text_of(exported(folder, "markdown"))))) == 1


def test_a_withheld_place_that_the_text_still_names_stops_the_story(folder, story, change):
    exported(folder, "markdown")
    change(share_place="withheld", headline="CUREPIPE bridge shut")
    report = sharing.export(folder, "markdown", Path("markdown"))
    assert report.done == 0 and "names Curepipe" in report.refused[0]
    assert not list(Path("markdown").rglob("[!.]*.*")), "what was exported before is withdrawn"


def test_text_stays_text(folder, story, change):
    formula = f"=cmd|{AWKWARD} *a* [b](c)"
    change(headline=formula, body=["First.", f"1. {AWKWARD}"], photos={story.photos[0].sha256: {"caption": AWKWARD}})
    (row,) = csv.DictReader(io.StringIO(exported(folder, "csv")["stories.csv"].decode("utf-8-sig")))
    assert (row["headline"], row["lat"]) == (f"'{formula}", "-20.32")
    markdown = exported(folder, "markdown")[f"{story.id}.md"].decode().split("---\n", 2)[2]
    shown = ElementTree.fromstring(f"<all>{MarkdownIt().render(markdown)}</all>")
    assert shown.findtext("h1") == formula and f"1. {AWKWARD}" in [one.text for one in shown.findall("p")]
    item = ElementTree.fromstring(exported(folder, "rss")["feed.xml"]).find("channel/item")
    assert (item.findtext("title"), item.findtext("{*}point")) == (formula, "-20.32 57.53")
    assert "<img" not in item.findtext("description")
    exported(folder, "docx")
    assert docx.Document(f"docx/{story.id}.docx").paragraphs[0].text == formula


def test_captioned_photos_are_read_back(folder, story, change, gazetteer):
    change(photos={story.photos[0].sha256: {"caption": AWKWARD}})
    exported(folder, "photos")
    photo = read_photo(Path(f"photos/{story.id}-1.jpg"), gazetteer)
    assert (photo.caption, photo.byline, photo.city, photo.lat) == (AWKWARD, "Mira Lenz", "Curepipe", None)


@needs_data
@pytest.mark.parametrize(("name", "version"), [("ninjs", "3.1"), ("ninjs1", "1.6")])
def test_ninjs_is_valid(name, version, folder, story, make_photo):
    keep(folder, scripted().write([make_photo(seed=5)]))
    schema = json.loads((DATA / "standards" / f"ninjs-schema_{version}.json").read_bytes())
    point = Resource.from_contents({"$schema": "http://json-schema.org/draft-07/schema#", "required": ["coordinates"]})
    kind, registry = (
        jsonschema.validators.validator_for(schema),
        Registry().with_resource("https://geojson.org/schema/GeoJSON.json", point),
    )
    items = [json.loads(content) for path, content in exported(folder, name).items() if path.endswith(".json")]
    for item in items:
        kind(schema, registry=registry, format_checker=kind.FORMAT_CHECKER).validate(item)
    assert sorted(item.get("pubStatus") or item["pubstatus"] for item in items) == ["usable", "withheld"]


def test_the_site_has_a_map_a_search_and_each_language(folder, story, change, page):
    story = change(headline=AWKWARD)
    body = [Translated(text="Pon ferme.") for _ in story.body]
    kreol = Translation(headline="Pon-la", captions=["a", "b"], body=body, model="m", made_from=story.wording())
    editing.add_translation(folder, story.id, "mfe", kreol, "Anya")
    editing.approve(folder, story.id, "Anya")
    exported(folder, "site")
    page.goto(Path("site/index.html").resolve().as_uri())
    expect(page.locator("img.leaflet-marker-icon")).to_have_count(1)
    page.get_by_role("searchbox").fill("ferme")
    page.locator(".cards li:visible a").click()
    expect(page.locator("html")).to_have_attribute("lang", "mfe")
    expect(page.get_by_text("KIRPIP, Moris — Pon ferme.")).to_be_visible()
    page.get_by_role("link", name="English").click()
    expect(page.locator("h1")).to_have_text(AWKWARD)
    assert json.loads(page.locator("[type='application/ld+json']").text_content())["headline"] == AWKWARD
    assert (page.errors, page.outside) == ([], [])
    change(headline="Changed")
    assert (
        sharing.export(folder, "site", Path("site")).stale == 1
        and not Path(f"site/stories/{story.id}-mfe.html").exists()
    )


def test_an_export_overwrites_nothing_of_anyone_elses(folder, story):
    Path("www").mkdir()
    Path("www/index.html").write_text("mine")
    for name, out, cause in (
        ("site", "www", "left alone"),
        ("site", "out", "private"),
        ("csv", "out/archive.sqlite", "private"),
    ):
        with pytest.raises(UsageError, match=cause):
            sharing.export(folder, name, Path(out))
    assert Path("www/index.html").read_text() == "mine"


def test_only_approved_stories_reach_a_feed(folder, story, make_photo):
    draft = keep(folder, scripted().write([make_photo(seed=5)], "2 hurt"))
    feed = ["export", "out", "--format", "rss", "--out", "feed.xml"]
    assert "1 exported to feed.xml. Left out, since not approved: 1." in run(*feed).stderr
    assert run("approve", "out", draft.id, "nonsense", "--by", "Ben").returncode == 1
    assert "2 exported" in run(*feed).stderr and "Approved by Ben" in Path("feed.xml").read_text()
    assert "draft, place withheld" in run("share", "out", draft.id, "--place", "withheld").stdout
