"""The templates, and what all of them can use."""

import re
from pathlib import Path
from typing import Any

from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import ChoiceLoader, FileSystemLoader

from imagenews.exports import pages
from imagenews.exports.formats import FORMATS
from imagenews.story import read_moment

from .files import VERSION

OPTION_ADVICE = re.compile(r" Give (the place|it) with [^.]+\.")


def on_the_desk(warning: str) -> str:
    """The desk has fields where the command line has options."""
    return OPTION_ADVICE.sub("", warning)


def listed_meta(place: str | None, taken_at: str | None) -> str:
    return pages.where_and_when(place, read_moment(taken_at))


templates = pages.templates.overlay(
    loader=ChoiceLoader([FileSystemLoader(Path(__file__).with_name("templates")), pages.templates.loader])  # type: ignore[list-item]
)
HELPERS = {"on_the_desk": on_the_desk, "listed_meta": listed_meta, "meta": pages.meta, "formats": FORMATS}


def page(request: Request, name: str, status: int = 200, /, **values: Any) -> HTMLResponse:
    shared = {"desk": request.app.state.desk, "user": request.state.user, "nonce": request.state.nonce, "map": None}
    shared |= {"url": request.url, "static": f"/static/{VERSION}", "assets": f"/assets/{VERSION}"}
    return HTMLResponse(templates.get_template(name).render(HELPERS | shared | values), status)
