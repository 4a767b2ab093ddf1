"""A geo-tagged photo and a reporter's notes become a checked news draft."""

from typing import TYPE_CHECKING, Any

from imagenews.errors import ImagenewsError, UsageError
from imagenews.settings import Settings
from imagenews.story import Fact, Photo, Place, Story

if TYPE_CHECKING:
    from imagenews.pipeline import Pipeline

__all__ = ["Fact", "ImagenewsError", "Photo", "Pipeline", "Place", "Settings", "Story", "UsageError"]


def __getattr__(name: str) -> Any:
    # Imported on demand, so that `inspect` pays for none of the writing stages.
    if name == "Pipeline":
        from imagenews.pipeline import Pipeline

        return Pipeline
    raise AttributeError(name)
