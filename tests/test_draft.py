"""How stories are put together, with scripted models."""

from datetime import date, datetime

import pytest
from conftest import EXAMPLES, gps_at, scripted, texts
from PIL import Image

from imagenews import ImagenewsError, Settings, UsageError
from imagenews.kinds import read_kinds
from imagenews.pipeline import Submission
from imagenews.story import Fact
from imagenews.writing import style
from imagenews.writing.assignment import Assignment

CAT = EXAMPLES / "cat.jpg"
NOTES = 'rd closed since 6am - police. 40 homes flooded, no injuries. "We lost everything" - a shopkeeper'


def test_a_scene_leads_a_story_without_notes():
    story = scripted(scene="flood").write([CAT], time="today 00:42")
    day = style.weekday(story.taken_at)
    assert (story.headline, story.scene, story.topic) == (
        "Floodwater covers street in Curepipe",
        "flood",
        "medtop:20000148",
    )
    assert texts(story) == [
        f"Floodwater covered a street in Curepipe on {day}.",
        "A photograph taken at 12:42 a.m. shows a van standing in brown water on a street.",
        "Curepipe is about 17 km south of the capital, Port Louis.",
    ]
    assert [paragraph.sources for paragraph in story.body] == [
        ["scene", "place", "time"],
        ["caption", "time"],
        ["gazetteer"],
    ]
    assert "flooding" in story.to_confirm[0] and "When did the water rise?" in story.to_confirm


def test_an_inventing_writer_is_replaced_by_the_plain_wording():
    story = scripted(scene="flood", answer=lambda *_: "Three people died in the worst flood in years.").write(
        [CAT], NOTES
    )
    assert story.headline == "Forty homes flooded in Curepipe, no injuries"
    assert texts(story)[:4] == [
        "Forty homes flooded, no injuries.",
        "Road closed since 6 a.m., police said.",
        '"We lost everything," a shopkeeper said.',
        "A photograph taken at 4:20 p.m. on March 9, 2024, shows a van standing in brown water on a street.",
    ]
    assert {story.headline_by, *(paragraph.written_by for paragraph in story.body)} == {"fallback"}


def test_a_failed_sentence_is_written_again():
    story = scripted(answer=lambda _, attempt: f"{'Two' if attempt else 'Ten'} buses were stolen.").write(
        [CAT], "2 buses stolen"
    )
    assert (story.body[0].text, story.body[0].written_by) == ("Two buses were stolen.", "model")


@pytest.mark.parametrize(
    ("notes", "lead"),
    [
        ("road closed. 3 shops damaged. 1 man killed", "One man killed."),
        ("no one killed. 3 shops destroyed", "Three shops destroyed."),
        ('"It was awful" - Li. bridge shut', "Bridge shut."),
        ("float takes prize. beat 52 others", "Float takes prize."),
        ("car hit stag. animal died", "Car hit stag."),
        ("2 died here last year. bus overturned", "Bus overturned."),
        ("man rescued from car. he was injured", "Man rescued from car."),
    ],
)
def test_the_strongest_fact_leads(notes, lead):
    assert scripted().write([CAT], notes).body[0].text == lead


@pytest.mark.parametrize(
    ("note", "where", "when"),
    [("bus stolen", True, True), ("bus stolen last night", True, False), ("bus stolen in Moka", False, True)],
)
def test_a_note_keeps_its_own_time_and_place(note, where, when):
    pipeline = scripted()
    pipeline.write([CAT], note)
    lead = next(one for one in pipeline.stages.writer.asked if one.task == "paragraph")
    assert (bool(lead.where), bool(lead.when)) == (where, when)


def test_private_notes_reach_no_model_and_no_part_of_the_draft():
    pipeline = scripted()
    story = pipeline.write([CAT], "bus stolen\n# Zorro did it\ncall Zorro on 5712 3456")
    assert "Zorro" not in repr(pipeline.stages.writer.asked) + repr(pipeline.stages.notes_seen)
    assert "Zorro" not in story.model_dump_json(exclude={"notes"})
    assert any("left out: 2" in item for item in story.to_confirm)


def test_no_position_or_time_is_said_to_be_missing(make_photo):
    story = scripted().write([make_photo()])
    assert (story.dateline, story.place, story.taken_at, story.scene) == (None, None, None, None)
    assert texts(story) == ["A photograph shows a van standing in brown water on a street."]
    assert "no position" in story.to_confirm[1] and "no capture time" in story.to_confirm[2]


def test_a_blank_frame_describes_no_scene(tmp_path):
    Image.new("RGB", (300, 200)).save(tmp_path / "black.jpg")
    story = scripted(scene="flood").write([tmp_path / "black.jpg"], place="7.4717,-128.4276")
    assert (story.scene, story.dateline, story.headline) == (None, "AT SEA", "Blank or unclear photograph taken at sea")
    assert texts(story) == ["A photograph taken at sea shows nothing that can be described."]


