"""`imagenews write` and `imagenews batch`. The pipeline is imported when one runs, which keeps `inspect` quick."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from imagenews.archive import holds_archive
from imagenews.cli.options import Json, PlaceName, Time, with_settings
from imagenews.errors import PhotoError, UsageError
from imagenews.photos.files import photos_in
from imagenews.progress import complain, console, progress_bar
from imagenews.settings import Settings
from imagenews.story import Story

OUT = Option(file_okay=False, help="The working folder: the archive, a page a story, and an index with a map.")


@with_settings()
def write(
    settings: Settings,
    photos: Annotated[list[Path], Argument(readable=False, help="The photos of one story.")],
    notes: Annotated[str | None, Option(help="What the reporter learned, up to 500 words.")] = None,
    place: PlaceName = None,
    time: Time = None,
    out: Annotated[Path | None, OUT] = None,
    json: Json = False,
) -> None:
    """Draft one story from all the photos."""
    from imagenews.newsroom.folder import WorkingFolder
    from imagenews.pipeline import Pipeline, Submission

    pipeline = Pipeline(settings)
    shots, failures = pipeline.read(photos, place, time)
    for failure in failures:
        complain(failure)
    if shots:
        folder = WorkingFolder(out, pipeline.settings) if out else None
        (story,) = pipeline.draft([Submission(shots, notes)])
        print(story.model_dump_json() if json else _as_text(story))
        if folder:
            page = folder.keep(story, shots)
            folder.refresh()
            console.print(f"Page and map: {page}")
        elif not json:
            console.print("Not saved. Add --out DIR to keep the story, with its page and map.")
    raise Exit(int(bool(failures)))


@with_settings()
def batch(
    settings: Settings,
    folder: Annotated[Path, Argument(exists=True, file_okay=False, help="Photos, in subfolders too.")],
    out: Annotated[Path, OUT],
    json: Json = False,
) -> None:
    """Draft a story for each photo in a folder. A rerun passes over the photos that are done."""
    from imagenews.newsroom.batch import draft_each
    from imagenews.newsroom.folder import WorkingFolder
    from imagenews.pipeline import Pipeline

    pipeline = Pipeline(settings)
    if out.resolve() == folder.resolve() or holds_archive(folder):
        raise UsageError(f"{folder} cannot be both the photos and a working folder. Keep --out apart, or inside it.")
    if not (paths := photos_in(folder, holds_archive)):
        raise UsageError(f"{folder} has no photos. JPEG, HEIC, PNG, WebP, AVIF, TIFF and MPO files are read.")
    working = WorkingFolder(out, pipeline.settings)
    drafted = failed = 0
    try:
        with progress_bar("Drafting") as report:
            for done, result in enumerate(draft_each(paths, pipeline, working), 1):
                if isinstance(result, PhotoError):
                    complain(result)
                    failed += 1
                elif result:
                    print(
                        result.model_dump_json() if json else f"{result.photos[0].file}: {result.headline}", flush=True
                    )
                    drafted += 1
                report(done, len(paths))
    finally:
        index = working.refresh()
    console.print(f"{drafted} drafted, {len(paths) - drafted - failed} done before, {failed} failed. Open {index}")
    raise Exit(int(bool(failed)))


def _as_text(story: Story) -> str:
    lead, *rest = (paragraph.text for paragraph in story.body)
    blocks = [
        story.headline,
        f"{story.dateline} — {lead}" if story.dateline else lead,
        *rest,
        "\n".join(f"Caption ({photo.file}): {photo.caption}" for photo in story.photos),
        "\n- ".join(["To confirm:", *story.to_confirm]),
        f"Machine-written draft, by {' and '.join(dict.fromkeys(story.models.values()))}.",
    ]
    return "\n\n".join(blocks)
