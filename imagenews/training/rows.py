"""Data sets in JSON Lines."""

import gzip
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from imagenews.errors import UsageError
from imagenews.settings import first_problem

Row = TypeVar("Row", bound=BaseModel)


def read_rows(path: Path, shape: type[Row]) -> list[Row]:
    """Read a .jsonl or .jsonl.gz file. A bad row is reported by its line."""
    try:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8-sig") as file:
            lines = list(file)
    except (OSError, UnicodeDecodeError) as error:
        raise UsageError(f"{path} cannot be read as UTF-8 JSON Lines: {error}.") from None
    rows = []
    for number, line in enumerate(lines, 1):
        try:
            rows += [shape.model_validate_json(line)] if line.strip() else []
        except ValidationError as error:
            raise UsageError(f"{path}, line {number}: {first_problem(error).lstrip(': ')}.") from None
    return rows
