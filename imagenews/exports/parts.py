"""What several formats have in common."""

import json
from collections.abc import Sequence
from html import escape
from typing import Any

from imagenews.exports.public import Files, PublicPhoto, PublicPlace, PublicStory
from imagenews.photos.pixels import LONG_SIDE, as_jpeg
from imagenews.settings import Settings


def picture_path(photo: PublicPhoto) -> str:
    return f"pictures/{photo.name}"


def picture_files(stories: Sequence[PublicStory], long_side: int = LONG_SIDE, folder: str = "pictures") -> Files:
    """A story's editions share its pictures."""
    for photo in {photo.name: photo for story in stories for photo in story.photos}.values():
        yield f"{folder}/{photo.name}", as_jpeg(photo.pixels(long_side))


def link(path: str, settings: Settings) -> str:
    """A full address if the newsroom has said where its exports are served, and otherwise a relative one."""
    return f"{settings.site_url.rstrip('/')}/{path}" if settings.site_url else f"file:{path}"


def urn(name: str) -> str:
    return f"urn:imagenews:{name}"


def body_html(story: PublicStory) -> str:
    return "".join(f"<p>{escape(text, quote=False)}</p>" for text in story.paragraphs) + (
        f"<p><em>{escape(story.notice, quote=False)}</em></p>"
    )


def point(place: PublicPlace) -> dict[str, Any]:
    return {"type": "Point", "coordinates": [place.lon, place.lat]}


def known(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


def as_json(item: dict[str, Any]) -> bytes:
    return (json.dumps(item, ensure_ascii=False, indent=2) + "\n").encode()
