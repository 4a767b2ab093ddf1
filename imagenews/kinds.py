"""The kinds of story, from kinds.toml and the newsroom's own file."""

from pathlib import Path

from pydantic import BaseModel, ConfigDict, ValidationError

from imagenews.errors import UsageError
from imagenews.text_files import first_problem, read_toml

SHIPPED = Path(__file__).with_name("kinds.toml")


class Kind(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    name: str
    question: str
    margin: float = 2.5
    """How far the logit of Yes must be above that of No."""
    subject: str
    words: tuple[str, ...]
    refines: str | None = None
    lead: str
    headline: str
    setting: str = ""
    settings: dict[str, str] = {}
    topic: str | None = None
    to_confirm: tuple[str, ...] = ()


def read_kinds(own: Path | None = None) -> dict[str, Kind]:
    """A newsroom's file adds kinds, or changes keys of ours."""
    tables = read_toml(SHIPPED)
    for name, table in (read_toml(own) if own else {}).items():
        if not isinstance(table, dict):
            raise UsageError(f"{own}: {name} stands outside a kind. Put it under a heading such as [fallen_tree].")
        tables[name] = tables.get(name, {}) | table
    kinds = {}
    for name, table in tables.items():
        try:
            kinds[name] = Kind.model_validate(table | {"name": name})
        except ValidationError as error:
            raise UsageError(f"{own}, [{name}] {first_problem(error)}.") from None
    return kinds
