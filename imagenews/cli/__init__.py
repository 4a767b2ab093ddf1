"""The command line. Exit status: 0 done, 1 some input failed, 2 wrong usage."""

import sys

from typer import Typer

from imagenews.cli import drafts, evaluate, inspect, train
from imagenews.errors import ImagenewsError, UsageError
from imagenews.progress import complain

app = Typer(
    help="Turn a geo-tagged photo and a reporter's notes into a checked news draft with a map.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(inspect.inspect)
app.command()(drafts.write)
app.command()(drafts.batch)
app.add_typer(train.train, name="train")
app.add_typer(evaluate.evaluate, name="evaluate")


def main() -> None:
    # JSON is UTF-8, whatever encoding Windows or the locale gives a pipe.
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    try:
        app()
    except (ImagenewsError, OSError) as error:
        complain(error)
        sys.exit(2 if isinstance(error, UsageError) else 1)
