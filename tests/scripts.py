"""Stages with no models. Other processes import this too."""

import os
import time

from imagenews import Pipeline, Settings
from imagenews.stages import Stages

FIERY, FATAL = 200, 230  # the shades of a photo that shows a fire, and of one that crashes fragile stages


class ScriptedWriter:
    name = "scripted"

    def __init__(self, answer):
        self.answer, self.asked = answer, []

    def write(self, assignments, attempt):
        self.asked += assignments
        return [self.answer(assignment, attempt) for assignment in assignments]


class ScriptedStages(Stages):
    """No models: every photo shows the same thing, and the writer says what it is told to."""

    def __init__(
        self,
        scene=None,
        description="a van standing in brown water on a street",
        answer=lambda *_: "",
        fragile=False,
        pause=0,
    ):
        super().__init__(Settings())
        self.seen, self.notes_seen = (self.kinds.get(scene), description), []
        self.writer, self.fragile, self.pause = ScriptedWriter(answer), fragile, pause

    def glance(self, pictures, notes):
        return [scene for scene, _ in self.look(pictures, notes)]

    def look(self, pictures, notes):
        self.notes_seen += notes
        shades = [picture.pixels.getpixel((5, 5))[1] for picture in pictures]
        if any(abs(shade - FATAL) < 3 for shade in shades) and self.fragile:
            os._exit(1)
        time.sleep(self.pause)
        return [(self.kinds["fire"], "a fire") if abs(shade - FIERY) < 3 else self.seen for shade in shades]

    def names(self):
        return {"writer": "scripted"}

    def cautions(self):
        return []


def scripted(settings=None, **script):
    return Pipeline(settings, ScriptedStages(**script))
