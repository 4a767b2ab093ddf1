"""`imagenews train`. The training package is imported only when one of its commands runs."""

from pathlib import Path
from typing import Annotated

from typer import Option, Typer

from imagenews.cli.options import Flickr8k, LabelledPhotos, Pictures
from imagenews.errors import UsageError
from imagenews.progress import console, progress_bar
from imagenews.settings import VISION_MODEL

train = Typer(help="Train one of the models. Run the same command again to go on after a stop.", no_args_is_help=True)


def _unused(out: Path) -> Path:
    if (out / "training.json").exists():
        raise UsageError(f"{out} already holds a trained model. Choose another --out.")
    return out


Out = Annotated[Path, Option(file_okay=False, callback=_unused, help="The folder for the trained model.")]
Epochs = Annotated[int, Option(min=1, help="At most; a run stops when the held-out loss stops falling.")]
LearningRate = Annotated[float, Option(min=0)]


@train.command()
def writer(
    out: Out = Path("runs/writer"),
    base: Annotated[str, Option(help="A causal language model: hub name or folder.")] = VISION_MODEL,
    examples: Annotated[
        list[Path] | None, Option(exists=True, dir_okay=False, help="Example stories, in place of ours. Repeatable.")
    ] = None,
    wikinews: Annotated[Path | None, Option(exists=True, dir_okay=False, help="Articles to turn into notes.")] = None,
    start_from: Annotated[
        Path | None, Option(exists=True, file_okay=False, help="A trained writer on the same base, to tune further.")
    ] = None,
    epochs: Epochs = 1,
    learning_rate: LearningRate = 1e-3,
    limit: Annotated[int | None, Option(min=1, help="Train on only this many examples.")] = None,
    seed: int = 0,
) -> None:
    """Tune a writer with QLoRA, on CUDA or the CPU."""
    from imagenews.runtimes.cache import model_config
    from imagenews.training.fit import Schedule
    from imagenews.training.writer import Adapter, train_writer
    from imagenews.training.writer_set import EXAMPLES, lessons
    from imagenews.writing.prompt import templates_for

    adapter = Adapter(base, templates_for(model_config(base)), start_from=start_from)
    training, held_out = lessons(examples or sorted(EXAMPLES.glob("*.jsonl")), wikinews, seed, adapter.templates)
    training, held_out = training[:limit], held_out[:limit]
    console.print(f"{len(training):,} training and {len(held_out):,} held-out examples pass the check.")
    with progress_bar("Training") as report:
        losses = train_writer(adapter, training, held_out, Schedule(epochs, learning_rate, seed), out, report)
    _finished(losses, "writer", out)


@train.command()
def captioner(
    captions: Annotated[list[Path], Option(exists=True, dir_okay=False, help="Rows of file and caption. Repeatable.")],
    pictures: Pictures = None,
    out: Out = Path("runs/captioner"),
    epochs: Epochs = 14,
    learning_rate: LearningRate = 2e-3,
    seed: int = 0,
) -> None:
    """Train the LSTM that captions VGG16's features."""
    from imagenews.training.caption_set import read_captioned
    from imagenews.training.captioner import train_captioner
    from imagenews.training.fit import Schedule

    read = [picture for path in captions for picture in read_captioned(path, pictures)]
    with progress_bar("Encoding, then training") as report:
        losses = train_captioner(read, Schedule(epochs, learning_rate, seed, weight_decay=0.1), out, report)
    _finished(losses, "captioner", out)


@train.command()
def headliner(
    pairs: Annotated[list[Path], Option(exists=True, dir_okay=False, help="Sentences and headlines. Repeatable.")],
    out: Out = Path("runs/headliner"),
    attention: Annotated[bool, Option(help="Without it, and so without copying, it is only a baseline.")] = True,
    epochs: Epochs = 6,
    learning_rate: LearningRate = 3e-3,
    seed: int = 0,
) -> None:
    """Train the LSTM headline rewriter, on these pairs and on ours."""
    from imagenews.training.fit import Schedule
    from imagenews.training.headliner import Pair, train_headliner
    from imagenews.training.rows import read_rows

    read = [pair for path in pairs for pair in read_rows(path, Pair)]
    with progress_bar("Training") as report:
        losses = train_headliner(read, attention, Schedule(epochs, learning_rate, seed, weight_decay=0.05), out, report)
    _finished(losses, "headliner", out)


@train.command()
def translator(
    pairs: Annotated[list[Path], Option(exists=True, dir_okay=False, help="Rows of en and mfe. Repeatable.")],
    start_from: Annotated[
        Path | None, Option(exists=True, file_okay=False, help="A checkpoint to tune. Without it, from scratch.")
    ] = None,
    out: Out = Path("runs/translator"),
    epochs: Epochs = 8,
    learning_rate: LearningRate = 1e-3,
    seed: int = 0,
) -> None:
    """Train the English and Kreol translator, on these pairs and on our news pairs."""
    from imagenews.training.fit import Schedule
    from imagenews.training.kreol_set import corpus_pairs
    from imagenews.training.translator import train_translator

    schedule = Schedule(epochs, learning_rate, seed, weight_decay=0.01)
    with progress_bar("Training") as report:
        losses = train_translator(corpus_pairs(pairs), start_from, schedule, out, report)
    _finished(losses, "translator", out)


@train.command()
def scenes(photos: LabelledPhotos, flickr8k: Flickr8k = None, out: Out = Path("runs/scenes")) -> None:
    """Train the classifier that proposes a photo's scene."""
    from imagenews.runtimes.choice import vision_model
    from imagenews.training.scene_photos import labelled_photos, uneventful_photos
    from imagenews.training.scenes import train_proposer

    labelled = [*labelled_photos(photos, "train"), *(uneventful_photos(flickr8k, "dev", 150) if flickr8k else [])]
    with progress_bar("Encoding") as report:
        train_proposer(vision_model(VISION_MODEL, "torch"), labelled, out, report)
    print(f'Trained on {len(labelled)} photos. Use it with the setting scenes = "{out}"')


def _finished(losses: list[dict[str, float]], option: str, out: Path) -> None:
    best = min(row["held_out"] for row in losses)
    print(f"Held-out loss {best:.3f}, plotted in {out / 'loss.png'}. Use it with --{option} {out}")
