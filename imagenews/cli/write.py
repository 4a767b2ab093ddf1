"""`imagenews write`. The pipeline is imported when it runs, which keeps `inspect` quick."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from imagenews.cli.options import OUT, Json, PlaceName, Time, open_folder, with_settings
from imagenews.languages import language_name
from imagenews.progress import complain, console
from imagenews.settings import Settings
from imagenews.story import Story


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
    from imagenews.pipeline import Pipeline, Submission

    pipeline = Pipeline(settings)
    shots, failures = pipeline.read(photos, place, time)
    for failure in failures:
        complain(failure)
    if not shots:
        raise Exit(1)
    folder = open_folder(out, settings) if out else None
    (story,) = pipeline.draft([Submission(shots, notes)])
    saved = "Not saved. Add --out DIR to keep the story."
    if folder:  # Before it is printed, in case nothing is reading.
        from imagenews.exports.pages import page
        from imagenews.newsroom.views import refresh

        folder.keep(story, shots)
        saved = f"Page and map: {refresh(folder).parent / page(story)}"
    print(story.model_dump_json() if json else _as_text(story), flush=True)
    if folder or not json:
        console.print(saved)
    raise Exit(int(bool(failures)))


def _as_text(story: Story) -> str:
    lead, *rest = (paragraph.text for paragraph in story.body)
    blocks = [story.headline, f"{story.dateline} — {lead}" if story.dateline else lead, *rest]
    blocks.append("\n".join(f"Caption ({photo.file}): {photo.caption}" for photo in story.photos))
    for language, one in story.translations.items():
        blocks += [f"In {language_name(language)}, machine-translated:", one.headline]
        blocks += [_flagged(paragraph.text, paragraph.flags) for paragraph in one.body]
        blocks.append("\n".join([*one.captions, *(f"[Check: {flag}]" for flag in one.flags)]))
    blocks.append("\n- ".join(["To confirm:", *story.to_confirm]))
    models = dict.fromkeys([*story.models.values(), *(one.model for one in story.translations.values())])
    return "\n\n".join([*blocks, f"Machine-written draft. Models: {'; '.join(models)}."])


def _flagged(text: str, flags: list[str]) -> str:
    return "".join([text, *(f" [Check: {flag}]" for flag in flags)])
