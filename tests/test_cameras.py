"""Real files from 44 phones, drones and cameras, against the values that ExifTool reads."""

import json

import numpy as np
import pytest
from conftest import DATA, needs_data

from imagenews.photos.metadata import read_photo
from imagenews.photos.pixels import is_blank, read_pixels

pytestmark = needs_data
CAMERAS = DATA / "cameras"
TRUTH = [json.loads(line) for line in (CAMERAS / "truth.jsonl").read_bytes().splitlines()] if DATA.is_dir() else []
# Where the local time at the place is not the camera's own clock.
FROM_GPS = {"nokia83_no_time.heif": "2022-01-12T08:30:14+01:00", "thompson_springs.jpg": "2022-01-10T14:15:44-07:00"}


@pytest.mark.parametrize("truth", TRUTH, ids=lambda truth: truth["file"])
def test_agrees_with_truth(truth, gazetteer):
    photo = read_photo(CAMERAS / truth["file"], gazetteer)
    assert (photo.lat, photo.lon) == pytest.approx((truth["lat"], truth["lon"]), abs=1e-6)
    assert (photo.position_source, photo.byline, photo.city) == (
        truth["position_source"],
        truth["creator"],
        truth["city"],
    )
    assert (photo.width, photo.height) == (truth["width"], truth["height"])
    assert photo.caption == (None if (truth["caption"] or "").startswith("DCIM") else truth["caption"])
    taken = photo.taken_at and photo.taken_at.isoformat()
    if truth["file"] in FROM_GPS:
        assert taken == FROM_GPS[truth["file"]]
    else:
        assert (taken and taken[:19]) == truth["local_time"]
        assert not truth["offset"] or taken.endswith(truth["offset"])
    pixels = read_pixels(CAMERAS / truth["file"])
    assert pixels.mode == "RGB"
    assert pixels.width / pixels.height == pytest.approx(photo.width / photo.height, rel=0.01)


@pytest.mark.parametrize("number", range(2, 9))
def test_every_orientation_comes_out_upright(number):
    upright, turned = (np.asarray(read_pixels(CAMERAS / f"orientation_{n}.jpg"), float) for n in (1, number))
    assert np.abs(upright - turned).mean() < 5


def test_clocks_that_cannot_be_reconciled(gazetteer):
    assert "disagree" in read_photo(CAMERAS / "nikon_arezzo.jpg", gazetteer).warnings[0]


def test_a_black_frame_is_blank_and_a_night_scene_or_thermal_picture_is_not():
    names = ("pixel8_direction_only.jpg", "sydney_gps_clock.jpg", "dji_thermal_16bit.tiff")
    assert [is_blank(read_pixels(CAMERAS / name)) for name in names] == [True, False, False]
