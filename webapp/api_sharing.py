"""The API for exporting and publishing."""

from pathlib import Path
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Body
from fastapi.responses import FileResponse
from starlette.background import BackgroundTask

from imagenews.exports import FormatName
from imagenews.newsroom import publishing, sharing, uploads
from imagenews.newsroom.readers import Reader
from imagenews.newsroom.sharing import Report

from .api_stories import Ids
from .desk import Editor, TheDesk

router = APIRouter(tags=["Sharing"])


@router.post("/export")
async def export_stories(ids: Ids, format: Annotated[FormatName, Body()], desk: TheDesk, user: Editor) -> FileResponse:
    """One file, or a zip of several. The X-Left-Out header, percent-encoded, says what is missing from it."""
    scratch = uploads.scratch(desk.folder)
    out = Path(scratch.name, "export")
    name, report = await desk.slowly(desk.readers.call, Reader.run, sharing.download, format, out, ids)
    left_out = quote(" ".join([*report.left_out, *report.refused[:5]]))
    return FileResponse(
        out, headers={"X-Left-Out": left_out}, filename=name, background=BackgroundTask(scratch.cleanup)
    )


@router.post("/publish")
async def publish_stories(ids: Ids, desk: TheDesk, user: Editor) -> Report:
    """Send the approved ones to WordPress as draft posts, or update their posts."""
    return await desk.slowly(desk.readers.call, Reader.run, publishing.publish, ids)
