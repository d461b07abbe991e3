"""The certification record, idle storage, deviations and the engineer."""

import pytest

from tests.worksheets.storage.support import example, farm_with, pit
from tests.worksheets.support import MET, NEEDS_INPUT, NOT_APPLICABLE, NOT_MET, status, unreachable
from worksheets.shared.site.structures import Structure
from worksheets.storage.records.construction import Construction, Deviation
from worksheets.storage.rules.closure import closure_deadlines

RECORD = {"liner": "clay", "saturation": 0, "bedrock": 0, "karst": 0}
SHOWING = {"sound": True, "long_term": True, "future_use": True, "shown": "2026-12-01"}


def idle(**entries):
    farm = pit(180, stage="existing")
    farm.enter(Construction, structure="Pond", **{"last_used": "2024-12-01", "ceased": False} | entries)
    return farm


@pytest.mark.parametrize("blank", ["nothing", "well", *RECORD])
def test_separations_are_recorded_and_not_judged(blank):
    farm = pit(180)
    farm.enter(Structure, name="Pond", private_well=None if blank == "well" else 0)
    farm.enter(Construction, structure="Pond", **{name: value for name, value in RECORD.items() if name != blank})
    assert status(farm, "siting.storage-record") is (MET if blank == "nothing" else NEEDS_INPUT)


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        pytest.param({"last_used": "2024-12-02"}, MET, id="unused a day under 24 months"),
        pytest.param({}, NOT_MET, id="unused exactly 24 months"),
        pytest.param({"last_used": "2024-11-30"}, NOT_MET, id="unused over 24 months"),
        pytest.param({"last_used": "2026-12-02"}, NOT_MET, id="last used in the future"),
        pytest.param({"last_used": None}, NEEDS_INPUT, id="last use is blank"),
        pytest.param({"last_used": "2026-11-01", "ceased": True}, NOT_MET, id="operation has ceased"),
        pytest.param({"last_used": "2026-11-01", "ceased": None}, NEEDS_INPUT, id="not said whether it ceased"),
        pytest.param(SHOWING, NOT_APPLICABLE, id="kept on a showing"),
        *(pytest.param(SHOWING | {"shown": day}, NOT_MET, id=f"shown on {day}") for day in (None, "2026-12-02")),
        *(
            pytest.param(SHOWING | {name: False}, NOT_MET, id=f"{name} is no")
            for name in ("sound", "long_term", "future_use")
        ),
        *(
            pytest.param(SHOWING | {name: None}, NEEDS_INPUT, id=f"{name} is blank")
            for name in ("sound", "long_term", "future_use")
        ),
    ],
)
def test_storage_unused_for_24_months_is_closed(entries, expected):
    farm = idle(**entries)
    assert status(farm, "siting.idle-storage") is expected
    assert unreachable(farm) == []


@pytest.mark.parametrize(
    ("entries", "count"),
    [
        pytest.param({}, 1, id="no showing"),
        pytest.param(SHOWING, 0, id="full showing"),
        pytest.param(SHOWING | {"sound": False}, 1, id="shown, but not sound"),
    ],
)
def test_only_a_full_showing_lifts_the_closure_date(entries, count):
    assert len(closure_deadlines(idle(last_used="2025-06-01", **entries).book)) == count


@pytest.mark.parametrize("settled", ["authorized", "rectified"])
@pytest.mark.parametrize(
    ("material", "day", "expected"),
    [
        pytest.param(True, "2026-11-30", MET, id="settled yesterday"),
        pytest.param(True, "2026-12-01", MET, id="settled today"),
        pytest.param(True, "2026-12-02", NOT_MET, id="settled tomorrow"),
        pytest.param(True, None, NOT_MET, id="not settled"),
        pytest.param(False, None, NOT_APPLICABLE, id="not material"),
        pytest.param(None, None, NEEDS_INPUT, id="not said to be material"),
    ],
)
def test_a_material_deviation_is_settled(settled, material, day, expected):
    farm = pit(180)
    farm.enter(Deviation, name="Thinner liner", structure="Pond", material=material, **{settled: day})
    assert status(farm, "siting.design-deviation") is expected


def test_a_design_names_its_engineer():
    assert status(example(), "siting.design-engineer") is MET
    assert status(pit(180), "siting.design-engineer") is NEEDS_INPUT
    assert status(farm_with(), "siting.design-engineer") is None
