"""Every request passes here first, before any of its body is read."""

import getpass
import ipaddress
import secrets
from urllib.parse import quote, urlsplit

from anyio import to_thread
from fastapi import HTTPException, Request
from fastapi.responses import JSONResponse, RedirectResponse, Response
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from imagenews.archive import accounts, jobs
from imagenews.archive.accounts import User

from . import limits
from .desk import Desk

COOKIE = "imagenews_session"
OPEN = ("/login", "/static/", "/assets/")
FORWARDING = ("forwarded", "x-forwarded", "x-real-ip", "via", "cf-connecting-ip", "true-client-ip")
HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
}


class Guard:
    def __init__(self, app: ASGIApp, desk: Desk) -> None:
        self._app, self._desk = app, desk
        tiles = urlsplit(desk.settings.tiles or "https://tile.openstreetmap.org")
        self._tiles = f"{tiles.scheme}://{tiles.netloc.replace('{s}', '*')}" if tiles.netloc else ""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request, received = Request(scope), 0
        request.state.nonce, request.state.user = secrets.token_urlsafe(16), None
        most = limits.UPLOADS.get(scope["path"], limits.OTHER_BYTES)

        async def counted() -> Message:
            nonlocal received
            message = await receive()
            if (received := received + len(message.get("body", b""))) > most:
                raise HTTPException(413, limits.TOO_LARGE)
            return message

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(HEADERS | {"Content-Security-Policy": self._policy(request.state.nonce)})
                headers.setdefault("Cache-Control", "no-store")
            await send(message)

        refusal = await to_thread.run_sync(self._refusal, request, most)
        await (refusal or self._app)(scope, counted, with_headers)

    def _policy(self, nonce: str) -> str:
        return (
            f"default-src 'none'; script-src 'self' 'nonce-{nonce}'; style-src 'self'; connect-src 'self'; "
            f"img-src 'self' blob: data: {self._tiles}; form-action 'self'; frame-ancestors 'none'; base-uri 'none'"
        )

    def _refusal(self, request: Request, most: int) -> Response | None:
        path, changes = request.scope["path"], request.method not in ("GET", "HEAD")
        if not self._desk.login and not _is_local(request):
            return _refuse(403, "This desk answers only its own machine. Behind a proxy, start it with --login.")
        if changes and not _same_origin(request):
            return _refuse(403, "A request from another site was refused.")
        request.state.user = self._user(request, changes)
        if not request.state.user and not path.startswith(OPEN):
            if path.startswith(("/api/", "/pictures/")) and path != "/api/docs":
                return _refuse(401, "Log in, or send an API token.", {"WWW-Authenticate": "Bearer"})
            return RedirectResponse(f"/login?next={quote(path)}", 303)
        if int(request.headers.get("content-length", 0)) > most:
            return _refuse(
                413, limits.TOO_LARGE if path in limits.UPLOADS else "The request is over the limit of 1 MB."
            )
        if changes and path in limits.UPLOADS:
            with self._desk.folder.archive.reading() as database:
                if jobs.waiting(database, only_urgent=True) >= limits.QUEUE:
                    return _refuse(429, f"{limits.QUEUE} stories are waiting. Try in a minute.", {"Retry-After": "60"})
        return None

    def _user(self, request: Request, changes: bool) -> User | None:
        """A cookie counts for a change only with a header that no other site's page can add."""
        if not self._desk.login:
            return User(getpass.getuser(), "editor")
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            token = request.cookies.get(COOKIE, "") if not changes or "x-requested-with" in request.headers else ""
        with self._desk.folder.archive.reading() as database:
            return accounts.with_token(database, token) if token else None


def _is_local(request: Request) -> bool:
    """The Host is checked too, or a site that points its own name at this machine could read the desk."""
    if any(name.startswith(FORWARDING) for name in request.headers):
        return False
    try:
        host = urlsplit(f"//{request.headers.get('host', '')}").hostname or ""
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def _same_origin(request: Request) -> bool:
    """A program that is not a browser sends neither header."""
    origin, host = request.headers.get("origin"), request.headers.get("host")
    site = request.headers.get("sec-fetch-site", "same-origin")
    return site in ("same-origin", "none") and origin in (None, f"http://{host}", f"https://{host}")


def _refuse(status: int, detail: str, headers: dict[str, str] | None = None) -> Response:
    return JSONResponse({"detail": detail}, status, headers)
