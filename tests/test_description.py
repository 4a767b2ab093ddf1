import pytest

from imagenews.vision.description import as_the_notes_say, visible_part


@pytest.mark.parametrize(
    ("said", "kept"),
    [
        (" a van standing in brown water.", "a van standing in brown water"),
        ("In this image we can see a dog on a beach. It is happy.", "a dog on a beach"),
        ("an aerial view of a long, straight road, with a fence and cows.", "a long, straight road"),
        ("a car destroyed in a car crash.", "a car destroyed"),
        ("a collapsed house, likely due to an earthquake.", "a collapsed house"),
        ("a red car that has been involved in an accident.", "a red car"),
        ("a white van with the license plate AB12 CDE.", "a white van"),
        ('a man holding a sign that says "Vote".', "a man holding a sign"),
        ("an angry crowd marching in Paris.", "a crowd marching"),
        ("a happy old man next to an Audi car.", "an old man next to a car"),
        ("a truck with a bin next to it.", "a truck with a bin next to it"),
        ("a pad with a rocket in the center and towers in the background.", "a pad with a rocket"),
        ("a cup on a saucer with a spoon on the saucer.", "a cup on a saucer with a spoon"),
        ("a Santa Claus dressed in red at a gay pride parade.", "a person dressed in red at a parade"),
        ("a road that has the word STOP on it.", "a road"),
        ("a bus station with a red bus.", "a red bus at a station"),
        ("a lizard on a rock, looking to the left of the frame.", "a lizard on a rock"),
        ("Barack Obama speaking at a podium.", None),
        ("a kitchen with a sink and a", "a kitchen with a sink"),
    ],
)
def test_only_what_is_visible_is_kept(said, kept):
    assert visible_part(said) == kept


def test_the_notes_outrank_the_model():
    assert as_the_notes_say("a tennis player", "badminton final won") == "a badminton player"
    assert as_the_notes_say("a tennis player", "final won") == "a tennis player"
