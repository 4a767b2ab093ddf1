"""Text as our translator reads it."""

from pathlib import Path

from sentencepiece import SentencePieceProcessor

PIECES_FILE = "spiece.model"
MACHINE_MADE = "<syn>"
"""It marks the training pairs whose English came from another translator."""


class Pieces:
    def __init__(self, folder: Path) -> None:
        self.processor = SentencePieceProcessor(model_proto=(folder / PIECES_FILE).read_bytes())

    def source(self, text: str, to: str, machine_made: bool = False) -> list[str]:
        return [f"<{to}>", *[MACHINE_MADE] * machine_made, *self.target(text)]

    def target(self, text: str) -> list[str]:
        return [*self.processor.encode(text.translate(str.maketrans("“”‘’", "\"\"''")), out_type=str), "</s>"]
