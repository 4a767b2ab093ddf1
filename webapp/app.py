"""The application: its routes, and what its errors look like."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import JSONResponse, Response
from starlette.exceptions import HTTPException

from imagenews.errors import ConflictError, ImagenewsError, NotFoundError, PhotoError, UsageError
from imagenews.newsroom.isolated import CrashError

from . import api_filing, api_sharing, api_stories, files, login, pages
from .desk import Desk
from .guard import Guard
from .rendering import page

STATUSES: dict[type, int] = {NotFoundError: 404, ConflictError: 409, UsageError: 422, PhotoError: 422}
ABOUT = "Where the desk requires a login, send `Authorization: Bearer TOKEN`. An error's `detail` names its cause."


def create_app(desk: Desk) -> FastAPI:
    @asynccontextmanager
    async def working(_: FastAPI) -> AsyncIterator[None]:
        desk.shift.start()
        yield
        desk.shift.stop()
        desk.readers.close()

    app = FastAPI(
        title="imagenews",
        description=ABOUT,
        version=version("imagenews"),
        openapi_url="/api/openapi.json",
        docs_url=None,  # FastAPI's own pages load their scripts from a CDN.
        redoc_url=None,
        lifespan=working,
    )
    app.state.desk = desk
    for module in (api_filing, api_stories, api_sharing):
        app.include_router(module.router, prefix="/api")
    for module in (pages, login, files):
        app.include_router(module.router, include_in_schema=False)
    for kind in (ImagenewsError, CrashError, OSError, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, _explain)
    app.add_middleware(GZipMiddleware, compresslevel=3)
    app.add_middleware(Guard, desk=desk)
    return app


def _explain(request: Request, error: Exception) -> Response:
    status, detail = STATUSES.get(type(error), 503), str(error)
    if isinstance(error, HTTPException):
        status, detail = error.status_code, error.detail
    elif isinstance(error, RequestValidationError):
        problem = error.errors()[0]
        status, detail = 422, f"{'.'.join(map(str, problem['loc'][1:])) or 'The request'}: {problem['msg']}."
    elif isinstance(error, OSError):
        detail = f"The desk's disk cannot be used: {error.strerror}."
    detail = detail.encode(errors="replace").decode()
    if request.url.path.startswith(("/api/", "/pictures/")):
        return JSONResponse({"detail": detail}, status)
    return page(request, "error.html", status, detail="There is no such page." if detail == "Not Found" else detail)
