"""IPTC ninjs 1.6, which Superdesk reads, a file for each story."""

from collections.abc import Sequence
from typing import Any

from imagenews.exports.parts import as_json, body_html, known, link, picture_files, picture_path, point, urn
from imagenews.exports.public import CAMERA_PHOTO, MACHINE_TEXT, TOPICS, Files, PublicPhoto, PublicStory
from imagenews.settings import Settings


def files(stories: Sequence[PublicStory], settings: Settings) -> Files:
    for story in stories:
        lead, *gallery = (_photo(photo, settings) for photo in story.photos)
        item = known(
            uri=urn(story.id),
            type="text",
            version=str(story.revision),
            versioncreated=story.written_at.isoformat(),
            pubstatus="usable" if story.approval else "withheld",
            language=story.language,
            ednote=story.notice,
            digitalsourcetype={"uri": MACHINE_TEXT},
            headline=story.headline,
            description_text=story.body[0],
            body_html=body_html(story),
            byline=settings.outlet,
            located=story.dateline,
            place=story.place and [{"name": story.place.label, "geometry_geojson": point(story.place)}],
            subject=story.topic and [{"scheme": TOPICS, "code": story.topic.removeprefix("medtop:")}],
            associations={"featuremedia": lead} | {f"photo{number}": one for number, one in enumerate(gallery, 2)},
        )
        yield f"{story.id}.json", as_json(item)
    yield from picture_files(stories)


def _photo(photo: PublicPhoto, settings: Settings) -> dict[str, Any]:
    return known(
        uri=urn(photo.name),
        type="picture",
        byline=photo.byline,
        copyrightholder=photo.credit,
        copyrightnotice=photo.copyright,
        digitalsourcetype={"uri": CAMERA_PHOTO},
        description_text=photo.caption,
        body_text=photo.alt_text,
        renditions={"original": {"href": link(picture_path(photo), settings), "mimetype": "image/jpeg"}},
    )
