"""The translation models: ours, or one from the hub."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from imagenews.runtimes.cache import shipped_weights
from imagenews.translation.spelling import WORDS_FILE


class Candidates(NamedTuple):
    texts: list[str]
    """Best first."""
    unsure: bool = False


class TranslationModel(Protocol):
    name: str
    own: Path | None
    """The folder of a model from `train translator`. Only these copy the marks that stand for names and figures."""

    def require(self, to: str) -> None:
        """Raise UsageError for a language that it does not write."""

    def candidates(self, texts: Sequence[str], to: str, source: str) -> list[Candidates]: ...


def translation_model(choice: str | None) -> TranslationModel:
    if choice and not Path(choice, WORDS_FILE).exists():
        from imagenews.translation.hub_model import HubModel

        return HubModel(choice)
    from imagenews.translation.kreol_model import KreolModel

    name = f"translator ({Path(choice).resolve().name})" if choice else "imagenews translator"
    return KreolModel(name, Path(choice) if choice else shipped_weights("translator"))
