"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Option

Json = Annotated[bool, Option("--json", help="Print one JSON object a line.")]
PlaceName = Annotated[str | None, Option(metavar="NAME|LAT,LON", help="Where the photos were taken.")]
Time = Annotated[str | None, Option(metavar="WHEN", help="Local time of the photos, such as '2024-01-15 10:42'.")]
HomeCountry = Annotated[str | None, Option(help="The newsroom's country, by name or ISO code.")]
Places = Annotated[Path | None, Option(help="A CSV file of the newsroom's own places.")]
Captioner = Annotated[str | None, Option(metavar="HUB_ID", help="A model of the SmolVLM family.")]
WriterName = Annotated[str | None, Option(metavar="HUB_ID|FOLDER", help="A trained writer, or a language model.")]
