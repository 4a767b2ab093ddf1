"""The command line. Exit status: 0 done, 1 some input failed, 2 wrong usage."""

import sys

from typer import Typer

from imagenews.cli import batch, evaluate, inspect, serve, share, train, translate, users, write
from imagenews.errors import ImagenewsError, UsageError
from imagenews.progress import complain

app = Typer(
    help="Turn a geo-tagged photo and a reporter's notes into a checked news draft with a map.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (inspect.inspect, write.write, batch.batch, serve.serve, translate.translate):
    app.command()(command)
for command in (share.approve, share.share, share.export, share.publish):
    app.command()(command)
app.add_typer(users.users, name="users")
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
