"""Progress and complaints, on standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

Report = Callable[[int, int], None]
"""It is called with the count done and the total."""

# Markup is off, so that a file called "[draft].jpg" is shown as it is.
console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)


def complain(error: Exception | str) -> None:
    console.print(f"imagenews: {error}", style="red")


@contextmanager
def progress_bar(label: str, announce: bool = False) -> Iterator[Report]:
    """The bar appears at the first report. Where there is no terminal to draw it on, `announce` prints its label."""
    if announce and not console.is_terminal:
        console.print(f"{label}.")
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    progress = Progress(*columns, console=console, redirect_stdout=sys.stdout.isatty(), disable=not console.is_terminal)
    task = progress.add_task(label, total=None)

    def report(done: int, total: int) -> None:
        progress.update(task, completed=done, total=total)
        progress.start()  # Not sooner, or it would be drawn over a model download's own bar.

    try:
        yield report
    finally:
        progress.live.stop()
