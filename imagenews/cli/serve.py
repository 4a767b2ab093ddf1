"""`imagenews serve`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from imagenews.cli.options import Data, open_folder, with_settings
from imagenews.settings import Settings


@with_settings()
def serve(
    settings: Settings,
    host: Annotated[str, Option(envvar="IMAGENEWS_HOST", help="Any other address requires accounts.")] = "127.0.0.1",
    port: Annotated[int, Option(envvar="IMAGENEWS_PORT", min=0, max=65535)] = 8000,
    data: Data = Path("stories"),
    login: Annotated[
        bool, Option("--login", envvar="IMAGENEWS_LOGIN", help="Require accounts on loopback too.")
    ] = False,
) -> None:
    """Start the web desk."""
    from imagenews.webapp.server import run_desk

    run_desk(open_folder(data, settings), host, port, login)
