"""What the routes share, and who may do what."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, TypeVar

from anyio import CapacityLimiter, to_thread
from fastapi import Depends, HTTPException, Request

from imagenews.archive import stories
from imagenews.archive.accounts import User
from imagenews.languages import KREOL
from imagenews.newsroom.folder import WorkingFolder
from imagenews.newsroom.readers import Readers
from imagenews.newsroom.shift import Shift
from imagenews.pipeline import Pipeline
from imagenews.places.gazetteer import Gazetteer
from imagenews.story import Story

from .throttle import Throttle

Result = TypeVar("Result")


class Desk:
    def __init__(self, folder: WorkingFolder, make_pipeline: Callable[[], Pipeline], login: bool) -> None:
        self.folder, self.settings, self.login = folder, folder.settings, login
        self.language = self.settings.lang or KREOL
        self.gazetteer = Gazetteer(self.settings.home_country, self.settings.places)
        self.readers = Readers(folder, background=True)
        self.shift = Shift(folder, self.readers, make_pipeline)
        self.throttle = Throttle()
        self._slow = CapacityLimiter(self.readers.count)

    async def slowly(self, work: Callable[..., Result], *arguments: Any) -> Result:
        """Long work waits for a few threads of its own, and leaves the others to the pages."""
        return await to_thread.run_sync(partial(work, *arguments), limiter=self._slow)

    def story(self, story_id: str) -> Story:
        with self.folder.archive.reading() as database:
            return stories.get(database, story_id)


def may_edit(user: User, story: Story) -> bool:
    return user.role == "editor" or story.reporter == user.name


def as_seen_by(user: User, story: Story) -> Story:
    """A reporter's notes are for that reporter and the editors."""
    return story if may_edit(user, story) else story.model_copy(update={"notes": None, "private_notes": None})


async def _desk(request: Request) -> Desk:
    desk: Desk = request.app.state.desk
    return desk


async def _user(request: Request) -> User:
    user: User = request.state.user
    return user


TheDesk = Annotated[Desk, Depends(_desk)]
Anyone = Annotated[User, Depends(_user)]


async def _editor(user: Anyone) -> User:
    if user.role != "editor":
        raise HTTPException(403, "Only an editor can do that.")
    return user


def _author(story_id: str, user: Anyone, desk: TheDesk) -> User:
    if not may_edit(user, desk.story(story_id)):
        raise HTTPException(403, "Only an editor, or the story's own reporter, can do that.")
    return user


Editor = Annotated[User, Depends(_editor)]
Author = Annotated[User, Depends(_author)]
