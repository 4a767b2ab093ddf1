import shutil
import sqlite3
from pathlib import Path

import pytest
from conftest import EXAMPLES, keep, kept, run_batch, scripted
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from imagenews import ImagenewsError, Settings, UsageError
from imagenews.archive import Archive, accounts, jobs, listing, migrations, stories
from imagenews.newsroom.folder import WorkingFolder
from imagenews.newsroom.views import refresh
from imagenews.story import Story


def old_archive(version, folder):
    """With the photo that its first story has."""
    (folder / "photos").mkdir(parents=True)
    with sqlite3.connect(folder / "archive.sqlite") as database:
        database.executescript((Path(__file__).with_name("archives") / f"format-{version}.sql").read_text("utf-8"))
        shutil.copy(EXAMPLES / "cat.jpg", folder / database.execute("SELECT copy FROM photos").fetchone()[0])
    return Archive(folder)


def found(archive, **filters):
    with archive.reading() as database:
        return [one.id for one in listing.find(database, listing.Filters(**filters))]


def test_a_story_comes_back_whole_with_its_own_copy_of_the_photo(folder):
    story = scripted(scene="flood").write([EXAMPLES / "cat.jpg"], "40 homes flooded\n# private", time="2024-01-15")
    keep(folder, story)
    (back,) = kept(folder.path)
    assert back.model_dump() == story.model_dump()
    assert folder.original(back.photos[0]).read_bytes() == (EXAMPLES / "cat.jpg").read_bytes()


def test_format_1_opens_whole_and_its_photos_are_not_drafted_again(tmp_path):
    archive = old_archive(1, tmp_path / "out")
    (story,) = kept("out")
    assert (story.place.name, story.taken_at.isoformat()) == ("Curepipe", "2024-03-09T16:20:00+04:00")
    assert (story.notes, story.body[0].text) == ("40 homes flooded\n# private", "Forty homes flooded.")
    assert found(archive, q="flood curepipe", since="2024-03-09") == [story.id]
    with archive.reading() as database:
        assert stories.revision(database, story.id, 1) == story
    Path("in").mkdir()
    shutil.copy(EXAMPLES / "cat.jpg", "in/renamed.jpg")
    summary, _ = run_batch("in", "out")
    assert (summary.drafted, summary.known, kept("out")[0].body) == (0, 1, story.body)


def test_format_2_opens_whole(tmp_path):
    archive = old_archive(2, tmp_path / "out")
    approved, queued = kept("out")
    assert (approved.approval.by, approved.headline_by, approved.private_notes) == ("Anya", "editor", "tip from Raj")
    assert (approved.translations["mfe"].stale, queued.status) == (False, "queued")
    assert found(archive, q="swamped", status="approved") == [approved.id]
    with archive.reading() as database:
        assert [one.action for one in stories.history(database, approved.id)][:2] == ["approved", "translated"]
        assert jobs.story_ids(database) == {queued.id}
        assert accounts.with_password(database, "anya", "a long password").role == "editor"


def test_a_failed_migration_changes_nothing(tmp_path, monkeypatch):
    archive = old_archive(1, tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr(migrations, "MIGRATIONS", [*migrations.MIGRATIONS, ["DROP TABLE listing", "NOT SQL"]])
        with pytest.raises(ImagenewsError):
            Archive(tmp_path)
    assert len(found(archive)) == 1


def test_a_newer_archive_is_refused(tmp_path):
    sqlite3.connect(tmp_path / "archive.sqlite").execute("PRAGMA user_version = 99")
    with pytest.raises(UsageError, match="newer"):
        Archive(tmp_path)


def test_search_finds_the_text_and_not_the_private_notes(folder):
    story = scripted().write([EXAMPLES / "cat.jpg"], "Café Zébulon flooded\n# Zorro")
    story.private_notes = "Xavier"
    keep(folder, story)
    assert found(folder.archive, q="cafe ZEBU floods") == [story.id]
    assert found(folder.archive, q="Zorro") == found(folder.archive, q="Xavier") == []
    assert found(folder.archive, until="2024-03-08") == found(folder.archive, topic="fire") == []


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(['"', "*", "NEAR(", "OR", "words:", "-", "^", "'", "\0", "é", "_", " "])).map("".join))
def test_nothing_typed_is_search_syntax(folder, typed):
    assert found(folder.archive, q=typed) == []


def test_a_lease_is_lost_by_dying_or_by_hanging(folder, monkeypatch):
    story = keep(folder, scripted().write([EXAMPLES / "cat.jpg"]))
    with folder.archive.writing() as database:
        jobs.queue(database, story, urgent=False)
        (job,) = jobs.lease(database, "first", 1, lambda _: True)
        assert jobs.lease(database, "second", 1, lambda _: True) == []
        monkeypatch.setattr(jobs, "LEASE", -1)
        assert jobs.lease(database, "second", 1, lambda _: False) == [job]
        assert jobs.lease(database, "third", 1, lambda _: True) == [job]
        assert [jobs.finish(database, job, holder) for holder in ("first", "second", "third")] == [False, False, True]


def test_views_are_made_again_from_the_archive(folder):
    story = keep(folder, scripted().write([EXAMPLES / "cat.jpg"]))
    refresh(folder)
    for name in ("pictures", "stories"):
        shutil.rmtree(folder.path / name)
    refresh(folder)
    assert Story.model_validate_json((folder.path / "stories.jsonl").read_bytes()).id == story.id
    assert story.headline in (folder.path / "stories" / f"{story.id}.html").read_text(encoding="utf-8")
    assert [b"Exif" in path.read_bytes() for path in (folder.path / "pictures").iterdir()] == [False, False]


def test_someone_elses_index_is_not_overwritten(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(UsageError, match="its own index"):
        WorkingFolder(tmp_path, Settings())
