"""What an editor does to a story. Each act is one transaction and one revision."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from sqlite3 import Connection

from imagenews.archive import jobs, sources, stories
from imagenews.errors import ConflictError, UsageError
from imagenews.exports import pages
from imagenews.newsroom.changes import Changes, apply
from imagenews.newsroom.folder import WorkingFolder
from imagenews.pipeline import require_count
from imagenews.places.gazetteer import Gazetteer
from imagenews.story import Approval, Story, Translation
from imagenews.writing.notes import joined_notes, require_limit

NOT_THE_STORY = {"confirmed", "private_notes"}  # Changing these leaves an approval standing.


@contextmanager
def _opened(folder: WorkingFolder, story_id: str, revision: int | None = None) -> Iterator[tuple[Connection, Story]]:
    with folder.archive.writing() as database:
        story = stories.get(database, story_id)
        if revision not in (None, story.revision):
            last = stories.history(database, story_id)[0]
            who = f" by {last.author}" if last.author else ""
            raise ConflictError(f"This story was {last.action}{who} after you opened it, so nothing was saved.")
        yield database, story


def _save_edit(database: Connection, story: Story, action: str, author: str, redraft: bool = False) -> Story:
    story.edited_by = author
    if story.status == "approved":
        story.status, story.approval = "draft", None
    if redraft:
        story.status, story.error = "queued" if story.status == "failed" else story.status, None
        jobs.queue(database, story, urgent=True)
    else:
        jobs.keep_whole(database, story)
    stories.save(database, story, action, author)
    return story


def edit(folder: WorkingFolder, story_id: str, changes: Changes, author: str, gazetteer: Gazetteer) -> Story:
    with _opened(folder, story_id, changes.revision) as (database, story):
        was = story.model_copy(deep=True)
        new_facts = apply(changes, story, gazetteer)
        if new_facts or story.model_dump(exclude=NOT_THE_STORY) != was.model_dump(exclude=NOT_THE_STORY):
            _save_edit(database, story, "edited", author, redraft=new_facts)
        elif story != was:
            story.edited_by = author
            stories.save(database, story, "checked", author)
    return story


def redraft(folder: WorkingFolder, story_id: str, author: str) -> Story:
    with _opened(folder, story_id) as (database, story):
        return _save_edit(database, story, "sent for a redraft", author, redraft=True)


def add_translation(
    folder: WorkingFolder, story_id: str, language: str, translation: Translation, author: str | None
) -> Story:
    with _opened(folder, story_id) as (database, story):
        if not author and story.status != "draft":
            return story
        story.translations[language] = translation
        if author:
            return _save_edit(database, story, "translated", author)
        stories.save(database, story, "translated")
    return story


def approve(folder: WorkingFolder, story_id: str, author: str, revision: int | None = None) -> Story:
    with _opened(folder, story_id, revision) as (database, story):
        if jobs.ahead_of(database, story_id) is not None:
            raise UsageError(f"Story {story_id} is being drafted. Approve it when you have read the result.")
        if story.status not in ("draft", "approved"):
            raise UsageError(f"Story {story_id} is {story.status}, and only a draft can be approved.")
        if story.status == "draft":
            story.status, story.approval = "approved", Approval(by=author, at=datetime.now(UTC).replace(microsecond=0))
            stories.save(database, story, "approved", author)
    return story


def spike(folder: WorkingFolder, story_ids: Collection[str], author: str) -> None:
    with folder.archive.writing() as database:
        for story in [stories.get(database, story_id) for story_id in set(story_ids)]:
            if story.status != "spiked":
                story.status, story.approval = "spiked", None
                _save_edit(database, story, "spiked", author)


def unspike(folder: WorkingFolder, story_id: str, author: str) -> Story:
    with _opened(folder, story_id) as (database, story):
        if story.status != "spiked":
            return story
        story.status, story.merged_into = "draft" if story.body else "queued", None
        return _save_edit(database, story, "brought back", author, redraft=not story.body)


def delete(folder: WorkingFolder, story_id: str) -> None:
    with _opened(folder, story_id) as (database, story):
        stories.delete(database, story)
        for photo in story.photos:
            sources.let_go(database, photo)
    (folder.path / pages.page(story)).unlink(missing_ok=True)
    folder.discard(story.photos)


def restore(folder: WorkingFolder, story_id: str, number: int, author: str, revision: int | None = None) -> Story:
    """The earlier text becomes a new revision. What may be shared stays as it is now."""
    with _opened(folder, story_id, revision) as (database, story):
        old = stories.revision(database, story_id, number)
        now = {key: photo for photo in story.photos for key in (photo.fingerprint, photo.sha256)}
        same = [now.get(photo.sha256) or now.get(photo.fingerprint or "-") for photo in old.photos]
        if not old.body or len(same) != len(story.photos) or not all(same):
            raise UsageError(
                f"Revision {number} has {'other photos' if old.body else 'no text'}, so it cannot be restored."
            )
        for photo, kept in zip(old.photos, filter(None, same), strict=True):
            photo.sha256, photo.fingerprint, photo.file = kept.sha256, kept.fingerprint, kept.file
        kept_fields = ("status", "private_notes", "share_place", "share_credit", "merged_into")
        restored = old.model_copy(update={name: getattr(story, name) for name in kept_fields} | {"approval": None})
        jobs.cancel(database, story)
        return _save_edit(database, restored, f"restored to revision {number}", author)


def merge(folder: WorkingFolder, story_ids: Sequence[str], author: str) -> Story:
    """The first story takes the others' photos, notes and edited paragraphs. They are spiked, and keep their ids."""
    with folder.archive.writing() as database:
        story, *others = (stories.get(database, story_id) for story_id in dict.fromkeys(story_ids))
        if not others or story.status == "spiked":
            raise UsageError("Choose at least two stories to merge, the first of them not spiked.")
        for other in others:
            known = {key for photo in story.photos for key in (photo.sha256, photo.fingerprint) if key}
            story.photos += [photo for photo in other.photos if not known & {photo.sha256, photo.fingerprint}]
            _take_edits(story, other)
            other.status, other.approval, other.merged_into = "spiked", None, story.id
            jobs.cancel(database, other)
            _save_edit(database, other, "merged into another", author)
        require_count(len(story.photos))
        require_limit(story.notes or "")
        return _save_edit(database, story, "merged", author, redraft=True)


