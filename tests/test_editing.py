"""An editor's work, and what redrafting does to it."""

import pytest
from conftest import EXAMPLES, keep, kept, scripted, taken, texts

from imagenews import UsageError
from imagenews.archive import stories
from imagenews.errors import ConflictError
from imagenews.newsroom import editing, views
from imagenews.newsroom.changes import Changes
from imagenews.newsroom.drafter import Drafter
from imagenews.newsroom.redraft import CHECK_EDITS
from imagenews.newsroom.runner import Runner

NOTES = "40 homes flooded\nbridge shut\nschool closed"


class Here:
    """A crew in this process. `meanwhile` happens between the drafting and the saving."""

    capacity = 100

    def __init__(self, meanwhile):
        self.meanwhile = iter([meanwhile])

    def draft(self, batches):
        for orders in batches:
            drafted = Drafter(scripted).draft(orders)
            next(self.meanwhile, list)()
            yield drafted


def redrafted(folder, meanwhile=list):
    list(Runner(folder, Here(meanwhile)).run())
    return kept(folder.path)[0]


@pytest.fixture
def story(folder):
    return keep(folder, scripted().write([EXAMPLES / "cat.jpg"], NOTES))


@pytest.fixture
def edit(folder, story, gazetteer):
    return lambda revision=None, id=story.id, **changes: editing.edit(
        folder, id, Changes(revision=revision, **changes), "Anya", gazetteer
    )


def test_new_notes_are_drafted_around_the_edits(folder, story, edit):
    lead, _, school, photo, context = texts(story)
    sha = story.photos[0].sha256
    edit(headline="Mine", body=[school, "Forty homes flooded overnight.", "I saw it.", photo, context])
    edit(photos={sha: {"caption": "My caption."}}, confirmed=story.to_confirm[:1], notes=f"2 hurt\n{NOTES}")
    new = redrafted(folder)
    assert texts(new) == [school, "Forty homes flooded overnight.", "I saw it.", "Two hurt.", photo, context]
    assert (new.headline, new.photos[0].caption, new.confirmed) == ("Mine", "My caption.", story.to_confirm[:1])
    assert [fact.text for fact in new.facts if fact.id in new.body[1].facts] == ["40 homes flooded"]
    assert CHECK_EDITS not in new.to_confirm and lead not in texts(new)


def test_a_new_place_time_and_credit_reach_the_text(folder, story, edit):
    edit(headline="Flood in Curepipe", place="Pune", time="2023-05-01 18:30")
    edit(photos={story.photos[0].sha256: {"byline": "Raj Gopal"}})
    new = redrafted(folder)
    assert new.photos[0].caption.endswith("in Pune, India, Monday, May 1, 2023. (Raj Gopal)")
    assert (new.taken_at.isoformat(), new.dateline) == ("2023-05-01T18:30:00+05:30", "PUNE, India")
    assert "Curepipe" not in str(texts(new)) and new.to_confirm[0] == CHECK_EDITS


def test_what_changes_during_a_draft_is_not_lost(folder, edit):
    edit(notes="road open")
    new = redrafted(folder, meanwhile=lambda: edit(headline="Mine", notes="road open\n3 rescued"))
    assert new.headline == "Mine" and "Three rescued." in texts(new)


def test_an_edit_ends_an_approval_and_a_tick_does_not(folder, story, edit):
    approved = editing.approve(folder, story.id, "Ben", story.revision)
    assert (approved.approval.by, edit(confirmed=story.to_confirm, headline=story.headline).status) == (
        "Ben",
        "approved",
    )
    with pytest.raises(ConflictError, match="checked by Anya"):
        edit(approved.revision, headline="Too late")
    assert (edit(share_place="exact").status, kept(folder.path)[0].approval) == ("draft", None)
    edit(notes="road open")
    with pytest.raises(UsageError, match="being drafted"):
        editing.approve(folder, story.id, "Ben")


def test_a_restored_revision_is_a_new_one_and_shares_no_more(folder, story, edit):
    edit(headline="Mine", share_place="withheld", notes="road open")
    restored = editing.restore(folder, story.id, 1, "Ben")
    assert (restored.headline, restored.notes, restored.revision) == (story.headline, NOTES, 3)
    assert restored.share_place == "withheld" and redrafted(folder) == restored


def test_merging_and_splitting(folder, story, edit, make_photo):
    other = keep(folder, scripted().write([make_photo(**taken())], "2 hurt"))
    edit(id=other.id, body=["Two people were hurt.", *texts(other)[1:]], share_credit=False)
    editing.merge(folder, [story.id, other.id], "Anya")
    merged = redrafted(folder)
    assert (len(merged.photos), merged.share_credit, kept(folder.path)[1].merged_into) == (2, False, story.id)
    assert "Two people were hurt." in texts(merged) and "Two hurt." not in texts(merged)
    with pytest.raises(UsageError, match="other photos"):
        editing.restore(folder, story.id, 1, "Anya")
    editing.split(folder, story.id, [other.photos[0].sha256], "Anya", merged.revision)
    redrafted(folder)
    assert [(one.status, len(one.photos)) for one in kept(folder.path)] == [("draft", 1), ("spiked", 1), ("draft", 1)]


def test_a_deleted_story_leaves_nothing_behind(folder, story, edit):
    edit(private_notes="tip from Zorro")
    views.refresh(folder)
    editing.delete(folder, story.id)
    views.refresh(folder)
    left = b"".join(path.read_bytes() for path in folder.path.rglob("*") if path.is_file())
    assert b"Zorro" not in left and b"40 homes" not in left and b"Exif" not in left
    with folder.archive.reading() as database:
        assert stories.was_deleted(database, story.photos[0])
