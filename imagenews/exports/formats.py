"""The export formats. Each turns public stories into named files."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module

from imagenews.exports import FormatName
from imagenews.exports.public import Files, PublicStory
from imagenews.settings import Settings


@dataclass(frozen=True)
class Format:
    module: str
    title: str
    one_file: bool = False
    only_approved: bool = False

    def files(self, stories: Sequence[PublicStory], settings: Settings) -> Files:
        make: Callable[..., Files] = import_module(f"imagenews.exports.{self.module}").files
        return make(stories, settings)


FORMATS: dict[FormatName, Format] = {
    "docx": Format("word", "Word"),
    "markdown": Format("markdown", "Markdown"),
    "photos": Format("photos", "Captioned photos"),
    "ninjs": Format("ninjs", "ninjs 3.1"),
    "ninjs1": Format("ninjs1", "ninjs 1.6, for Superdesk"),
    "csv": Format("table", "Spreadsheet (CSV)", one_file=True),
    "geojson": Format("geojson", "GeoJSON", one_file=True),
    "rss": Format("rss", "RSS feed", one_file=True, only_approved=True),
    "site": Format("site", "Static site", only_approved=True),
}
