"""A CSV file as a spreadsheet saves it: any delimiter, a title above the header, and columns in any order or case."""

import csv
import io
import re
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from imagenews.errors import UsageError
from imagenews.text_files import read_text


def csv_rows(
    path: Path, columns: Mapping[str, Collection[str]], required: Collection[str]
) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row's line number and its cells that are not empty. `columns` gives the headings that each may have."""
    text = read_text(path)
    for delimiter in ",;\t|":
        rows = _numbered(text, delimiter, path)
        for _, heading in rows:
            titles = [re.sub(r"[\W_]", "", cell.casefold()) for cell in heading]
            header = {key: at for key, names in columns.items() for at, title in enumerate(titles) if title in names}
            if header.keys() >= set(required):
                for line, cells in (row for row in rows if any(row[1]) and row[1] != heading):
                    if any(cells[len(heading) :]):
                        raise UsageError(f"{path}, line {line} has more cells than the header. Put text in quotes.")
                    yield line, {key: cells[at] for key, at in header.items() if at < len(cells) and cells[at]}
                return
    raise UsageError(f"{path} has no header row. It needs the columns {', '.join(required)}.")


def _numbered(text: str, delimiter: str, path: Path) -> Iterator[tuple[int, list[str]]]:
    # A quote that is never closed takes in every later row, and this mark with them.
    reader = csv.reader(io.StringIO(f"{text}\n\uffff"), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if cells != ["\uffff"]:
                if cells and cells[-1].endswith("\uffff") and len(cells) > 1:
                    raise csv.Error("a quotation mark is not closed")
                yield line, [cell.strip() for cell in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        raise UsageError(f"{path}, line {line}: {error}.") from None
