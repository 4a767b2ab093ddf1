"""A newsroom's own translations of terms, from a CSV file with a column for each language."""

from pathlib import Path

from imagenews.errors import UsageError
from imagenews.languages import ENGLISH, KREOL, KREOL_NAMES, language_name
from imagenews.spreadsheet import csv_rows


def read_glossary(path: Path, language: str) -> dict[str, str]:
    """From English. A row with no translation into this language is for another."""

    def headings(code: str) -> list[str]:
        names = [code, language_name(code), *(KREOL_NAMES if code == KREOL else ())]
        return [name.lower().replace(" ", "").replace("_", "") for name in names]

    terms: dict[str, str] = {}
    for line, row in csv_rows(path, {code: headings(code) for code in (ENGLISH, language)}, (ENGLISH, language)):
        term, translation = (" ".join(row.get(code, "").split()) for code in (ENGLISH, language))
        if translation and (not term or terms.setdefault(term, translation) != translation):
            raise UsageError(
                f"{path}, line {line}: {f'{term} has two translations' if term else 'the English is missing'}."
            )
    return terms
