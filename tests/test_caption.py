import pytest

from imagenews.writing.caption import present_tense


@pytest.mark.parametrize(
    ("description", "caption"),
    [
        ("a van standing in brown water", "a van stands in brown water"),
        ("two goats grazing beside a wall", "two goats graze beside a wall"),
        ("a man and a dog crossing a road", "a man and a dog cross a road"),
        ("a black and white dog lying on grass", "a black and white dog lies on grass"),
        ("people holding signs and standing outside a building", "people hold signs and stand outside a building"),
        ("a man wearing a hat riding a bike", "a man wearing a hat rides a bike"),
        ("a small plane standing on grass", "a small plane stands on grass"),
        ("a flooded area with a boat floating in it", "a flooded area with a boat floating in it is seen"),
        ("a brick building on a hill", "a brick building on a hill is seen"),
        ("a crowd gathered in a square, holding signs", "a crowd gathered in a square is seen holding signs"),
        ("boxes stacked to the ceiling", "boxes stacked to the ceiling are seen"),
    ],
)
def test_present_tense(description, caption):
    assert present_tense(description) == caption
