"""One CSV file, which a spreadsheet can open safely."""

import csv
import io
from collections.abc import Sequence

from imagenews.exports.public import Files, PublicStory
from imagenews.settings import Settings

COLUMNS = "id language status day headline body caption place lat lon topic notice"


def files(stories: Sequence[PublicStory], settings: Settings) -> Files:
    rows = csv.writer(text := io.StringIO(), quoting=csv.QUOTE_NONNUMERIC)
    rows.writerow(COLUMNS.split())
    for story in stories:
        status, body = "approved" if story.approval else "draft", "\n\n".join(story.paragraphs)
        place = (story.place.label, story.place.lat, story.place.lon) if story.place else (None, None, None)
        about = (story.day, story.headline, body, story.photos[0].caption, *place, story.topic, story.notice)
        rows.writerow(map(_inert, (story.id, story.language, status, *about)))
    yield "stories.csv", text.getvalue().encode("utf-8-sig")  # Without the mark, Excel misreads accents.


def _inert(cell: object) -> object:
    """Text that a spreadsheet would run as a formula gets an apostrophe."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@＝＋－＠")) else cell
