"""Text and TOML files that a person saved, and what to tell them when one is wrong."""

import tomllib
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from imagenews.errors import UsageError


def read_text(path: Path) -> str:
    """Read a text file that a person saved."""
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise UsageError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    except OSError as error:
        raise UsageError(f"{path} cannot be read: {error.strerror}.") from None


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        advice = "Put text in straight quotes, and write a path with /"
        raise UsageError(f"{path} is not valid TOML: {error}. {advice}.") from None


def first_problem(error: ValidationError) -> str:
    problem = error.errors()[0]
    return f"{'.'.join(map(str, problem['loc']))}: {problem['msg'].removeprefix('Value error, ')}"