def _take_edits(story: Story, other: Story) -> None:
    """The stricter choice of what may be shared wins."""
    story.notes = joined_notes([story.notes, other.notes])
    story.private_notes = joined_notes([story.private_notes, other.private_notes])
    story.share_place = min(story.share_place, other.share_place, key=("withheld", "rounded", "exact").index)
    story.share_credit = story.share_credit and other.share_credit
    story.cut = story.cut if other.cut is None else [*(story.cut or []), *other.cut]
    story.facts += [fact.model_copy(update={"id": f"{other.id}-{fact.id}"}) for fact in other.facts]
    story.body += [
        paragraph.model_copy(update={"facts": [f"{other.id}-{name}" for name in paragraph.facts]})
        for paragraph in other.body
        if paragraph.written_by == "editor"
    ]


def split(folder: WorkingFolder, story_id: str, photos: Collection[str], author: str, revision: int | None) -> Story:
    """Those photos leave for a new story, which is returned. The notes stay behind."""
    with _opened(folder, story_id, revision) as (database, story):
        leaving = [photo for photo in story.photos if photo.sha256 in photos]
        if not 0 < len(leaving) < len(story.photos):
            raise UsageError("Choose some of the photos, but not all, for the new story.")
        shared = story.model_dump(include={"reporter", "share_place", "share_credit"})
        new = _save_edit(database, Story(status="queued", photos=leaving, **shared), "split off", author, redraft=True)
        story.photos = [photo for photo in story.photos if photo.sha256 not in photos]
        _save_edit(database, story, "split", author, redraft=True)
    return new
