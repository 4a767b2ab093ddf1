"""Logging in and out."""

import re
from typing import Annotated

from anyio import CapacityLimiter, to_thread
from fastapi import APIRouter, Form, Request
from fastapi.responses import RedirectResponse, Response

from imagenews.archive import accounts

from .desk import Desk, TheDesk
from .guard import COOKIE
from .rendering import page

router = APIRouter()
SESSION = 14 * 24 * 3600  # seconds
_hashing = CapacityLimiter(2)


@router.get("/login")
def login_page(request: Request) -> Response:
    return RedirectResponse("/", 303) if request.state.user else page(request, "login.html", problem=None, name="")


@router.post("/login")
async def log_in(
    request: Request,
    desk: TheDesk,
    name: Annotated[str, Form(max_length=200)] = "",
    password: Annotated[str, Form(max_length=1000)] = "",
    next: str = "/",
) -> Response:
    name, address = name.strip(), request.client.host if request.client else ""
    if not desk.throttle.admit(name, address):
        return page(request, "login.html", 429, problem="Too many tries. Wait 15 minutes.", name=name)
    if not (token := await to_thread.run_sync(_session, desk, name, password, limiter=_hashing)):
        return page(request, "login.html", 401, problem="The name or the password is wrong.", name=name)
    desk.throttle.forgive(name, address)
    response = RedirectResponse(next if re.fullmatch(r"(/\w+)+", next) else "/", 303)
    secure = request.url.scheme == "https" or request.headers.get("origin", "").startswith("https:")
    response.set_cookie(COOKIE, token, SESSION, httponly=True, secure=secure, samesite="lax")
    return response


def _session(desk: Desk, name: str, password: str) -> str | None:
    with desk.folder.archive.reading() as database:
        user = accounts.with_password(database, name, password)
    if not user:
        return None
    with desk.folder.archive.writing() as database:
        return accounts.issue(database, user.name, SESSION)


@router.post("/api/logout", status_code=204)
def log_out(request: Request, response: Response, desk: TheDesk) -> None:
    with desk.folder.archive.writing() as database:
        accounts.revoke(database, request.cookies.get(COOKIE, ""))
    response.delete_cookie(COOKIE)
    response.headers["Clear-Site-Data"] = '"cache", "storage"'
