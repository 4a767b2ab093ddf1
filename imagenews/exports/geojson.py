"""One GeoJSON file. A story with no place to share has no geometry."""

from collections.abc import Sequence

from imagenews.exports.parts import as_json, point
from imagenews.exports.public import MACHINE_TEXT, Files, PublicStory
from imagenews.settings import Settings


def files(stories: Sequence[PublicStory], settings: Settings) -> Files:
    features = [
        {
            "type": "Feature",
            "id": story.id,
            "geometry": story.place and point(story.place),
            "properties": {
                "headline": story.headline,
                "body": "\n\n".join(story.paragraphs),
                "language": story.language,
                "status": "approved" if story.approval else "draft",
                "day": story.day and str(story.day),
                "place": story.place and story.place.label,
                "topic": story.topic,
                "notice": story.notice,
                "digital_source_type": MACHINE_TEXT,
            },
        }
        for story in stories
    ]
    yield "stories.geojson", as_json({"type": "FeatureCollection", "features": features})
