"""Each photo as a JPEG of bare pixels, with its caption, headline and place in XMP."""

from collections import defaultdict
from collections.abc import Sequence

from imagenews.exports.pages import templates
from imagenews.exports.public import CAMERA_PHOTO, Files, PublicStory
from imagenews.photos.pixels import as_jpeg
from imagenews.settings import Settings

LONG_SIDE = 6000


def files(stories: Sequence[PublicStory], settings: Settings) -> Files:
    translated = defaultdict(list)
    for story in stories:
        for photo in story.photos:
            translated[photo.name].append((story.language, photo.caption))
    for story in (story for story in stories if story.language == "en"):
        for photo in story.photos:
            about = {"story": story, "photo": photo, "captions": translated[photo.name], "source_type": CAMERA_PHOTO}
            yield (
                photo.name,
                as_jpeg(photo.pixels(LONG_SIDE), xmp=templates.get_template("photo.xmp").render(about).encode()),
            )
