"""A story's page and the index, as HTML that works from disk."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from imagenews.exports.map import Marker, draw_map, map_assets
from imagenews.settings import Settings
from imagenews.story import Story, StoryPhoto
from imagenews.writing import style

STATIC = Path(__file__).with_name("static")


def page(story: Story) -> str:
    return f"stories/{story.id}.html"


def picture(photo: StoryPhoto) -> str:
    return f"pictures/{photo.sha256}.jpg"


def thumbnail(photo: StoryPhoto) -> str:
    return f"pictures/{photo.sha256}-small.jpg"


def where_and_when(story: Story) -> str:
    when = "Date unknown"
    if moment := story.taken_at:
        when = f"{style.weekday(moment)}, {style.full_date(moment)}"
        when += f", {style.clock(moment)}" if isinstance(moment, datetime) else ""
    return f"{style.capitalised(story.place.label) if story.place else 'Place unknown'} · {when}"


_templates = Environment(
    loader=PackageLoader("imagenews.exports"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.globals.update(page=page, picture=picture, thumbnail=thumbnail, where_and_when=where_and_when)


def story_page(story: Story, settings: Settings) -> str:
    chart = draw_map(_markers(story, link=None), settings.tiles)
    return _templates.get_template("story.html").render(story=story, map=chart, root="..", outlet=settings.outlet)


def index_page(stories: Sequence[Story], settings: Settings) -> str:
    newest = stories[::-1]
    chart = draw_map([marker for story in newest for marker in _markers(story, page(story))[:1]], settings.tiles)
    return _templates.get_template("index.html").render(stories=newest, map=chart, root=".", outlet=settings.outlet)


def page_assets() -> dict[str, bytes]:
    return map_assets() | {path.name: path.read_bytes() for path in STATIC.iterdir()}


def _markers(story: Story, link: str | None) -> list[Marker]:
    markers = (
        Marker(photo.lat, photo.lon, story.headline, photo.place.label, link)
        for photo in story.photos
        if photo.place and photo.lat is not None and photo.lon is not None
    )
    return list(dict.fromkeys(markers))
