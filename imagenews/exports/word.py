"""A Word document for each story."""

import io
from collections.abc import Sequence

from docx import Document
from docx.document import Document as Doc
from docx.shared import Cm

from imagenews.exports.public import Files, PublicPhoto, PublicStory
from imagenews.photos.pixels import LONG_SIDE, as_jpeg
from imagenews.settings import Settings

WIDEST, TALLEST = 15, 11  # cm


def files(stories: Sequence[PublicStory], settings: Settings) -> Files:
    for story in stories:
        document = Document()
        about = document.core_properties
        about.title, about.comments, about.language = story.headline[:255], story.notice[:255], story.language
        about.author = about.last_modified_by = settings.outlet or ""
        about.created = about.modified = story.written_at
        document.add_heading(story.headline, 1)
        _add_photo(document, story.photos[0])
        for text in story.paragraphs:
            document.add_paragraph(text)
        for photo in story.photos[1:]:
            _add_photo(document, photo)
        document.add_paragraph().add_run(story.notice).italic = True
        document.save(saved := io.BytesIO())
        yield f"{story.id}.docx", saved.getvalue()


def _add_photo(document: Doc, photo: PublicPhoto) -> None:
    pixels = photo.pixels(LONG_SIDE)
    shape = document.add_picture(io.BytesIO(as_jpeg(pixels)), Cm(min(WIDEST, TALLEST * pixels.width / pixels.height)))
    shape._inline.docPr.set("descr", photo.alt_text)
    document.add_paragraph(photo.caption, "Caption")
