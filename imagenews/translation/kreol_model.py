"""Our English and Kreol transformer."""

from collections.abc import Sequence
from pathlib import Path

from imagenews.errors import UsageError
from imagenews.languages import ENGLISH, KREOL, language_name
from imagenews.runtimes.cache import loading
from imagenews.runtimes.ct2 import sequence_model
from imagenews.translation.models import Candidates
from imagenews.translation.pieces import Pieces

BEAM, LENGTH_WEIGHT = 5, 1.0
UNSURE = {KREOL: -0.35, ENGLISH: -0.45}  # mean log probability of a piece; a tenth and a fifth of dev are below


class KreolModel:
    def __init__(self, name: str, folder: Path) -> None:
        self.name = name
        self.own: Path | None = folder
        with loading(str(folder)):
            self._pieces = Pieces(folder)
        processor = self._pieces.processor
        self._model = sequence_model(folder, processor.id_to_piece(list(range(len(processor)))))

    def require(self, to: str) -> None:
        if to not in (KREOL, ENGLISH):
            raise UsageError(
                f"Our translator knows Kreol (mfe) and English. For {language_name(to)}, give --translator."
            )

    def candidates(self, texts: Sequence[str], to: str, source: str) -> list[Candidates]:
        sources = [self._pieces.source(text, to) for text in texts]
        results = self._model.translate_batch(
            sources,
            beam_size=BEAM,
            num_hypotheses=BEAM,
            length_penalty=LENGTH_WEIGHT,
            max_batch_size=32,
            max_input_length=500,
            max_decoding_length=min(500, 20 + 2 * max(map(len, sources), default=0)),
            disable_unk=True,
            return_scores=True,
        )
        return [
            Candidates(self._pieces.processor.decode(one.hypotheses), one.scores[0] < UNSURE[to]) for one in results
        ]
