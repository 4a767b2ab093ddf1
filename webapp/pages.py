"""The desk's pages."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse
from pydantic import Field, ValidationError

from imagenews.archive import jobs, listing, stories
from imagenews.exports import pages
from imagenews.exports.map import Marker, draw_map
from imagenews.pipeline import MOST_PHOTOS
from imagenews.places.towns import towns
from imagenews.writing.notes import MAX_WORDS

from . import limits
from .api_stories import Number
from .desk import Anyone, Author, Desk, TheDesk, as_seen_by, may_edit
from .rendering import page

router = APIRouter()
PAGE = 30  # stories
WORLD = [(-40.0, -120.0), (60.0, 140.0)]


class Paged(listing.Filters):
    page: int = Field(default=1, ge=1, le=10**7)


async def _filters(request: Request) -> Paged:
    """A form sends its empty fields too."""
    try:
        return Paged.model_validate({name: value for name, value in request.query_params.items() if value})
    except ValidationError as error:
        raise RequestValidationError([{**one, "loc": ("query", *one["loc"])} for one in error.errors()]) from None


Filters = Annotated[Paged, Depends(_filters)]


@router.get("/")
def story_list(request: Request, filters: Filters, desk: TheDesk) -> HTMLResponse:
    with desk.folder.archive.reading() as database:
        found, count = (
            listing.find(database, filters, PAGE, (filters.page - 1) * PAGE),
            listing.count(database, filters),
        )
        about = {"filters": filters, "choices": listing.choices(database), "count": count, "pages": -(-count // PAGE)}
    return page(request, "list.html", stories=found, **about)


@router.get("/map")
def story_map(request: Request, filters: Filters, desk: TheDesk) -> HTMLResponse:
    with desk.folder.archive.reading() as database:
        found, choices = listing.find(database, filters), listing.choices(database)
    markers = [
        Marker(
            one.lat,
            one.lon,
            one.headline or "Being drafted",
            one.place or "",
            f"/stories/{one.id}",
            f"/pictures/{one.sha256}-small.jpg",
        )
        for one in found
        if one.lat is not None and one.lon is not None
    ]
    chart = draw_map(markers, desk.settings.tiles, _usual_view(desk))
    return page(request, "overview.html", map=chart, filters=filters, choices=choices, count=len(found))


@router.get("/new")
def new_story(request: Request, desk: TheDesk) -> HTMLResponse:
    most = {"photos": MOST_PHOTOS, "bytes": limits.PHOTO_BYTES, "words": MAX_WORDS}
    return page(request, "new.html", map=draw_map([], desk.settings.tiles, _usual_view(desk)), most=most)


@router.get("/stories/{story_id}")
def story_page(request: Request, story_id: str, desk: TheDesk, user: Anyone) -> HTMLResponse:
    with desk.folder.archive.reading() as database:
        pending, story = jobs.ahead_of(database, story_id) is not None, stories.get(database, story_id)
        about: dict[str, Any] = {"history": stories.history(database, story_id), "pending": pending}
    chart = draw_map(pages.markers(story), desk.settings.tiles, () if story.place else _usual_view(desk))
    about |= {"editable": may_edit(user, story), "translation": story.translations.get(desk.language)}
    return page(request, "edit.html", story=as_seen_by(user, story), map=chart, **about)


@router.get("/stories/{story_id}/revisions/{number}")
def revision_page(request: Request, story_id: str, number: Number, desk: TheDesk, user: Author) -> HTMLResponse:
    with desk.folder.archive.reading() as database:
        old, history = stories.revision(database, story_id, number), stories.history(database, story_id)
    return page(request, "revision.html", story=old, this=history[-number], latest=history[0].number)


@router.get("/api/docs")
def api_docs(request: Request) -> HTMLResponse:
    return page(request, "api.html", api=request.app.openapi())


def _usual_view(desk: Desk) -> list[tuple[float, float]]:
    """Where a map with no markers opens: on the latest story, the home country or the world."""
    with desk.folder.archive.reading() as database:
        latest = [(one.lat, one.lon) for one in listing.find(database, listing.Filters(), PAGE) if one.lat and one.lon]
    home = desk.settings.home_country
    capital = towns().capital(towns().country_code(home)) if home else None
    return latest[:1] or ([(capital.lat, capital.lon)] if capital else WORLD)
