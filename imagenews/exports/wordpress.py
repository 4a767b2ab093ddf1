"""A WordPress site's REST API, and a story as one of its posts."""

from hashlib import sha256
from html import escape
from typing import Any
from urllib.parse import urlsplit

import requests

from imagenews.errors import ImagenewsError, UsageError
from imagenews.exports.parts import urn
from imagenews.exports.public import PublicPhoto, PublicStory
from imagenews.photos.pixels import as_jpeg
from imagenews.settings import Settings

PATIENCE = (10, 120)  # seconds, to connect and to answer
LONG_SIDE = 2048
Item = dict[str, Any]


class WordPress:
    def __init__(self, settings: Settings) -> None:
        if not (settings.wordpress and settings.wordpress_user and settings.wordpress_password):
            raise UsageError("Publishing needs the settings wordpress, wordpress_user and wordpress_password.")
        self.site = settings.wordpress.partition("/wp-admin")[0].partition("/wp-json")[0].rstrip("/")
        address = urlsplit(self.site)
        if address.scheme != "https" and (
            address.scheme != "http" or address.hostname not in ("localhost", "127.0.0.1", "::1")
        ):
            raise UsageError(
                "The wordpress setting must start with https://, or the password would travel in the clear."
            )
        self._session = requests.Session()
        self._session.auth = (settings.wordpress_user.encode(), settings.wordpress_password.get_secret_value().encode())  # type: ignore[assignment]

    def post(self, number: int | None, story: PublicStory) -> Item | None:
        """With no number, it is looked for by its mark, in case an earlier answer was lost on the way."""
        if number:
            return self._existing(f"posts/{number}")
        found = self._ask("GET", "posts", {"search": f'"{_mark(story)}"', "status": "any"})
        return next((post for post in found if f'"{_mark(story)}"' in post["content"]["raw"]), None)

    def save_picture(self, number: int | None, photo: PublicPhoto) -> Item:
        about = {"caption": _text(photo.caption), "alt_text": photo.alt_text, "title": photo.name}
        if number and self._existing(f"media/{number}"):
            return dict(self._ask("POST", f"media/{number}", json=about))
        file = (photo.name, as_jpeg(photo.pixels(LONG_SIDE)), "image/jpeg")
        return dict(self._ask("POST", "media", data=about, files={"file": file}))

    def delete_picture(self, number: int) -> None:
        if self._existing(f"media/{number}"):
            self._ask("DELETE", f"media/{number}", {"force": "true"})

    def save_post(self, number: int | None, story: PublicStory, media: list[Item]) -> Item:
        """The lead photo is the featured image, which themes show above the text."""
        blocks = [_paragraph(text) for text in story.paragraphs]
        blocks += [_picture(photo, item) for photo, item in zip(story.photos[1:], media[1:], strict=True)]
        blocks += [_paragraph(f"Photo: {story.photos[0].caption}"), _paragraph(story.notice, _mark(story))]
        post = {"title": _text(story.headline), "content": "\n\n".join(blocks), "featured_media": media[0]["id"]}
        return dict(self._ask("POST", f"posts/{number}" if number else "posts", json=post | {"status": "draft"}))

    def _existing(self, route: str) -> Item | None:
        return self._ask("GET", route, missing_ok=True) or None

    def _ask(self, method: str, route: str, query: Item | None = None, missing_ok: bool = False, **body: Any) -> Any:
        query = {"rest_route": f"/wp/v2/{route}", "context": "edit", **(query or {})}
        try:
            reply = self._session.request(
                method, f"{self.site}/", query, timeout=PATIENCE, allow_redirects=False, **body
            )
        except requests.RequestException as error:
            raise ImagenewsError(f"{self.site} cannot be reached ({type(error).__name__}).") from None
        if reply.is_redirect:
            raise UsageError(
                f"{self.site} has moved to {reply.headers['Location'].partition('?')[0]}. Set that address."
            )
        try:
            answer = reply.json()
        except ValueError:
            raise ImagenewsError(f"{self.site} did not answer as WordPress does (HTTP {reply.status_code}).") from None
        if reply.ok or (missing_ok and answer.get("code") == "rest_post_invalid_id"):
            return answer if reply.ok else None
        refused = reply.status_code in (401, 403) or "status" in (answer.get("data") or {}).get("params", ())
        hint = " Check wordpress_user, and that wordpress_password is an application password." * refused
        raise ImagenewsError(f"WordPress refused: {answer.get('message')}{hint}")


def digest(post: Item) -> str:
    parts = (post["title"]["raw"], post["content"]["raw"], post["status"], post["featured_media"])
    return sha256(repr(parts).encode()).hexdigest()


def _mark(story: PublicStory) -> str:
    return urn(story.id).replace(":", "-")


def _text(text: str) -> str:
    """WordPress would run [text in brackets] as a shortcode."""
    return escape(text, quote=False).replace("[", "&#91;").replace("]", "&#93;")


def _paragraph(text: str, name: str | None = None) -> str:
    anchor = f' id="{name}"' if name else ""
    return f"<!-- wp:paragraph -->\n<p{anchor}>{_text(text)}</p>\n<!-- /wp:paragraph -->"


def _picture(photo: PublicPhoto, item: Item) -> str:
    alt = _text(photo.alt_text).replace('"', "&quot;")
    image = f'<img src="{escape(item["source_url"])}" alt="{alt}" class="wp-image-{int(item["id"])}"/>'
    caption = f'<figcaption class="wp-element-caption">{_text(photo.caption)}</figcaption>'
    figure = f'<figure class="wp-block-image">{image}{caption}</figure>'
    return f'<!-- wp:image {{"id":{int(item["id"])}}} -->\n{figure}\n<!-- /wp:image -->'
