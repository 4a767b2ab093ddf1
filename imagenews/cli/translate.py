"""`imagenews translate`."""

import sys
from itertools import islice
from typing import Annotated

from typer import Argument, Option

from imagenews.cli.options import with_settings
from imagenews.errors import UsageError
from imagenews.languages import language_code
from imagenews.progress import complain
from imagenews.settings import Settings

AT_ONCE = 64  # lines


@with_settings("translator", "glossary")
def translate(
    settings: Settings,
    to: Annotated[str, Option(metavar="LANG", help="mfe from English, en from Kreol, or another with --translator.")],
    text: Annotated[str | None, Argument(help="Without it: standard input, line for line.")] = None,
) -> None:
    """Translate text. A doubtful line is named on standard error."""
    from imagenews.translation.models import translation_model
    from imagenews.translation.translator import Translator

    to = language_code(to)
    translator = Translator(translation_model(settings.translator), settings.glossary)
    translator.require(to)
    sys.stdin.reconfigure(encoding="utf-8-sig")  # type: ignore[union-attr]
    lines = enumerate(sys.stdin if text is None else text.splitlines(), 1)
    try:
        while batch := dict(islice(lines, 1 if text is None and sys.stdin.isatty() else AT_ONCE)):
            for number, done in zip(
                batch, translator.texts([line.strip() for line in batch.values()], to), strict=True
            ):
                print(done.text, flush=True)
                if done.flags:
                    complain(f"line {number}: {' '.join(done.flags)}")
    except UnicodeError:
        raise UsageError("The input is not UTF-8 text. Save it as UTF-8.") from None
