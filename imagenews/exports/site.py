"""A static site: a page for each story, and a front page with a map and a search box."""

from collections.abc import Sequence
from typing import Any

from imagenews.exports import pages, rss
from imagenews.exports.map import Marker, draw_map
from imagenews.exports.parts import known, link, picture_files, picture_path
from imagenews.exports.public import MACHINE_TEXT, Files, PublicStory
from imagenews.settings import Settings


def files(stories: Sequence[PublicStory], settings: Settings) -> Files:
    cards, names = [], {story.id for story in stories}
    languages = sorted({story.language for story in stories} - {"en"})
    for story in sorted(stories, key=lambda story: story.written_at, reverse=True):
        path, place, root = f"stories/{story.id}.html", story.place, story.id.partition("-")[0]
        meta = pages.where_and_when(place.label if place else None, story.day, unknown=False)
        marker = Marker(place.lat, place.lon, story.headline, place.label, path) if place else None
        others = {
            one: name for one, name in [("en", root), *((one, f"{root}-{one}") for one in languages)] if name in names
        }
        about = {"story": story, "meta": meta, "others": others, "linked_data": _linked_data(story, settings)}
        chart = draw_map([marker._replace(link=None)] if marker else [], settings.tiles)
        yield path, pages.render("site_story.html", settings, "..", chart, public=True, **about).encode()
        thumbnail = f"thumbnails/{story.photos[0].name}"
        cards.append(pages.Card(path, thumbnail, story.headline, meta, " ".join(story.body), marker, story.language))
    yield "index.html", pages.index_page(cards, settings, public=True).encode()
    yield from ((f"assets/{name}", content) for name, content in pages.page_assets().items())
    yield from rss.files(stories, settings)
    yield from picture_files(stories)
    yield from picture_files(stories, pages.THUMBNAIL, "thumbnails")


def _linked_data(story: PublicStory, settings: Settings) -> dict[str, Any]:
    place = story.place
    pictures = [picture_path(photo) for photo in story.photos]
    return {"@context": "https://schema.org", "@type": "NewsArticle"} | known(
        headline=story.headline,
        datePublished=story.written_at.isoformat(),
        inLanguage=story.language,
        dateline=story.dateline,
        image=[link(path, settings) if settings.site_url else f"../{path}" for path in pictures],
        digitalSourceType=MACHINE_TEXT,
        publisher=settings.outlet and {"@type": "Organization", "name": settings.outlet},
        contentLocation=place
        and {"@type": "Place", "name": place.label, "latitude": place.lat, "longitude": place.lon},
    )
