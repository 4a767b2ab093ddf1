"""Options that several commands share."""

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Option

from imagenews.settings import Runtime, Settings

if TYPE_CHECKING:
    from imagenews.newsroom.folder import WorkingFolder

Command = Callable[..., None]

Json = Annotated[bool, Option("--json", help="Print one JSON object a line.")]
OUT = Option(file_okay=False, help="The working folder: the archive, a page a story, and an index with a map.")
Data = Annotated[Path, Option(envvar="IMAGENEWS_DATA", file_okay=False, help="The desk's working folder.")]
PlaceName = Annotated[str | None, Option(metavar="NAME|LAT,LON", help="Where the photos were taken.")]
Time = Annotated[str | None, Option(metavar="WHEN", help="Local time of the photos, such as '2024-01-15 10:42'.")]
LabelledPhotos = Annotated[Path, Option(exists=True, file_okay=False, help="A folder of photos with a labels.jsonl.")]
Flickr8k = Annotated[Path | None, Option(exists=True, file_okay=False, help="Flickr8k, for more uneventful photos.")]
Pictures = Annotated[
    Path | None, Option(exists=True, file_okay=False, help="The pictures, if they are not beside their captions.")
]


def _setting(kind: Any, help: str, metavar: str | None = None) -> Any:
    return Annotated[kind | None, Option(help=help, metavar=metavar, rich_help_panel="Settings")]


SETTINGS = {
    "home_country": _setting(str, "The newsroom's country, by name or ISO code."),
    "places": _setting(Path, "A CSV file of the newsroom's own places."),
    "preset": _setting(Literal["default", "paper"], "paper: VGG16 and LSTM, an LSTM headline, and BLOOM-1b7."),
    "captioner": _setting(str, "The paper's captioner, or a SmolVLM.", "vgg16-lstm|HUB_ID|FOLDER"),
    "headliner": _setting(str, "What writes the headline.", "lstm|writer|FOLDER"),
    "writer": _setting(str, "Ours, a trained one, or a language model.", "default|HUB_ID|FOLDER|URL"),
    "runtime": _setting(Runtime, "auto: torch on a GPU, and OpenVINO on a CPU."),
    "lang": _setting(str, "Also translate into this language, such as mfe for Kreol.", "LANG"),
    "translator": _setting(str, "A Marian, M2M100, NLLB or T5 model, or a trained one.", "HUB_ID|FOLDER"),
    "glossary": _setting(Path, "A CSV file of terms with the newsroom's own translations."),
}
DRAFTING = list(SETTINGS)
SETTINGS |= {
    "site_url": _setting(str, "Where the export will be served, for its links.", "URL"),
    "wordpress": _setting(str, "The site's address.", "URL"),
    "wordpress_user": _setting(str, "The password comes from IMAGENEWS_WORDPRESS_PASSWORD."),
}


def with_settings(*names: str) -> Callable[[Command], Command]:
    """Give a command options for these settings, or else for those of drafting. It receives `settings`."""

    def decorate(command: Command) -> Command:
        options = {name: SETTINGS[name] for name in names or DRAFTING}

        @wraps(command)
        def run(**values: Any) -> None:
            command(Settings(**{name: values.pop(name) for name in options}), **values)

        own = list(inspect.signature(command).parameters.values())[1:]
        keyword = inspect.Parameter.KEYWORD_ONLY
        added = [inspect.Parameter(name, keyword, default=None, annotation=kind) for name, kind in options.items()]
        run.__signature__ = inspect.Signature(own + added)  # type: ignore[attr-defined]
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in own + added}
        return run

    return decorate


def open_folder(path: Path, settings: Settings, must_exist: bool = False) -> "WorkingFolder":
    """Imported on demand, because the pages' libraries would slow the start of every command."""
    from imagenews.newsroom.folder import WorkingFolder

    return WorkingFolder(path, settings, must_exist)
