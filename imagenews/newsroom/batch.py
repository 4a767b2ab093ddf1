"""Draft a story for each new photo in a folder."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from imagenews.errors import PhotoError
from imagenews.newsroom.folder import WorkingFolder
from imagenews.photos.files import sha256
from imagenews.pipeline import Pipeline, Submission
from imagenews.story import Story

AT_ONCE = 12


def draft_each(paths: Sequence[Path], pipeline: Pipeline, folder: WorkingFolder) -> Iterator[Story | PhotoError | None]:
    """One result a path: its story, why it has none, or None if the archive already has that photo."""
    known = folder.archive.photo_hashes()
    waiting: list[Submission] = []
    for number, path in enumerate(paths, 1):
        if _is_known(path, known):
            yield None
        else:
            shots, failures = pipeline.read([path])
            yield from failures
            known.update(shot.photo.sha256 for shot in shots)
            waiting += [Submission([shot]) for shot in shots]
        if waiting and (len(waiting) == AT_ONCE or number == len(paths)):
            for submission, story in zip(waiting, pipeline.draft(waiting), strict=True):
                folder.keep(story, submission.shots)
                yield story
            waiting = []


def _is_known(path: Path, known: set[str]) -> bool:
    with suppress(OSError):  # Reading the photo will say what is wrong with it.
        return bool(known) and path.is_file() and sha256(path) in known
    return False