def test_several_photos_make_one_story_without_repetition(make_photo):
    far = make_photo(gps=gps_at(48.85, 2.35))
    story = scripted().write([CAT, CAT, far])
    assert [photo.file for photo in story.photos] == ["cat.jpg", "photo.jpg"]
    assert " ".join(texts(story)).count("van") == 1
    assert any("different places" in item for item in story.to_confirm)


def test_ap_caption_and_alt_text():
    pipeline = scripted(Settings(outlet="Daily"))
    (photo,) = pipeline.write([CAT]).photos
    assert photo.caption == (
        "A van stands in brown water on a street in Curepipe, Mauritius, Saturday, March 9, 2024. "
        "(Daily Photo/Stefan van der Walt)"
    )
    assert photo.alt_text == "A van standing in brown water on a street."


def test_a_photographers_caption_is_kept_as_written(make_photo):
    own = "Residents  cross the flooded Royal Road at dawn (Li/Agency)"
    story = scripted().write([make_photo(main={0x10E: own})])
    assert (story.photos[0].caption, story.photos[0].caption_by) == (own, "photographer")
    assert story.body[0].sources == ["metadata"] and "Royal Road" in story.body[0].text


@pytest.mark.parametrize(
    ("day", "phrase"),
    [(date(2024, 9, 20), "on Friday"), (date(2024, 9, 14), "on Saturday"), (date(2024, 9, 13), "on Sept. 13, 2024")],
)
def test_a_weekday_only_within_the_week(day, phrase):
    assert style.day_phrase(day, today=date(2024, 9, 20)) == phrase


def test_clock():
    assert [style.clock(datetime(2024, 1, 1, *time)) for time in ((9, 0), (12, 0), (12, 5))] == [
        "9 a.m.",
        "noon",
        "12:05 p.m.",
    ]


def test_every_kind_has_a_headline_that_its_lead_supports():
    kinds = read_kinds()
    assert len(kinds) >= 25
    for kind in kinds.values():
        for setting in (kind.setting, *kind.settings.values()):
            lead = Fact(id="s", source="scene", text=kind.lead.format(setting=setting))
            assert Assignment("headline", lead).check(kind.headline.format(setting=setting)).problem is None, kind.name


def test_the_python_api_raises_for_bad_input():
    with pytest.raises(ImagenewsError, match="was not found"):
        scripted().write([CAT, "missing.jpg"])
    with pytest.raises(UsageError, match="1 to 30 photos"):
        scripted().write([])


def test_a_headline_that_forgot_its_source_gets_it():
    story = scripted(answer=lambda *_: "Taps dry in Curepipe").write([CAT], "taps dry - residents")
    assert story.headline == "Taps dry in Curepipe, residents say"


def test_a_paragraph_that_forgot_its_source_gets_it():
    story = scripted(answer=lambda *_: "More rain is expected.").write([CAT], "met office: more rain expected")
    assert texts(story)[0] == "More rain is expected, the met office said."


def test_a_report_that_no_note_has_is_taken_out():
    story = scripted(answer=lambda *_: "No injuries were reported.").write([CAT], "no injuries")
    assert "There were no injuries." in texts(story)


def test_a_headline_that_forgot_its_figure_gets_it():
    story = scripted(answer=lambda *_: "Houses flooded in Curepipe").write([CAT], "about 60 houses flooded")
    assert story.headline == "About 60 houses flooded in Curepipe"


def test_a_tidied_quote_goes_back_to_how_it_was_typed():
    story = scripted(answer=lambda *_: '"Worst in 30 years," Li said.').write([CAT], '"worst in 30 yrs" - Li')
    assert ('"Worst in 30 yrs," Li said.', "model") in [(one.text, one.written_by) for one in story.body]


def test_nearby_towns_get_their_spelling():
    story = scripted().write([CAT], 'buses diverted via vacoas. "vacoas is dry" - Li')
    assert [fact.text for fact in story.facts[:2]] == ["buses diverted via Vacoas", '"vacoas is dry" - Li']


def test_the_photos_own_weekday_is_not_a_plan():
    pipeline = scripted()
    shots = pipeline.read([CAT], time="2024-01-14 10:00")[0]
    for notes, fact in (
        ("beach cleanup sunday", "beach cleanup"),
        ("road shut until sunday", "road shut until Sunday"),
    ):
        lead = pipeline.prepare([Submission(shots, notes, date(2024, 1, 15))])[0].assignments[1]
        assert (lead.fact.text, bool(lead.when)) == (fact, fact == "beach cleanup")


def test_numbers_and_dates_are_put_in_house_style():
    text = '14 of the twenty-one boats sank on January 5, 2024 at sea. "We had twelve"'
    assert (
        style.polished(text, headline=False) == 'Fourteen of the 21 boats sank on Jan. 5, 2024, at sea. "We had twelve"'
    )
