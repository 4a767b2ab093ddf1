"""Draft a folder's files as they arrive. A file is read once it has stopped changing."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from imagenews.errors import UsageError
from imagenews.newsroom.batch import Batch, Summary
from imagenews.newsroom.scan import Contents, Found, scan

SETTLE = 2.0  # seconds for which a dropped file must have stayed as it is
STALLED = 30.0  # seconds after which a dropped file that cannot be read is reported


@dataclass
class Arrival:
    """A file in one state. When it changes, it arrives anew."""

    found: Found
    since: float
    tried: bool = False
    problem: str | None = None


def watch(batch: Batch, source: Path) -> Iterator[Summary]:
    """A summary whenever something has happened. A problem is told once."""
    batch.retry_failed()
    arrivals: dict[tuple[Path, str], Arrival] = {}
    told: list[str] = []
    while True:
        contents, now = _contents(source), time.monotonic()
        unseen = {(found.path, found.stamp): found for found in batch.unseen(contents.photos)}
        ready = [one for key, one in arrivals.items() if key in unseen and not one.tried]
        arrivals = {key: arrivals.get(key) or Arrival(found, now) for key, found in unseen.items()}
        summary = batch.draft([one.found for one in ready])
        for one in ready:
            one.tried, one.problem = True, summary.unread.get(one.found.path)
        stalled = [one.problem for one in arrivals.values() if one.problem and now - one.since >= STALLED]
        summary.failures += [problem for problem in contents.problems + stalled if problem not in told]
        told = contents.problems + stalled
        if summary.drafted or summary.failures or summary.notices:
            yield summary
        time.sleep(SETTLE)


def _contents(source: Path) -> Contents:
    try:
        return scan(source)
    except UsageError as error:  # A spreadsheet may be half saved.
        return Contents(problems=[str(error)])
