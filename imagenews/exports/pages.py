"""A story's page and the index, as HTML that works from disk."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from imagenews.exports.map import Map, Marker, draw_map, map_assets
from imagenews.languages import language_name
from imagenews.settings import Settings
from imagenews.story import Moment, Story, StoryPhoto
from imagenews.writing import style

STATIC = Path(__file__).with_name("static")
THUMBNAIL = 560


class Card(NamedTuple):
    """A story on the index."""

    link: str
    thumbnail: str
    headline: str
    meta: str
    words: str
    """The rest of what the search box finds it by."""
    marker: Marker | None
    language: str = "en"


def page(story: Story) -> str:
    return f"stories/{story.id}.html"


def picture(photo: StoryPhoto) -> str:
    return f"pictures/{photo.sha256}.jpg"


def thumbnail(photo: StoryPhoto) -> str:
    return f"pictures/{photo.sha256}-small.jpg"


def where_and_when(place: str | None, moment: Moment | None, unknown: bool = True) -> str:
    where, when = style.capitalised(place) if place else "Place unknown" * unknown, "Date unknown" * unknown
    if moment:
        when = f"{style.weekday(moment)}, {style.full_date(moment)}"
        when += f", {style.clock(moment)}" if isinstance(moment, datetime) else ""
    return " · ".join(filter(None, (where, when)))


def meta(story: Story) -> str:
    return where_and_when(story.place.label if story.place else None, story.taken_at)


templates = Environment(
    loader=PackageLoader("imagenews.exports"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
templates.globals.update(picture=picture, thumbnail=thumbnail, language_name=language_name)


def render(name: str, settings: Settings, root: str, chart: Map | None, public: bool = False, **values: Any) -> str:
    return templates.get_template(name).render(map=chart, root=root, outlet=settings.outlet, public=public, **values)


def story_page(story: Story, settings: Settings) -> str:
    return render("story.html", settings, "..", draw_map(markers(story), settings.tiles), story=story, meta=meta(story))


def card(story: Story) -> Card:
    marker = next((one._replace(link=page(story)) for one in markers(story)), None)
    about = meta(story) + " · Approved" * (story.status == "approved")
    words = " ".join(paragraph.text for paragraph in story.body)
    return Card(page(story), thumbnail(story.photos[0]), story.headline, about, words, marker)


def index_page(cards: Sequence[Card], settings: Settings, public: bool = False) -> str:
    chart = draw_map([one.marker for one in cards if one.marker and one.language == "en"], settings.tiles)
    rows = [(one.link, one.thumbnail, one.headline, one.meta, one.words, one.language) for one in cards]
    return render("index.html", settings, ".", chart, public, cards=cards, rows=rows)


def page_assets() -> dict[str, bytes]:
    return map_assets() | {path.name: path.read_bytes() for path in STATIC.iterdir()}


def markers(story: Story) -> list[Marker]:
    found = (
        Marker(photo.lat, photo.lon, story.headline, photo.place.label)
        for photo in story.photos
        if photo.place and photo.lat is not None and photo.lon is not None
    )
    return list(dict.fromkeys(found))
