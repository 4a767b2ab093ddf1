"""Scripts, styles and pictures."""

import mimetypes
import re
from hashlib import sha256
from pathlib import Path

from fastapi import APIRouter, HTTPException
from fastapi.responses import FileResponse, Response

from imagenews.exports.pages import page_assets

from .desk import TheDesk

router = APIRouter()
OURS = {path.name: path.read_bytes() for path in Path(__file__).with_name("static").iterdir()}
SHARED = page_assets()
VERSION = sha256(b"".join((OURS | SHARED).values())).hexdigest()[:8]
"""It is in each file's address, so a browser can keep the file for good."""
TYPES = {".js": "text/javascript", ".css": "text/css"}  # Windows' registry can have these wrong.


@router.get("/static/{version}/{name:path}")
@router.get("/assets/{version}/{name:path}")
async def static(name: str) -> Response:
    if (content := OURS.get(name) or SHARED.get(name)) is None:
        raise HTTPException(404)
    kind = TYPES.get(Path(name).suffix) or mimetypes.guess_type(name)[0]
    return Response(content, media_type=kind, headers={"Cache-Control": "max-age=31536000, immutable"})


@router.get("/pictures/{name}")
def picture(name: str, desk: TheDesk) -> FileResponse:
    path = desk.folder.path / "pictures" / name
    if not re.fullmatch(r"[0-9a-f]{64}(-small)?\.jpg", name) or not path.is_file():
        raise HTTPException(404)
    return FileResponse(path, headers={"Cache-Control": "private, max-age=3600"})
