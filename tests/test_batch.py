"""Batches over real folders, with scripted models."""

import os
import shutil
import unicodedata
from contextlib import closing
from pathlib import Path

import pytest
from conftest import gps_at, kept, run_batch, scripted, taken, texts
from hypothesis import given
from hypothesis import strategies as st
from scripts import FIERY

from imagenews import UsageError
from imagenews.newsroom import batch, editing, grouping
from imagenews.newsroom.changes import Changes
from imagenews.newsroom.crews import LocalCrew
from imagenews.newsroom.scan import scan
from imagenews.newsroom.watch import watch
from imagenews.story import StoryPhoto


def by_files(out="out"):
    return {" ".join(sorted(photo.file for photo in story.photos)): story for story in kept(out)}


def test_a_real_folder(make_photo):
    make_photo("in/card 1/IMG_0001.JPG", seed=1)
    make_photo("in/card 2/IMG_0001.JPG", seed=2)
    make_photo("in/বন্যা.Jpeg", seed=3)
    make_photo("in/card 2/retagged copy.jpg", seed=1, **taken())
    Path("in/card 2/cut.jpg").write_bytes(Path("in/বন্যা.Jpeg").read_bytes()[:700])
    for name in (".DS_Store", "._IMG_0001.JPG", "clip.MOV", "card 1/Thumbs.db"):
        Path("in", name).write_text("x")
    assert scan(Path("in")).others == 4
    summary, told = run_batch("in", "in/out")
    assert sorted(story.photos[0].file for story in told) == ["IMG_0001.JPG", "IMG_0001.JPG", "বন্যা.Jpeg"]
    assert (summary.known, len(summary.failures), len(list(Path("in/out/photos").iterdir()))) == (1, 1, 3)
    assert f"card 2{os.sep}cut.jpg is truncated" in summary.failures[0]
    Path("in/card 1").rename("in/renamed")
    summary, _ = run_batch("in", "in/out")
    assert (summary.drafted, summary.known, len(summary.failures)) == (0, 4, 1)


def test_photos_close_in_place_and_time_are_one_story_if_their_scenes_agree(make_photo):
    photos = {
        "a": taken(),
        "b": taken(lat=-20.3170, clock="10:25"),
        "fire": taken(clock="10:10") | {"shade": FIERY},
        "far": taken(lat=-20.33),
        "late": taken(clock="12:00"),
        "timeless": {"gps": gps_at(-20.3163, 57.5259)},
        "nowhere": {"exif": taken()["exif"]},
    }
    for seed, (name, tags) in enumerate(photos.items(), 1):
        make_photo(f"in/{name}.jpg", seed=seed, **tags)
    Path("in/b.txt").write_text("40 homes flooded")
    Path("in/fire.txt").write_text("shed burned")
    run_batch("in", "out", scene="flood")
    stories = by_files()
    assert set(stories) == {"a.jpg b.jpg", "fire.jpg", "far.jpg", "late.jpg", "timeless.jpg", "nowhere.jpg"}
    assert (stories["a.jpg b.jpg"].notes, stories["fire.jpg"].notes) == ("40 homes flooded", "shed burned")
    assert run_batch("in", "apart", group=False)[0].drafted == 7

    make_photo("in/c.jpg", seed=9, **taken(clock="12:05"))
    run_batch("in", "out", scene="flood")
    assert by_files()["c.jpg late.jpg"].id == stories["late.jpg"].id


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 200), st.booleans()), max_size=50))
def test_grouping_loses_no_photo_and_guesses_nothing(shots):
    photos = [
        StoryPhoto(
            file=str(at), sha256="", width=1, height=1, lat=spot if placed else None, lon=1,
            taken_at=f"2024-01-15T{minute // 60:02}:{minute % 60:02}:00+04:00",
        )
        for at, (spot, minute, placed) in enumerate(shots)
    ]  # fmt: skip
    groups = [group.new for group in grouping.by_place_and_time([(photo, "") for photo in photos], [])]
    assert sorted(photo.file for group in groups for photo in group) == sorted(photo.file for photo in photos)
    assert all(len(group) == 1 or {photo.lat for photo in group} in ({0}, {1}, {2}) for group in groups)
    assert all(len(group) <= 30 for group in groups)


