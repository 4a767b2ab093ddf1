"""`imagenews evaluate`. The training package is imported only when one of its commands runs."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Option, Typer

from imagenews.atomic import write_text
from imagenews.cli.options import Flickr8k, LabelledPhotos, Pictures, with_settings
from imagenews.errors import UsageError
from imagenews.progress import progress_bar
from imagenews.runtimes.cache import shipped_weights
from imagenews.settings import Settings

evaluate = Typer(help="Measure one of the models, and print the table that the docs quote.", no_args_is_help=True)

Split = Literal["test", "dev"]
Trained = Annotated[Path | None, Option(exists=True, file_okay=False, help="A trained model, in place of ours.")]
CASE_PHOTOS = Option(exists=True, file_okay=False, help="The folder with the writer's cases' photos.")


@evaluate.command()
@with_settings("runtime")
def scenes(
    settings: Settings,
    photos: LabelledPhotos,
    flickr8k: Flickr8k = None,
    ordinary: Annotated[
        Path | None, Option(exists=True, file_okay=False, help="A folder of uneventful photos.")
    ] = None,
) -> None:
    """Measure scenes found and false alarms, on the test split."""
    from imagenews.stages import Stages
    from imagenews.training import scene_photos
    from imagenews.training.scenes import evaluate_scenes

    sets = {photos.resolve().name: list(scene_photos.labelled_photos(photos, "test"))}
    if ordinary:
        sets[ordinary.resolve().name] = list(scene_photos.ordinary_photos(ordinary))
    if flickr8k:
        sets["Flickr8k"] = list(scene_photos.uneventful_photos(flickr8k, "test", 300))
    with progress_bar("Looking") as report:
        rows = evaluate_scenes(Stages(settings), sets, report)
    _print_table([["Measure", "Result", "Mistakes"], *rows])


@evaluate.command()
@with_settings("writer", "headliner", "runtime")
def writer(
    settings: Settings,
    photos: Annotated[Path, CASE_PHOTOS],
    split: Split = "test",
    cases: Annotated[Path | None, Option(exists=True, dir_okay=False, help="Cases, in place of ours.")] = None,
    baselines: Annotated[bool, Option(help="Also measure the untuned model and the plain wording.")] = True,
    drafts: Annotated[Path | None, Option(dir_okay=False, help="Save the stories here, as JSON Lines.")] = None,
) -> None:
    """Measure the writer's drafts against their facts and against references."""
    from imagenews.pipeline import Pipeline
    from imagenews.training import writer_scores
    from imagenews.training.rows import read_rows

    read = read_rows(cases or writer_scores.CASES / f"writer-{split}.jsonl", writer_scores.Case)
    with progress_bar("Drafting") as report:
        stories = writer_scores.draft_cases(read, photos, Pipeline(settings), baselines, report)
    if drafts:
        write_text(drafts, "".join(f"{story.model_dump_json()}\n" for story in stories[writer_scores.OURS]))
    _print_table(writer_scores.score(read, stories))


@evaluate.command()
def captioner(
    captions: Annotated[Path, Option(exists=True, dir_okay=False, help="Rows of file, caption and split.")],
    pictures: Pictures = None,
    split: Split = "test",
    model: Trained = None,
) -> None:
    """Measure the LSTM captioner's BLEU."""
    from imagenews.training.caption_set import read_captioned
    from imagenews.training.captioner import evaluate_captioner

    if not (read := [picture for picture in read_captioned(captions, pictures) if picture.split == split]):
        raise UsageError(f"{captions} has no row whose split is {split}.")
    with progress_bar("Encoding") as report:
        scores = evaluate_captioner(model or shipped_weights("captioner"), read, report)
    _print_table([["Model", "BLEU-1", "BLEU-2", "BLEU-3", "BLEU-4"], ["VGG16 and LSTM", *scores]])


@evaluate.command()
def headliner(
    pairs: Annotated[Path | None, Option(exists=True, dir_okay=False, help="Rows of sentence and headline.")] = None,
    model: Trained = None,
    baseline: Annotated[Path | None, Option(exists=True, file_okay=False, help="One with no attention.")] = None,
    photos: Annotated[Path | None, CASE_PHOTOS] = None,
    split: Split = "test",
) -> None:
    """Measure the LSTM rewriter on pairs, or beside the writer on the writer's cases."""
    from imagenews.training import headline_scores

    if not pairs and not photos:
        raise UsageError("Give --pairs, --photos or both.")
    model = model or shipped_weights("headliner")
    if pairs:
        _print_table(headline_scores.on_pairs(pairs, model, baseline))
    if photos:
        _print_table(headline_scores.on_cases(split, photos, model))


@evaluate.command()
@with_settings("translator")
def translator(
    settings: Settings,
    pairs: Annotated[
        Path | None, Option(exists=True, dir_okay=False, help="Rows of en and mfe, beside our news.")
    ] = None,
    words: Annotated[
        list[Path] | None, Option(exists=True, dir_okay=False, help="A Kreol lexicon or word list. Repeatable.")
    ] = None,
    split: Split = "test",
) -> None:
    """Measure the Kreol translator in both directions, with sacreBLEU."""
    from imagenews.stages import Stages
    from imagenews.training.translator_scores import score

    _print_table(score(Stages(settings.model_copy(update={"glossary": None})).translator, split, pairs, words or []))


def _print_table(rows: list[list[str]]) -> None:
    """As Markdown."""
    for row in (rows[0], ["---"] * len(rows[0]), *rows[1:]):
        print(f"| {' | '.join(row)} |")
    print()
