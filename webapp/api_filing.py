"""The API that a reporter uses to send a story."""

from typing import Annotated

from fastapi import APIRouter, Form, HTTPException, Query, UploadFile
from pydantic import BaseModel, Field

from imagenews.exports import pages
from imagenews.newsroom import uploads
from imagenews.newsroom.uploads import Filing
from imagenews.pipeline import require_count
from imagenews.places.coordinates import parse_position
from imagenews.story import StoryPhoto
from imagenews.writing.notes import require_limit

from . import limits
from .desk import Anyone, Desk, TheDesk

router = APIRouter(tags=["Sending"])


class FilingForm(Filing):
    photos: list[UploadFile] = Field(default=[])
    uploaded: list[str] = Field(default=[], description="The sha256 of each photo already sent to /api/photos.")


class Accepted(BaseModel):
    id: str


class Received(StoryPhoto):
    where_and_when: str


class Found(BaseModel):
    name: str
    lat: float
    lon: float


@router.post("/stories", status_code=202)
async def send_story(
    form: Annotated[FilingForm, Form(media_type="multipart/form-data")], desk: TheDesk, user: Anyone
) -> Accepted:
    """Queue a story. The same request again gives the same id."""
    require_count(len(form.photos) + len(form.uploaded))
    require_limit(form.notes)
    filing = Filing(**form.model_dump(include=set(Filing.model_fields)))
    filing.reporter = user.name if desk.login else filing.reporter
    names = form.uploaded + [(await _receive(desk, file)).sha256 for file in form.photos]
    story_id = await desk.slowly(uploads.submit, desk.folder, names, filing, desk.gazetteer)
    desk.shift.wake()
    return Accepted(id=story_id)


@router.post("/photos")
async def send_photo(photo: UploadFile, desk: TheDesk) -> Received:
    """Send one photo ahead of its story, and learn its place and time. It is kept for a week."""
    read = await _receive(desk, photo)
    return Received(
        **dict(read), where_and_when=pages.where_and_when(read.place.label if read.place else None, read.taken_at)
    )


async def _receive(desk: Desk, file: UploadFile) -> StoryPhoto:
    if (file.size or 0) > limits.PHOTO_BYTES:
        raise HTTPException(413, limits.TOO_LARGE)
    return await desk.slowly(uploads.receive, desk.folder, desk.readers, file.filename or "", file.file)


@router.get("/places")
def find_places(q: Annotated[str, Query(max_length=200)], desk: TheDesk) -> list[Found]:
    """The towns of that name, or the place at LAT,LON."""
    if position := parse_position(q):
        return [Found(name=desk.gazetteer.locate(*position).label, lat=position[0], lon=position[1])]
    return [Found(name=name, lat=lat, lon=lon) for name, lat, lon in desk.gazetteer.search(q)]
