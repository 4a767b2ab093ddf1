"""Which stories go out, and the writing of an export."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice
from pathlib import Path
from zipfile import ZipFile

from PIL import Image
from pydantic import BaseModel

from imagenews.archive import holds_archive, jobs, stories
from imagenews.atomic import write_bytes, write_text
from imagenews.errors import UsageError
from imagenews.exports import FormatName
from imagenews.exports.formats import FORMATS
from imagenews.exports.public import Files, PublicStory, WithheldError, editions
from imagenews.newsroom.folder import OUR_NAMES, WorkingFolder
from imagenews.newsroom.scan import EXPORT_MARK
from imagenews.photos.pixels import LONG_SIDE, read_pixels
from imagenews.places.gazetteer import Gazetteer
from imagenews.story import Story, StoryPhoto


class Report(BaseModel):
    done: int = 0
    unapproved: int = 0
    stale: int = 0
    refused: list[str] = []
    links: dict[str, str] = {}
    """Where each published story can be edited."""

    @property
    def left_out(self) -> list[str]:
        unapproved = f"Left out, since not approved: {self.unapproved}."
        stale = f"Translations left out, since the English has changed: {self.stale}."
        return [unapproved] * bool(self.unapproved) + [stale] * bool(self.stale)


def select(folder: WorkingFolder, story_ids: Sequence[str], only_approved: bool) -> tuple[list[PublicStory], Report]:
    """With no ids, all that are drafted and not spiked."""
    gazetteer, public, report = Gazetteer(folder.settings.home_country, folder.settings.places), [], Report()

    def pixels(photo: StoryPhoto, long_side: int) -> Image.Image:
        return read_pixels(folder.picture(photo) if long_side <= LONG_SIDE else folder.original(photo), long_side)

    with folder.archive.reading() as database:
        chosen: Iterable[Story] = [stories.get(database, name) for name in dict.fromkeys(story_ids)]
        redrafting = jobs.story_ids(database)
    for story in chosen or stories.every(folder.archive):
        if story.status not in ("draft", "approved") or story.id in redrafting:
            state = "being drafted" if story.id in redrafting else story.status
            report.refused += [f"Story {story.id} is {state}."] * bool(story_ids or story.status == "draft")
        elif only_approved and not story.approval:
            report.unapproved += 1
        else:
            try:
                public += editions(story, gazetteer, pixels)
                report.done += 1
                report.stale += sum(one.stale for one in story.translations.values())
            except WithheldError as error:
                report.refused.append(str(error))
    return public, report


def export(folder: WorkingFolder, name: FormatName, out: Path, story_ids: Sequence[str] = ()) -> Report:
    form, ours = FORMATS[name], folder.path.resolve()
    inside = out.resolve().relative_to(ours).parts[:1] if out.resolve().is_relative_to(ours) else None
    if holds_archive(out) or (inside and inside[0] in (*OUR_NAMES, "archive.sqlite")):
        raise UsageError(f"{out} is part of a private working folder. Give --out a place of its own.")
    public, report = select(folder, story_ids, form.only_approved)
    files = form.files(public, folder.settings)
    if form.one_file and not out.is_dir():
        write_bytes(out, next(files)[1])
    elif out.is_file():
        raise UsageError(f"The {name} format is a folder of files, and {out} is a file.")
    else:
        _write_folder(files, out, name, whole=not story_ids)
    return report


def download(folder: WorkingFolder, name: FormatName, out: Path, story_ids: Sequence[str]) -> tuple[str, Report]:
    """Write an export as one file, zipped if it is several, and return a name for it."""
    public, report = select(folder, story_ids, FORMATS[name].only_approved)
    if not public:
        raise UsageError(" ".join(["There is nothing to export.", *report.refused, *report.left_out]))
    files = FORMATS[name].files(public, folder.settings)
    first = list(islice(files, 2))
    if len(first) == 1:
        out.write_bytes(first[0][1])
        return first[0][0], report
    with ZipFile(out, "w") as packed:
        for path, content in chain(first, files):
            packed.writestr(path, content)
    return f"{public[0].id if len(story_ids) == 1 else 'stories'}-{name}.zip", report


def _write_folder(files: Files, out: Path, name: str, whole: bool) -> None:
    """The folder lists what was written there, so that a story that is withdrawn goes, and nothing else does."""
    out.mkdir(parents=True, exist_ok=True)
    mark = out / EXPORT_MARK
    lines = mark.read_text(encoding="utf-8").splitlines() if mark.exists() else []
    earlier, written = {tuple(line.split(" ", 1)) for line in lines}, set()
    known = {path for _, path in earlier}
    with mark.open("a", encoding="utf-8", buffering=1) as listed:
        for path, content in files:
            if path not in known and (out / path).exists():
                raise UsageError(
                    f"{out / path} is not from an earlier export, so it is left alone. Choose another --out."
                )
            listed.write(f"{name} {path}\n")
            write_bytes(out / path, content)
            written.add((name, path))
    kept = written | {entry for entry in earlier if entry[0] != name or not whole}
    for path in known - {path for _, path in kept}:
        if (out / path).resolve().is_relative_to(out.resolve()):
            (out / path).unlink(missing_ok=True)
    write_text(mark, "".join(f"{form} {path}\n" for form, path in sorted(kept)))
