"""Train the English and Kreol transformer, from scratch or from a checkpoint."""

import io
import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random
from typing import Any

import torch
from safetensors.torch import save_file
from sentencepiece import SentencePieceTrainer

from imagenews.atomic import replacing, write_text
from imagenews.languages import ENGLISH, KREOL
from imagenews.progress import Report
from imagenews.runtimes.torch_device import device, loading_transformer
from imagenews.training import kreol_set
from imagenews.training.curves import Losses
from imagenews.training.fit import Course, Schedule, fit
from imagenews.training.kreol_set import Example, Pair
from imagenews.training.rows import split_off
from imagenews.translation.pieces import MACHINE_MADE, PIECES_FILE, Pieces
from imagenews.translation.spelling import WORDS_FILE

Tokens = tuple[list[int], list[int]]
START, END, PAD = 1, 2, 3
SHAPE = {"d_model": 256, "encoder_layers": 6, "decoder_layers": 3, "max_position_embeddings": 512}
SHAPE |= {
    f"{side}_{part}": size
    for side in ("encoder", "decoder")
    for part, size in (("ffn_dim", 1024), ("attention_heads", 4))
}
VOCABULARY, LONGEST = 2000, 96  # pieces
BATCH = 2400  # pieces on a side
# On a CPU, drawing the random numbers for dropout inside attention costs a third of a step.
DROPOUT = {"attention_dropout": 0.0, "activation_dropout": 0.0}


def train_translator(
    corpus: Sequence[Pair], start_from: Path | None, schedule: Schedule, out: Path, report: Report
) -> Losses:
    news, held_out = split_off(kreol_set.news_pairs(), "en")
    known = kreol_set.known_words(corpus, news + held_out)
    words = {language: set(found) for language, found in known.items()}
    write_text(out / WORDS_FILE, json.dumps(known, ensure_ascii=False) + "\n")
    with replacing(out / PIECES_FILE) as part:
        part.write_bytes((start_from / PIECES_FILE).read_bytes() if start_from else _learn_pieces([*corpus, *news]))
    pieces, random = Pieces(out), Random(schedule.seed)
    torch.manual_seed(schedule.seed)
    model = _network(start_from, len(pieces.processor)).to(device())
    steps: list[list[Tokens]] = []
    for _ in range(schedule.epochs):
        epoch = _batches(kreol_set.epoch(corpus, news, words, random, whole=not start_from), pieces, random)
        steps += random.sample(epoch, len(epoch))
    unseen = (kreol_set.example(pair, to, words, held=True) for pair in held_out for to in (KREOL, ENGLISH))
    course = Course(
        model,
        steps,
        _batches(unseen, pieces, random),
        loss=lambda batch: _loss(model, batch),
        save=lambda folder: _save(model, folder),
        check_every=max(1, len(epoch) // 2),
        about={
            "start_from": start_from.resolve().name if start_from else None,
            "pairs": len(corpus),
            "news": len(news),
        },
    )
    return fit(course, schedule, out, report)


def _learn_pieces(pairs: Sequence[Pair]) -> bytes:
    learned = io.BytesIO()
    SentencePieceTrainer.train(
        sentence_iterator=iter(
            dict.fromkeys(text for pair in pairs for text in (pair.en, pair.mfe))
        ),  # It stalls on repeats.
        model_writer=learned,
        vocab_size=VOCABULARY,
        pad_id=PAD,
        character_coverage=1.0,
        user_defined_symbols=[f"<{ENGLISH}>", f"<{KREOL}>", MACHINE_MADE, *(f"<{number}>" for number in range(10))],
        minloglevel=2,
    )
    return learned.getvalue()


def _network(start_from: Path | None, vocabulary: int) -> Any:
    from transformers import PegasusConfig, PegasusForConditionalGeneration

    options: dict[str, Any] = {"attn_implementation": "eager", "dropout": 0.1 if start_from else 0.3, **DROPOUT}
    if start_from:
        with loading_transformer(str(start_from)) as folder:
            return PegasusForConditionalGeneration.from_pretrained(folder, dtype=torch.float32, **options)
    options |= {"decoder_start_token_id": START, "eos_token_id": END, "forced_eos_token_id": END, "pad_token_id": PAD}
    options |= {"vocab_size": vocabulary, "scale_embedding": True, "activation_function": "relu", **SHAPE}
    return PegasusForConditionalGeneration(PegasusConfig(**options))


def _batches(examples: Iterable[Example], pieces: Pieces, random: Random) -> list[list[Tokens]]:
    number = pieces.processor.piece_to_id
    texts = [
        (number(pieces.source(one.text, one.to, one.machine_made)), number(pieces.target(one.translation)))
        for one in examples
    ]
    texts = [text for text in random.sample(texts, len(texts)) if max(map(len, text)) <= LONGEST]
    batches: list[list[Tokens]] = [[]]
    for text in sorted(texts, key=lambda text: (len(text[0]) // 3, len(text[1]))):
        if len(batches[-1]) * len(text[0]) > BATCH:
            batches.append([])
        batches[-1].append(text)
    return batches


def _loss(model: Any, batch: list[Tokens]) -> torch.Tensor:
    rows = ([torch.tensor(source) for source, _ in batch], [torch.tensor([START, *target]) for _, target in batch])
    source, target = (torch.nn.utils.rnn.pad_sequence(side, True, PAD).to(device()) for side in rows)
    logits = model(source, source != PAD, decoder_input_ids=target[:, :-1], use_cache=False).logits
    return torch.nn.functional.cross_entropy(
        logits.flatten(0, 1).float(), target[:, 1:].flatten(), ignore_index=PAD, label_smoothing=0.1
    )


def _save(model: Any, out: Path) -> None:
    model.config.save_pretrained(out)
    weights = dict(model.named_parameters()) | {"final_logits_bias": model.final_logits_bias}
    with replacing(out / "model.safetensors") as part:
        save_file({name: weight.detach().half().cpu() for name, weight in weights.items()}, part, {"format": "pt"})
