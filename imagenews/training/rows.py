"""Data sets in JSON Lines or CSV."""

import gzip
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, TypeVar
from zlib import crc32

from pydantic import AfterValidator, BaseModel, ValidationError

from imagenews.errors import UsageError
from imagenews.spreadsheet import csv_rows
from imagenews.text_files import first_problem

Row = TypeVar("Row", bound=BaseModel)
MOST_SHOWN = 10  # bad rows


def _words(text: str) -> str:
    if not any(map(str.isalnum, text)):
        raise ValueError("it has no words")
    return " ".join(text.split())


Text = Annotated[str, AfterValidator(_words)]


def read_rows(path: Path, shape: type[Row]) -> list[Row]:
    return [row for _, row in numbered_rows(path, shape)]


def numbered_rows(path: Path, shape: type[Row]) -> list[tuple[int, Row]]:
    """Read a .csv, .jsonl or .jsonl.gz file. Bad rows are reported by line."""
    rows, problems = [], []
    for line, row in _cells(path, shape) if is_spreadsheet(path) else text_lines(path):
        try:
            rows.append((line, shape.model_validate_json(row) if isinstance(row, str) else shape.model_validate(row)))
        except ValidationError as error:
            problems.append(f"{path}, line {line}: {first_problem(error).lstrip(': ')}.")
    refuse(problems)
    return rows


def is_spreadsheet(path: Path) -> bool:
    return path.suffix.lower() in (".csv", ".tsv")


def refuse(problems: Sequence[str]) -> None:
    if problems:
        more = [f"There are {len(problems) - MOST_SHOWN:,} more."] if len(problems) > MOST_SHOWN else []
        raise UsageError("\n".join([*problems[:MOST_SHOWN], *more]))


def split_off(rows: Sequence[Row], key: str) -> tuple[list[Row], list[Row]]:
    """Rows to train on, and a twentieth to hold out. Rows that agree in the field `key` stay together."""
    values = sorted({str(getattr(row, key)) for row in rows}, key=lambda value: (crc32(value.encode()), value))
    if len(values) < 2:
        raise UsageError("There are too few rows to train on. See docs/models.md for their form.")
    held = set(values[: max(1, len(values) // 20)])
    parts: tuple[list[Row], list[Row]] = [], []
    for row in rows:
        parts[str(getattr(row, key)) in held].append(row)
    return parts


def _cells(path: Path, shape: type[BaseModel]) -> Iterator[tuple[int, dict[str, str]]]:
    """A column's heading may be singular or plural."""
    columns = {name: (name, name.removesuffix("s"), f"{name}s") for name in shape.model_fields}
    return csv_rows(path, columns, [name for name, field in shape.model_fields.items() if field.is_required()])


def text_lines(path: Path) -> Iterator[tuple[int, str]]:
    try:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8-sig") as file:
            yield from ((number, line) for number, line in enumerate(file, 1) if line.strip())
    except (OSError, EOFError, UnicodeDecodeError) as error:
        raise UsageError(f"{path} cannot be read as UTF-8 text: {error}.") from None
