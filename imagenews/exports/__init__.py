"""Pages, maps, and the forms in which a story leaves the newsroom."""

from typing import Literal

FormatName = Literal["markdown", "docx", "csv", "geojson", "rss", "ninjs", "ninjs1", "photos", "site"]
