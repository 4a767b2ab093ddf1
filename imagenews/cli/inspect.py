"""`imagenews inspect`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit

from imagenews.archive import holds_archive
from imagenews.cli.options import Json, PlaceName, Time, with_settings
from imagenews.errors import PhotoError
from imagenews.photos.finding import photos_in
from imagenews.photos.metadata import read_photo
from imagenews.places.gazetteer import Gazetteer
from imagenews.progress import complain
from imagenews.settings import Settings
from imagenews.story import Photo


@with_settings("home_country", "places")
def inspect(
    settings: Settings,
    photos: Annotated[list[Path], Argument(readable=False, help="Photos, or folders of them.")],
    json: Json = False,
    place: PlaceName = None,
    time: Time = None,
) -> None:
    """Show photos' metadata, place and local time. Loads no model."""
    gazetteer = Gazetteer(settings.home_country, settings.places)
    pin = gazetteer.find(place) if place else None
    failed = False
    for path in (path for given in photos for path in (photos_in(given, holds_archive) if given.is_dir() else [given])):
        try:
            photo = read_photo(path, gazetteer, pin, time)
            print(photo.model_dump_json() if json else _described(photo))
        except PhotoError as error:
            complain(error)
            failed = True
    raise Exit(int(failed))


def _described(photo: Photo) -> str:
    rows = [
        ("Size", f"{photo.width} x {photo.height}"),
        ("Place", photo.place and f"{photo.place.label} ({photo.lat:.5f}, {photo.lon:.5f})"),
        ("Taken", photo.taken_at),
        *(
            (name.title(), getattr(photo, name))
            for name in ("caption", "byline", "credit", "copyright", "instructions")
        ),
        *(("Warning", warning) for warning in photo.warnings),
    ]
    return "\n".join([photo.file, *(f"  {name:<13}{' '.join(str(value).split())}" for name, value in rows if value)])
