"""What a folder holds: photos, the notes that go with each, and other files."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path, PurePosixPath

from imagenews.archive import holds_archive
from imagenews.errors import UsageError
from imagenews.photos.finding import files_in, is_photo, size_and_date
from imagenews.photos.metadata import sidecar_names
from imagenews.spreadsheet import csv_rows
from imagenews.text_files import read_text
from imagenews.writing.notes import MAX_CHARACTERS

SHEET = "notes.csv"
COLUMNS = {
    "file": ("file", "filename", "photo", "image", "picture", "path", "photoname", "imagename", "photofile"),
    "notes": ("notes", "note", "reporternotes", "reportersnotes"),
}
PASSED_OVER = {
    r".*\.(arw|cr2|cr3|dng|nef|orf|pef|raf|rw2|bmp|gif|jxl|psd)": "this format is not read. Export it as a JPEG.",
    r"(notes|.*\d{3}.*)\.txt": f"no photo has this name, so it was not read as notes. Rename it, or use {SHEET}.",
}
EXPORT_MARK = ".imagenews-export"


@dataclass
class Found:
    path: Path
    file_stamp: str
    notes: list[str] = field(default_factory=list)
    problem: str | None = None
    """Its notes cannot be read, so it must not be drafted without them."""

    @property
    def stamp(self) -> str:
        return sha256(repr((self.file_stamp, self.notes, self.problem)).encode()).hexdigest()[:20]


@dataclass
class Contents:
    photos: list[Found] = field(default_factory=list)
    others: int = 0
    problems: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    """On the other files that were probably meant to be read."""


def scan(folder: Path) -> Contents:
    contents, sheets = Contents(), []
    for parent, names in files_in(folder, lambda path: holds_archive(path) or (path / EXPORT_MARK).exists()):
        by_key, present, used = {_key(name): name for name in names}, set(names), set[str]()
        for name in filter(is_photo, names):
            path = parent / name
            files = [name, *(sidecar for sidecar in sidecar_names(path) if sidecar in present)]
            wanted = map(_key, (f"{path.stem}.txt", f"{name}.txt", f"{path.stem}.txt.txt"))
            texts = [by_key[key] for key in wanted if key in by_key]
            contents.photos.append(found := Found(path, repr([size_and_date(parent / file) for file in files])))
            used.update(files, texts)
            try:
                found.notes = [_notes_in(parent / text) for text in texts]
            except UsageError as error:
                found.problem = str(error)
        ours = [by_key[key] for key in (SHEET, f"{SHEET}.csv") if key in by_key]
        sheets += [parent / name for name in ours]
        contents.others += len(present - used - set(ours))
        contents.notices += _passed_over(parent, sorted(present - used), set(map(_stem, filter(is_photo, names))))
        contents.problems += [
            f"{parent / name} was not read. Save it as CSV UTF-8, named {SHEET}."
            for key, name in by_key.items()
            if key in ("notes.xlsx", "notes.xls", "notes.ods", "notes.numbers") and not ours
        ]
    for sheet in sheets:
        contents.problems += _add_sheet(
            sheet, [one for one in contents.photos if one.path.is_relative_to(sheet.parent)]
        )
    return contents


def _key(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _stem(name: str) -> str:
    return _key(name).partition(".")[0]


def _passed_over(folder: Path, names: list[str], photos: set[str]) -> list[str]:
    """A RAW file is no loss if its JPEG is beside it."""
    alone = [name for name in names if not name.startswith(".") and _stem(name) not in photos]
    notices = []
    for kind, cause in PASSED_OVER.items():
        if found := [name for name in alone if re.fullmatch(kind, _key(name))]:
            notices.append(f"{folder / found[0]}{f' and {len(found) - 1} more' * (len(found) > 1)}: {cause}")
    return notices


def _notes_in(path: Path) -> str:
    if (size_and_date(path) or (0,))[0] > 4 * MAX_CHARACTERS:
        raise UsageError(f"{path} is far over the limit of 500 words of notes.")
    return read_text(path).replace("\r\n", "\n")


def _add_sheet(sheet: Path, photos: list[Found]) -> list[str]:
    """A row names a photo by its path from the sheet, or by as much of the end of it as is enough."""
    named, stems = defaultdict(list), defaultdict(list)
    for found in photos:
        path = PurePosixPath(_key(found.path.relative_to(sheet.parent).as_posix()))
        named[path.name].append((path.parts, found))
        stems[path.stem].append((path.with_suffix("").parts, found))
    problems = []
    for line, row in csv_rows(sheet, COLUMNS, ("file", "notes")):
        if "notes" not in row:
            continue
        typed = PurePosixPath(_key(row.get("file", "").strip('"')).replace("\\", "/"))
        same = [
            (parts, found)
            for parts, found in named.get(typed.name) or stems.get(typed.name, [])
            if all(ours == theirs for ours, theirs in zip(parts[::-1], typed.parts[::-1], strict=False))
        ]
        same = [(parts, found) for parts, found in same if parts == typed.parts] or same
        if len({parts for parts, _ in same}) != 1:
            cause = "fits several photos. Give its subfolder too" if same else "is not among the photos"
            problems.append(f"{sheet}, line {line}: {row.get('file', 'an empty name')} {cause}.")
            continue
        for _, found in same:
            found.notes.append(row["notes"].replace("\r\n", "\n"))
    return problems
