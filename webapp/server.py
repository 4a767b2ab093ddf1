"""Listen, say where, and serve."""

import ipaddress
import socket
import sys
from contextlib import suppress
from functools import partial

import segno
import uvicorn

from imagenews.archive import accounts
from imagenews.errors import ImagenewsError, UsageError
from imagenews.newsroom.folder import WorkingFolder
from imagenews.pipeline import Pipeline
from imagenews.progress import console

from .app import create_app
from .desk import Desk


def run_desk(folder: WorkingFolder, host: str, port: int, login: bool) -> None:
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
    except (OSError, UnicodeError):
        raise UsageError(f"{host!r} is not an address of this machine. Give --host 0.0.0.0 for all of them.") from None
    bound = ipaddress.ip_address(address[0])
    login = login or not bound.is_loopback
    with folder.archive.reading() as database:
        if login and not accounts.users(database):
            command = f"imagenews users add NAME --role editor --data {folder.path}"
            raise UsageError(f"Here the desk requires a login, and it has no users. Add one with `{command}`.")
    desk = Desk(folder, partial(Pipeline, folder.settings), login)
    try:
        listener = socket.create_server(address, family=family, backlog=512)
    except OSError as error:
        raise ImagenewsError(f"The desk cannot listen on {host}, port {port}: {error.strerror}.") from None
    shown = _own_address() if bound.is_unspecified else f"[{bound}]" if bound.version == 6 else str(bound)
    url = f"http://{shown}:{listener.getsockname()[1]}/"
    console.print(f"The desk is at {url}, on the stories in {folder.path}. Stop with Ctrl+C.")
    if not bound.is_loopback:
        segno.make_qr(url).terminal(sys.stderr, compact=True)
        console.print("This is plain HTTP, which others on the network can read. docs/desk.md has an HTTPS set-up.")
    # Without a login, a proxy's headers must reach the guard, which refuses the request.
    config = uvicorn.Config(create_app(desk), log_level="warning", proxy_headers=login, timeout_graceful_shutdown=5)
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


def _own_address() -> str:
    """The one that the default route uses. Connecting a datagram socket sends nothing."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    return socket.gethostname()
