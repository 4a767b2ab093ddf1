import sqlite3
from pathlib import Path

import pytest
from conftest import EXAMPLES, scripted

from imagenews import ImagenewsError, Settings, UsageError
from imagenews.archive import Archive, migrations
from imagenews.newsroom.batch import draft_each
from imagenews.newsroom.folder import WorkingFolder
from imagenews.story import Story

FORMAT_1 = Path(__file__).with_name("archives") / "format-1.sql"


def test_a_story_comes_back_whole_with_its_own_copy_of_the_photo(tmp_path):
    story = scripted(scene="flood").write([EXAMPLES / "cat.jpg"], "40 homes flooded\n# private", time="2024-01-15")
    Archive(tmp_path / "out").add(story)
    (kept,) = Archive(tmp_path / "out").stories()
    assert kept.model_dump() == story.model_dump()
    assert kept.photos[0].path.read_bytes() == (EXAMPLES / "cat.jpg").read_bytes()
    assert kept.photos[0].path.is_relative_to(tmp_path / "out")


def test_format_1_still_opens(tmp_path):
    with sqlite3.connect(tmp_path / "archive.sqlite") as database:
        database.executescript(FORMAT_1.read_text(encoding="utf-8"))
    (story,) = Archive(tmp_path).stories()
    assert (story.place.name, story.taken_at.isoformat()) == ("Curepipe", "2024-03-09T16:20:00+04:00")
    assert (story.notes, story.body[0].text) == ("40 homes flooded\n# private", "Forty homes flooded.")


def test_a_failed_migration_changes_nothing(tmp_path, monkeypatch):
    Archive(tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr(migrations, "MIGRATIONS", [*migrations.MIGRATIONS, ["DROP TABLE photos", "NOT SQL"]])
        with pytest.raises(ImagenewsError):
            Archive(tmp_path)
    assert Archive(tmp_path).photo_hashes() == set()


def test_a_newer_archive_is_refused(tmp_path):
    sqlite3.connect(tmp_path / "archive.sqlite").execute("PRAGMA user_version = 99")
    with pytest.raises(UsageError, match="newer"):
        Archive(tmp_path)


def test_a_story_is_not_kept_without_its_photo(tmp_path, make_photo):
    story = scripted().write([make_photo()])
    story.photos[0].path.unlink()
    with pytest.raises(OSError):
        Archive(tmp_path / "out").add(story)
    assert Archive(tmp_path / "out").stories() == []


def test_a_batch_drafts_each_photo_once_and_goes_on_past_a_bad_one(tmp_path, make_photo):
    paths = [make_photo(f"in/{n}/IMG_0001.JPG", shade=10 * n) for n in range(14)] + [make_photo("in/copy.jpg")]
    paths.insert(3, tmp_path / "in" / "missing.jpg")
    folder = WorkingFolder(tmp_path / "out", Settings())
    results = list(draft_each(paths, scripted(), folder))
    assert (len(results), sum(isinstance(result, Story) for result in results), results.count(None)) == (16, 14, 1)
    assert list(draft_each(paths, scripted(), folder)).count(None) == 15
    assert len(folder.archive.stories()) == 14


def test_views_are_made_again_from_the_archive(tmp_path):
    folder = WorkingFolder(tmp_path / "out", Settings())
    folder.archive.add(story := scripted().write([EXAMPLES / "cat.jpg"]))
    folder.refresh()
    assert Story.model_validate_json((folder.path / "stories.jsonl").read_bytes()).id == story.id
    assert story.headline in (folder.path / "stories" / f"{story.id}.html").read_text(encoding="utf-8")
    assert [b"Exif" in path.read_bytes() for path in (folder.path / "pictures").iterdir()] == [False, False]


def test_someone_elses_index_is_not_overwritten(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(UsageError, match="its own index"):
        WorkingFolder(tmp_path, Settings())
