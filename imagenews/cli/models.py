"""`imagenews train` and `imagenews evaluate`. The training package is imported only when one of them runs."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Option, Typer

from imagenews.atomic import write_text
from imagenews.cli.console import console, progress_bar
from imagenews.cli.options import WriterName
from imagenews.settings import VISION_MODEL, Settings

train = Typer(help="Train one of the models.", no_args_is_help=True)
evaluate = Typer(help="Measure one of the models, and print the table that the docs quote.", no_args_is_help=True)

ModelOut = Annotated[Path, Option(file_okay=False, help="The folder for the trained model.")]
LabelledPhotos = Annotated[Path, Option(exists=True, file_okay=False, help="A folder of photos with a labels.jsonl.")]
Flickr8k = Annotated[Path | None, Option(exists=True, file_okay=False, help="Flickr8k, for more uneventful photos.")]


@train.command("writer")
def train_writer(
    out: ModelOut = Path("runs/writer"),
    base: Annotated[str, Option(help="A causal language model: hub name or folder.")] = VISION_MODEL,
    examples: Annotated[
        list[Path] | None, Option(exists=True, dir_okay=False, help="Example stories, in place of ours. Repeatable.")
    ] = None,
    wikinews: Annotated[Path | None, Option(exists=True, dir_okay=False, help="Articles to turn into notes.")] = None,
    start_from: Annotated[
        Path | None, Option(exists=True, file_okay=False, help="A trained writer on the same base, to tune further.")
    ] = None,
    epochs: Annotated[int, Option(min=1)] = 1,
    learning_rate: Annotated[float, Option(min=0)] = 1e-3,
    limit: Annotated[int | None, Option(min=1, help="Train on only this many examples.")] = None,
    seed: int = 0,
) -> None:
    """Tune a writer with QLoRA, on CUDA or the CPU. Run it again to go on after a stop."""
    from imagenews.training import writer, writer_set

    stories = examples or sorted(writer_set.EXAMPLES.glob("*.jsonl"))
    training, held_out = writer_set.writer_set(stories, wikinews, seed)
    console.print(f"{len(training[:limit]):,} training and {len(held_out):,} held-out examples pass the check.")
    start = str(start_from) if start_from else None
    recipe = writer.Recipe(base, epochs, learning_rate=learning_rate, seed=seed, start_from=start)
    with progress_bar("Training") as report:
        losses = writer.train_writer(recipe, training[:limit], held_out, out, report)
    print(f"Held-out loss {min(row['held_out'] for row in losses):.3f}. Use it with --writer {out}")


@train.command("scenes")
def train_scenes(photos: LabelledPhotos, flickr8k: Flickr8k = None, out: ModelOut = Path("runs/scenes")) -> None:
    """Train the classifier that proposes a photo's scene."""
    from imagenews.runtimes import vision_model
    from imagenews.training.scene_photos import labelled_photos, uneventful_photos
    from imagenews.training.scenes import train_proposer

    labelled = [*labelled_photos(photos, "train"), *(uneventful_photos(flickr8k, "dev", 150) if flickr8k else [])]
    with progress_bar("Encoding") as report:
        train_proposer(vision_model(VISION_MODEL), labelled, out, report)
    print(f'Trained on {len(labelled)} photos. Use it with the setting scenes = "{out}"')


@evaluate.command("scenes")
def evaluate_scenes(
    photos: LabelledPhotos,
    flickr8k: Flickr8k = None,
    ordinary: Annotated[
        Path | None, Option(exists=True, file_okay=False, help="A folder of uneventful photos.")
    ] = None,
) -> None:
    """Measure scenes found and false alarms, on the test split."""
    from imagenews.stages import Stages
    from imagenews.training import scene_photos, scenes

    sets = {photos.resolve().name: list(scene_photos.labelled_photos(photos, "test"))}
    if ordinary:
        sets[ordinary.resolve().name] = list(scene_photos.ordinary_photos(ordinary))
    if flickr8k:
        sets["Flickr8k"] = list(scene_photos.uneventful_photos(flickr8k, "test", 300))
    with progress_bar("Looking") as report:
        rows = scenes.evaluate_scenes(Stages(Settings()), sets, report)
    _print_table([["Measure", "Result", "Mistakes"], *rows])


@evaluate.command("writer")
def evaluate_writer(
    photos: Annotated[Path, Option(exists=True, file_okay=False, help="The folder with the cases' photos.")],
    split: Literal["test", "dev"] = "test",
    cases: Annotated[Path | None, Option(exists=True, dir_okay=False, help="Cases, in place of ours.")] = None,
    writer: WriterName = None,
    baselines: Annotated[bool, Option(help="Also measure the untuned model and the plain wording.")] = True,
    drafts: Annotated[Path | None, Option(dir_okay=False, help="Save the stories here, as JSON Lines.")] = None,
) -> None:
    """Measure the writer's drafts against their facts and against references."""
    from imagenews.pipeline import Pipeline
    from imagenews.training import writer_scores
    from imagenews.training.rows import read_rows

    read = read_rows(cases or writer_scores.CASES / f"writer-{split}.jsonl", writer_scores.Case)
    with progress_bar("Drafting") as report:
        stories = writer_scores.draft_cases(read, photos, Pipeline(Settings(writer=writer)), baselines, report)
    if drafts:
        write_text(drafts, "".join(f"{story.model_dump_json()}\n" for story in stories[writer_scores.OURS]))
    _print_table(writer_scores.score(read, stories))


def _print_table(rows: list[list[str]]) -> None:
    """As Markdown."""
    for row in (rows[0], ["---"] * len(rows[0]), *rows[1:]):
        print(f"| {' | '.join(row)} |")
