"""The API for finding, reading and editing stories."""

from typing import Annotated, Any

from anyio import to_thread
from fastapi import APIRouter, Body, HTTPException, Path, Query
from pydantic import BaseModel, Field

from imagenews.archive import jobs, listing, stories
from imagenews.errors import UsageError
from imagenews.languages import ENGLISH, KREOL, language_code
from imagenews.newsroom import editing
from imagenews.newsroom.changes import Changes, Lines
from imagenews.newsroom.readers import Reader
from imagenews.story import Status, Story
from imagenews.translation.spelling import suggestions, unknown_words

from .desk import Anyone, Author, Editor, TheDesk, as_seen_by

router = APIRouter(tags=["Editing"])
Ids = Annotated[list[str], Body(embed=True, min_length=1, max_length=500)]
Seen = Annotated[
    int | None, Body(embed=True, description="The revision that was read. If it is old, the answer is 409.")
]
Number = Annotated[int, Path(ge=1, le=10**9)]
MOST_MISSPELT = 40


class Search(listing.Filters):
    limit: int = Field(default=50, ge=1, le=500)
    offset: int = Field(default=0, ge=0, le=10**9)


class Results(BaseModel):
    count: int
    stories: list[dict[str, Any]]


class Progress(BaseModel):
    status: Status
    revision: int
    ahead: int | None = Field(description="Stories to be drafted first; null when this one waits for nothing.")
    trouble: str | None


@router.get("/stories")
def find_stories(search: Annotated[Search, Query()], desk: TheDesk) -> Results:
    """Newest first."""
    with desk.folder.archive.reading() as database:
        found = listing.find(database, search, search.limit, search.offset)
        return Results(count=listing.count(database, search), stories=[one._asdict() for one in found])


@router.get("/stories/{story_id}")
def read_story(story_id: str, desk: TheDesk, user: Anyone) -> Story:
    """Its status is queued, failed, draft, approved or spiked."""
    return as_seen_by(user, desk.story(story_id))


@router.get("/stories/{story_id}/progress")
def read_progress(story_id: str, desk: TheDesk) -> Progress:
    """How far off its draft or redraft is."""
    with desk.folder.archive.reading() as database:
        ahead, story = jobs.ahead_of(database, story_id), stories.get(database, story_id)
    return Progress(status=story.status, revision=story.revision, ahead=ahead, trouble=desk.shift.trouble)


@router.patch("/stories/{story_id}")
def edit_story(story_id: str, changes: Changes, desk: TheDesk, user: Author) -> Story:
    """New notes, place, time or credits also queue a redraft. An approved story returns to draft."""
    if user.role != "editor" and (changes.share_place or changes.share_credit is not None):
        raise HTTPException(403, "Only an editor can change what a story shares.")
    story = editing.edit(desk.folder, story_id, changes, user.name, desk.gazetteer)
    desk.shift.wake()
    return story


@router.post("/stories/{story_id}/redraft", status_code=202)
def redraft_story(story_id: str, desk: TheDesk, user: Author) -> Story:
    """Write again all that no person has edited."""
    story = editing.redraft(desk.folder, story_id, user.name)
    desk.shift.wake()
    return story


@router.post("/stories/{story_id}/translations/{language}")
async def translate_story(story_id: str, language: str, desk: TheDesk, user: Author) -> Story:
    """Translate it, in place of any earlier translation into that language."""
    story, language = await to_thread.run_sync(desk.story, story_id), language_code(language)
    if not story.body or language == ENGLISH:
        raise UsageError("A story is translated from its English draft.")
    translation = await desk.slowly(desk.readers.call, Reader.translate, story, language)
    return await desk.slowly(editing.add_translation, desk.folder, story_id, language, translation, user.name)


@router.post("/spelling")
def check_spelling(texts: Annotated[Lines, Body(embed=True)]) -> dict[str, list[str]]:
    """The Kreol words that are not in the word list, each with suggestions."""
    return {word: suggestions(word) for word in unknown_words(" ".join(texts), KREOL)[:MOST_MISSPELT]}


@router.post("/stories/{story_id}/approve")
def approve_story(story_id: str, desk: TheDesk, user: Editor, revision: Seen = None) -> Story:
    """Record who approved it, and when."""
    return editing.approve(desk.folder, story_id, user.name, revision)


@router.get("/stories/{story_id}/revisions")
def list_revisions(story_id: str, desk: TheDesk, user: Author) -> list[dict[str, Any]]:
    """Newest first."""
    with desk.folder.archive.reading() as database:
        return [one._asdict() for one in stories.history(database, story_id)]


@router.get("/stories/{story_id}/revisions/{number}")
def read_revision(story_id: str, number: Number, desk: TheDesk, user: Author) -> Story:
    """The story as it then was."""
    with desk.folder.archive.reading() as database:
        return stories.revision(database, story_id, number)


@router.post("/stories/{story_id}/revisions/{number}/restore")
def restore_revision(story_id: str, number: Number, desk: TheDesk, user: Author, revision: Seen = None) -> Story:
    """Make it the newest revision."""
    return editing.restore(desk.folder, story_id, number, user.name, revision)


@router.post("/stories/{story_id}/split")
def split_story(story_id: str, photos: Ids, desk: TheDesk, user: Editor, revision: Seen = None) -> Story:
    """Move these photos, by sha256, to a new story, which is the answer."""
    story = editing.split(desk.folder, story_id, photos, user.name, revision)
    desk.shift.wake()
    return story


@router.post("/merge")
def merge_stories(ids: Ids, desk: TheDesk, user: Editor) -> Story:
    """The first takes the others' photos, notes and edited paragraphs, and they are spiked."""
    story = editing.merge(desk.folder, ids, user.name)
    desk.shift.wake()
    return story


@router.post("/spike", status_code=204)
def spike_stories(ids: Ids, desk: TheDesk, user: Editor) -> None:
    """Set them aside. They leave the list and the exports, and can be brought back."""
    editing.spike(desk.folder, ids, user.name)


@router.post("/stories/{story_id}/unspike")
def unspike_story(story_id: str, desk: TheDesk, user: Editor) -> Story:
    """Bring it back as a draft."""
    return editing.unspike(desk.folder, story_id, user.name)


@router.delete("/stories/{story_id}", status_code=204)
def delete_story(story_id: str, desk: TheDesk, user: Editor) -> None:
    """Delete it for good, with its revisions and its photos."""
    editing.delete(desk.folder, story_id)
