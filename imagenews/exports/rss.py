"""One RSS 2.0 feed with GeoRSS points, newest first."""

from collections.abc import Sequence
from email.utils import format_datetime
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from imagenews.exports.parts import body_html, known, link, urn
from imagenews.exports.public import SOURCE_TYPES, Files, PublicStory
from imagenews.settings import Settings

NAMESPACES = {"xmlns:georss": "http://www.georss.org/georss", "xmlns:dc": "http://purl.org/dc/elements/1.1/"}


def files(stories: Sequence[PublicStory], settings: Settings) -> Files:
    feed = Element("rss", {"version": "2.0", **NAMESPACES})
    channel = SubElement(feed, "channel")
    about = "Machine-written stories, approved by an editor."
    _fill(channel, {"title": settings.outlet or "News", "link": link("index.html", settings), "description": about})
    for story in sorted(stories, key=lambda story: story.written_at, reverse=True):
        item = SubElement(channel, "item")
        page = link(f"stories/{story.id}.html", settings) if settings.site_url else None
        _fill(item, known(title=story.headline, link=page, description=body_html(story)))
        _fill(item, {"pubDate": format_datetime(story.written_at), "dc:language": story.language})
        SubElement(item, "guid", isPermaLink="false").text = urn(story.id)
        SubElement(item, "category", domain=SOURCE_TYPES).text = "trainedAlgorithmicMedia"
        if story.place:
            _fill(
                item, {"georss:point": f"{story.place.lat} {story.place.lon}", "georss:featurename": story.place.label}
            )
    indent(feed)
    yield "feed.xml", tostring(feed, "utf-8", xml_declaration=True)


def _fill(parent: Element, texts: dict[str, str]) -> None:
    for tag, text in texts.items():
        SubElement(parent, tag).text = text
