"""A setback keeps its own boundary, and a lower bound shows only that a setback is kept."""

import pytest

from core.values.quantities import Quantity, constant
from core.values.traced import spoken
from tests.worksheets.support import MET, NEEDS_INPUT, NOT_MET
from worksheets.shared.land.fields import CropField
from worksheets.shared.setbacks import distance_to, farther_than, no_closer_than

LIMIT = constant(100, "ft")


def feet(distance):
    return Quantity(None, unit="ft") if distance is None else constant(distance, "ft")


@pytest.mark.parametrize(
    ("setback", "distance", "expected"),
    [
        (no_closer_than, "99.9", NOT_MET),
        (no_closer_than, 100, MET),
        (no_closer_than, None, NEEDS_INPUT),
        (farther_than, 100, NOT_MET),
        (farther_than, "100.1", MET),
        (farther_than, None, NEEDS_INPUT),
    ],
)
def test_each_setback_has_its_own_boundary(setback, distance, expected):
    assert setback(LIMIT).required_of(feet(distance)).status is expected


def test_the_fix_gives_the_shortfall_unless_the_rule_has_its_own():
    assert spoken(no_closer_than(LIMIT).required_of(feet(75)).fix) == "Move it 25 ft farther away."
    assert spoken(no_closer_than(LIMIT).required_of(feet(75), "Get a waiver.").fix) == "Get a waiver."


@pytest.mark.parametrize(
    ("entries", "second_source", "expected"),
    [
        pytest.param({"lake": 101}, None, True, id="measured past the setback"),
        pytest.param({"lake": 100}, None, False, id="measured at the setback"),
        pytest.param({"clear": 100}, None, True, id="all else is beyond the setback"),
        pytest.param({"clear": 99}, None, None, id="all else is beyond a shorter distance"),
        pytest.param({"lake": 50, "clear": 2000}, None, False, id="a measured distance outranks all else"),
        pytest.param({"lake": 101}, feet(50), False, id="a second source is tested too"),
        pytest.param({}, None, None, id="nothing entered"),
    ],
)
def test_a_field_is_shown_to_keep_a_setback(entries, second_source, expected):
    distance = distance_to(CropField.new(name="North", **entries), CropField.lake)
    assert farther_than(LIMIT).is_shown_to_be_kept(distance, lambda: second_source).value is expected
