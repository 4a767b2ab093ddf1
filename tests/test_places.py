import pytest
from hypothesis import given
from hypothesis import strategies as st

from imagenews.errors import UsageError
from imagenews.places.coordinates import parse_position
from imagenews.places.gazetteer import Gazetteer
from imagenews.places.local_time import typed_time


@pytest.mark.parametrize(
    ("position", "label", "dateline"),
    [
        ((-20.3163, 57.5259), "Curepipe, Mauritius", "CUREPIPE, Mauritius"),
        ((42.3180, -83.0400), "Windsor, Canada", "WINDSOR, Canada"),
        ((31.74, -106.48), "Ciudad Juárez, Mexico", "CIUDAD JUÁREZ, Mexico"),
        ((40.7178, -74.0431), "Jersey City, New Jersey, United States", "JERSEY CITY, New Jersey"),
        ((-33.8568, 151.2153), "Sydney, Australia", "SYDNEY, Australia"),
        ((48.8584, 2.2945), "Paris, France", "PARIS, France"),
        ((41.2203, -96.0716), "near Omaha, Nebraska, United States", "NEAR OMAHA, Nebraska"),
        (
            (48.8597, -113.4360),
            "about 45 km northwest of North Browning, Montana, United States",
            "MONTANA, United States",
        ),
        ((1.29, 103.85), "Singapore", "SINGAPORE"),
        ((7.4717, -128.4276), "at sea", "AT SEA"),
        ((-80, 10), "Antarctica", "ANTARCTICA"),
    ],
)
def test_place_in_words(position, label, dateline, gazetteer):
    place = gazetteer.locate(*position)
    assert (place.label, place.dateline) == (label, dateline)


def test_open_sea_has_no_town_or_country(gazetteer):
    place = gazetteer.locate(7.4717, -128.4276)
    assert (place.name, place.country, place.distance_km) == (None, None, None)


@given(lat=st.floats(-90, 90), lon=st.floats(-180, 180))
def test_every_point_has_words_and_a_local_time(gazetteer, lat, lon):
    place = gazetteer.locate(lat, lon)
    assert place.label and "None" not in place.label + place.dateline
    assert typed_time("2024-01-15 10:42", place.timezone).utcoffset() is not None


def test_home_drops_country_and_capital_and_keeps_localities(gazetteer):
    assert gazetteer.locate(-20.3163, 57.5259).context == "Curepipe is about 17 km south of the capital, Port Louis."
    place = Gazetteer("mauritius").locate(-20.3163, 57.5259)
    assert (place.label, place.dateline, place.context, place.country) == ("Curepipe", "CUREPIPE", None, "Mauritius")
    assert Gazetteer("AU").locate(-33.8915, 151.2767).name.startswith("Bondi")
    with pytest.raises(UsageError, match="No country"):
        Gazetteer("Atlantis")


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("curepipe", "Curepipe"),
        ("Bombay", "Mumbai"),
        ("koln", "Köln"),
        ("St Louis, USA", "St. Louis"),
        ("20°19'S 57°31'E", "Curepipe"),
    ],
)
def test_typed_places(typed, name, gazetteer):
    assert gazetteer.find(typed).place.name == name


def test_ambiguous_names(gazetteer):
    with pytest.raises(UsageError, match=r"Springfield, Missouri, United States \(37.*Springfield, Illinois"):
        gazetteer.find("Springfield")
    assert gazetteer.find("Springfield, Illinois").place.region == "Illinois"
    assert "Paris, Île-de-France, France" in gazetteer.find("Paris").warning
    assert Gazetteer("CA").find("London").place.region == "Ontario"


@pytest.mark.parametrize("typed", ["Nowhereville", "91,10", "0,0", "12"])
def test_unknown_places_are_refused(typed, gazetteer):
    with pytest.raises(UsageError):
        gazetteer.find(typed)


@pytest.mark.parametrize(
    "typed",
    [
        "-20.5,57.25",
        "(−20.5, 57.25)",
        "-20.5 57.25",
        "-20,5; 57,25",
        "20.5° S, 57.25° E",
        "57°15'E 20°30'00\"S",
        "S20.5 E57.25",
    ],
)
def test_coordinates_as_typed(typed):
    assert parse_position(typed) == (-20.5, 57.25)


@pytest.mark.parametrize(
    "content",
    [
        "name,lat,lon\nCité Joachim,-20.3260,57.5330\n",
        "\ufeffOur places;;\r\n\r\nName;Latitude;Longitude\r\nCité Joachim ;-20,3260;57,5330\r\n;;\r\n",
        "lon\tlat\tname\n57.5330\t-20.3260\tCité Joachim",
    ],
)
def test_own_places(content, tmp_path):
    (tmp_path / "places.csv").write_text(content, encoding="utf-8", newline="")
    gazetteer = Gazetteer(own_places=tmp_path / "places.csv")
    assert (
        gazetteer.locate(-20.3262, 57.5331).label
        == gazetteer.find("cite joachim").place.label
        == "Cité Joachim, Mauritius"
    )
    assert gazetteer.locate(-20.3163, 57.5259).name == "Curepipe"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"name,lat,lon\nA,south,57", "line 2"),
        (b"name,lat,lon\nA,-20,3,57,5", "line 2"),
        (b"A,-20,57", "header"),
        (b"name,lat,lon\nCit\xe9,1,2", "UTF-8"),
    ],
)
def test_bad_own_places(content, cause, tmp_path):
    (tmp_path / "places.csv").write_bytes(content)
    with pytest.raises(UsageError, match=cause):
        Gazetteer(own_places=tmp_path / "places.csv")


@pytest.mark.parametrize(
    "typed",
    [
        "2024-01-15 10:42",
        "2024:01:15 10:42:00",
        "15 Jan 2024, 10.42am",
        "15/01/2024 10h42",
        "2024-01-15T06:42Z",
        "2024-01-15 10:42 UTC+4",
    ],
)
def test_typed_times(typed):
    assert typed_time(typed, "Indian/Mauritius").isoformat() == "2024-01-15T10:42:00+04:00"


def test_a_typed_day_gets_no_time():
    assert typed_time("2024-02-01", None).isoformat() == "2024-02-01"


@pytest.mark.parametrize(
    "typed", ["01/02/2024", "10:42", "March 2024", "Monday", "soon", "2999-01-01", "2024-01-15 10:42 XYZ"]
)
def test_a_time_is_never_guessed(typed):
    with pytest.raises(UsageError):
        typed_time(typed, None)
