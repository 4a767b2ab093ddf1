"""IPTC ninjs 3.1, a file for each story."""

from collections.abc import Sequence
from typing import Any

from imagenews.exports.parts import as_json, body_html, known, link, picture_files, picture_path, point, urn
from imagenews.exports.public import CAMERA_PHOTO, MACHINE_TEXT, TOPICS, Files, PublicPhoto, PublicStory
from imagenews.settings import Settings


def files(stories: Sequence[PublicStory], settings: Settings) -> Files:
    for story in stories:
        item = known(
            uri=urn(story.id),
            type="text",
            version=str(story.revision),
            versionCreated=story.written_at.isoformat(),
            pubStatus="usable" if story.approval else "withheld",
            language=story.language,
            edNote=story.notice,
            digitalSourceType={"uri": MACHINE_TEXT},
            headlines=[{"role": "main", "value": story.headline}],
            bodies=[{"role": "main", "contentType": "text/html", "value": body_html(story)}],
            located=story.dateline,
            places=story.place and [{"name": story.place.label, "geoJSON": point(story.place)}],
            subjects=story.topic and [{"uri": TOPICS + story.topic.removeprefix("medtop:")}],
            associations=[_photo(photo, number, settings) for number, photo in enumerate(story.photos, 1)],
        )
        yield f"{story.id}.json", as_json(item)
    yield from picture_files(stories)


def _photo(photo: PublicPhoto, number: int, settings: Settings) -> dict[str, Any]:
    return known(
        name=f"photo{number}",
        uri=urn(photo.name),
        type="picture",
        by=photo.byline,
        copyrightHolder=photo.credit,
        copyrightNotice=photo.copyright,
        digitalSourceType={"uri": CAMERA_PHOTO},
        descriptions=[{"role": "caption", "value": photo.caption}, {"role": "alt", "value": photo.alt_text}],
        renditions=[{"name": "original", "href": link(picture_path(photo), settings), "contentType": "image/jpeg"}],
    )
