"""A Markdown file for each story, with front matter."""

import json
import re
from collections.abc import Sequence

from imagenews.exports.parts import known, picture_files, picture_path
from imagenews.exports.public import MACHINE_TEXT, Files, PublicStory
from imagenews.settings import Settings


def files(stories: Sequence[PublicStory], settings: Settings) -> Files:
    for story in stories:
        front = known(
            title=story.headline,
            date=story.written_at.isoformat(),
            lang=story.language,
            draft=not story.approval,
            place=story.place and story.place.label,
            digital_source_type=MACHINE_TEXT,
        )
        lead, *gallery = (
            f"![{_text(one.alt_text)}]({picture_path(one)})\n\n*{_text(one.caption)}*" for one in story.photos
        )
        blocks = [
            "\n".join(
                ["---", *(f"{name}: {json.dumps(value, ensure_ascii=False)}" for name, value in front.items()), "---"]
            ),
            f"# {_text(story.headline)}",
            lead,
            *map(_text, story.paragraphs),
            *gallery,
            f"*{_text(story.notice)}*",
        ]
        yield f"{story.id}.md", ("\n\n".join(blocks) + "\n").encode()
    yield from picture_files(stories)


def _text(text: str) -> str:
    """Braces become entities, because site generators read {{ and {% before Markdown does."""
    text = re.sub(r"[\\`*_\[\]<>#&|~]|^[-+=]", r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"^(\d+)([.)] )", r"\1\\\2", text).replace("{", "&#123;")
