"""`imagenews batch`."""

import sys
from contextlib import closing, redirect_stdout, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from imagenews.archive import holds_archive
from imagenews.cli.options import OUT, Json, open_folder, with_settings
from imagenews.errors import UsageError
from imagenews.progress import complain, console
from imagenews.settings import Settings
from imagenews.story import Story

if TYPE_CHECKING:
    from imagenews.newsroom.batch import Summary
    from imagenews.newsroom.crews import Crew


@with_settings()
def batch(
    settings: Settings,
    folder: Annotated[Path, Argument(exists=True, file_okay=False, help="Photos and notes, in subfolders too.")],
    out: Annotated[Path, OUT],
    group: Annotated[bool, Option(help="Make one story of photos that are close in place and time.")] = True,
    watch: Annotated[bool, Option("--watch", help="Keep running, and draft files as they arrive.")] = False,
    ray: Annotated[str | None, Option(metavar="ADDRESS", help="Draft on this Ray cluster.")] = None,
    json: Json = False,
) -> None:
    """Draft the stories in a folder. A rerun does only what is new or changed."""
    from imagenews.newsroom.batch import Batch
    from imagenews.newsroom.scan import scan
    from imagenews.newsroom.views import refresh
    from imagenews.newsroom.watch import watch as watching
    from imagenews.pipeline import Pipeline

    results = sys.stdout if ray else None  # Ray prints to standard output, which is then turned aside.

    def tell(story: Story) -> None:
        files = ", ".join(photo.file for photo in story.photos)
        print(story.model_dump_json() if json else f"{story.id}  {files}: {story.headline}", file=results, flush=True)

    Pipeline(settings)  # A wrong setting is refused here, before any work.
    if out.resolve() == folder.resolve() or holds_archive(folder):
        raise UsageError(f"{folder} cannot be both the photos and a working folder. Keep --out apart, or inside it.")
    contents = None if watch else scan(folder.resolve())
    if contents and not contents.photos:
        raise UsageError(f"{folder} has no photos. JPEG, HEIC, PNG, WebP, AVIF, TIFF and MPO files are read.")
    working = open_folder(out, settings)
    with (
        redirect_stdout(sys.stderr if ray else sys.stdout),
        closing(Batch(working, _crew(settings, ray), group, tell)) as work,
    ):
        if not contents:
            console.print(f"Watching {folder}. Stop with Ctrl+C.")
            with suppress(KeyboardInterrupt):
                for summary in watching(work, folder.resolve()):
                    _report(summary, "", refresh(working))
            return
        try:
            summary = work.run(contents)
        finally:
            index = refresh(working)
    others = f", {contents.others} other {'file' if contents.others == 1 else 'files'} passed over"
    _report(summary, others * bool(contents.others), index)
    raise Exit(int(bool(summary.failures)))


def _crew(settings: Settings, ray: str | None) -> "Crew":
    from imagenews.newsroom.crews import LocalCrew
    from imagenews.pipeline import Pipeline

    make_pipeline = partial(Pipeline, settings.model_copy(update={"places": None, "wordpress_password": None}))
    if not ray:
        return LocalCrew(make_pipeline)
    from imagenews.newsroom.ray_crew import RayCrew

    return RayCrew(make_pipeline, ray)


def _report(summary: "Summary", others: str, index: Path) -> None:
    for notice in summary.notices:
        console.print(notice)
    for failure in summary.failures:
        complain(failure)
    counts = f"{summary.drafted} drafted, {summary.known} done before, {len(summary.failures)} failed{others}"
    console.print(f"{counts}. Open {index}")