@pytest.mark.parametrize(
    "sheet",
    [
        'file,notes\nété.jpg,"bridge shut, 2 hurt\nroad open"\nsub/b.jpg,fire out\n',
        "\ufeffsep=;\r\nMonday;;\r\n;;\r\n File name ;By;NOTES\r\n"
        'ÉTÉ.JPG;Raj;"bridge shut, 2 hurt\r\nroad open"\r\nb;;fire out\r\n;;',
        "Notes\tPhoto\nbridge shut, 2 hurt\tété\nroad open\tété\nfire out\tC:\\Cards\\sub\\b.jpg",
    ],
)
def test_notes_come_from_a_spreadsheet_as_it_is_saved(sheet, make_photo):
    make_photo(unicodedata.normalize("NFD", "in/été.jpg")), make_photo("in/sub/b.jpg")
    Path("in/Notes.CSV").write_text(sheet, encoding="utf-8", newline="")
    contents = scan(Path("in"))
    assert ["\n".join(found.notes) for found in contents.photos] == ["bridge shut, 2 hurt\nroad open", "fire out"]
    assert (contents.problems, contents.others) == ([], 0)


def test_notes_that_cannot_be_placed_or_read_are_reported(make_photo):
    make_photo("in/1/a.jpg"), make_photo("in/2/a.jpg", seed=1), make_photo("in/b.jpg", seed=2)
    Path("in/notes.csv").write_text("file,notes\na.jpg,flood\nz.jpg,fire\n1/a.jpg," + "word " * 501)
    Path("in/b.txt").write_bytes("café".encode("utf-16"))
    summary, told = run_batch("in", "out")
    for cause in ("line 2: a.jpg fits several", "line 3: z.jpg is not among", "500 words", "b.txt is not UTF-8"):
        assert sum(cause in failure for failure in summary.failures) == 1
    assert [story.notes for story in told] == [None]
    Path("in/notes.csv").write_text('file,notes\nb.jpg,"never closed\n2/a.jpg,fire')
    with pytest.raises(UsageError, match="line 2: a quotation mark"):
        scan(Path("in"))


def test_a_rerun_does_what_has_changed_and_undoes_nothing(make_photo, folder, gazetteer):
    for seed, name in enumerate(("edited", "approved", "deleted", "tagged"), 1):
        make_photo(f"in/{name}.jpg", seed=seed)
        Path(f"in/{name}.txt").write_text("bridge shut")
    run_batch("in", "out")
    before = by_files()
    editing.edit(
        folder, before["edited.jpg"].id, Changes(revision=None, headline="Mine", place="Pune"), "Anya", gazetteer
    )
    approved = editing.approve(folder, before["approved.jpg"].id, "Anya")
    editing.delete(folder, before["deleted.jpg"].id)
    for seed, name in enumerate(("edited", "approved", "deleted", "tagged"), 1):
        make_photo(f"in/{name}.jpg", seed=seed, **taken())
        Path(f"in/{name}.txt").write_text("road open" if name != "tagged" else "bridge shut")
    summary, _ = run_batch("in", "out")
    after = by_files()
    assert set(after) == {"edited.jpg", "approved.jpg", "tagged.jpg"} and len(list(Path("out/photos").iterdir())) == 3
    assert after["approved.jpg"] == approved and "approved.jpg has changed" in summary.notices[0]
    edited = after["edited.jpg"]
    assert (edited.id, edited.headline, edited.place.name) == (before["edited.jpg"].id, "Mine", "Pune")
    assert "Road open." in texts(edited) and "Bridge shut." not in texts(edited)
    assert (after["tagged.jpg"].id, after["tagged.jpg"].place.name) == (before["tagged.jpg"].id, "Curepipe")
    assert run_batch("in", "out")[0].drafted == 0


def test_a_watched_folder_waits_for_a_half_copied_file(make_photo, folder, monkeypatch):
    whole = make_photo("whole.jpg").read_bytes()
    Path("in").mkdir()
    steps = iter(
        [
            lambda: Path("in/a.jpg").write_bytes(whole[:700]),
            *[lambda: None] * 3,
            lambda: shutil.copy("whole.jpg", "in/a.jpg"),
        ]
    )
    monkeypatch.setattr("time.sleep", lambda _: next(steps, lambda: None)())
    with closing(batch.Batch(folder, LocalCrew(scripted), True, lambda _: None)) as work:
        summary = next(watch(work, Path("in").resolve()))
    assert (summary.drafted, summary.failures, next(steps, None)) == (1, [], None)


def test_raw_files_and_stray_notes_are_named(make_photo, tmp_path):
    make_photo("in/DSC_0001.JPG")
    for name in ("DSC_0001.NEF", "DSC_0002.NEF", "DSC_0003.NEF", "DSC_001.txt", "readme.txt", "clip.mp4"):
        (tmp_path / "in" / name).write_text("x")
    raw, notes = scan(tmp_path / "in").notices
    assert "DSC_0002.NEF and 1 more: this format is not read" in raw and "DSC_001.txt: no photo has this name" in notes
