"""NR 113.07(3)(b) and (c): the soil, Table 3, and the state of the ground."""

import pytest

from tests.worksheets.septage.support import (
    LIMED,
    METHODS,
    WINTER,
    business,
    log_load,
)
from tests.worksheets.support import MET, NEEDS_INPUT, NOT_MET, result

SEPARATIONS = ("septage.load-separations", "septage.site-separations")
# The entry, the slope, whether the load is limed, and the least figure for each method.
TABLE_3 = [
    ("bedrock", 2, False, (3, 3, 3)),
    ("water_table", 2, False, (36, 36, 36)),
    ("community_well", 2, False, (1000, 1000, 1000)),
    ("well", 2, False, (250, 250, 250)),
    ("home", 2, False, (500, 500, 200)),
    ("home", 2, True, (500, 200, 200)),
    ("willing", 2, False, (250, 200, 100)),
    ("willing", 2, True, (250, 100, 100)),
    ("school", 2, False, (1000, 1000, 500)),
    ("water", 6, False, (200, 150, 100)),
    ("water", 6.1, False, (None, 200, 150)),
    ("dry_run", 6, False, (100, 50, 25)),
    ("dry_run", 6.1, False, (None, 100, 50)),
    ("line", 2, False, (50, 25, 25)),
]
CELLS = [
    pytest.param(entry, slope, limed, method, least, id=f"{entry}, {method}, slope of {slope}%{', limed' * limed}")
    for entry, slope, limed, figures in TABLE_3
    for method, least in zip(METHODS, figures, strict=True)
    if least
]


@pytest.mark.parametrize(("entry", "slope", "limed", "method", "least"), CELLS)
def test_each_cell_of_table_3(entry, slope, limed, method, least):
    rules = SEPARATIONS[:1] if entry in ("home", "willing") and not limed else SEPARATIONS
    for figure, status in ((least - 0.1, NOT_MET), (least, MET), (least + 0.1, MET)):
        hauler = business(slope=slope, methods=method, **{entry: figure})
        log_load(hauler, method=method, hours=6, **LIMED if limed else {})
        assert {result(hauler, rule) for rule in rules} == {status}


@pytest.mark.parametrize(("over", "status"), [(-0.1, MET), (0, MET), (0.1, NOT_MET)])
@pytest.mark.parametrize(("method", "most"), list(zip(METHODS, (6, 12, 12), strict=True)))
def test_the_slopes_of_table_3(method, most, over, status):
    hauler = log_load(business(slope=most + over, methods=method), method=method, hours=6)
    assert {result(hauler, rule) for rule in SEPARATIONS} == {status}


@pytest.mark.parametrize("blank", ["slope", "bedrock", "water_table", "clear"])
def test_table_3_needs_each_figure(blank):
    hauler = log_load(business(**{blank: None}))
    assert {result(hauler, rule) for rule in SEPARATIONS} == {NEEDS_INPUT}


@pytest.mark.parametrize(("hours", "status"), [(6, MET), (6.1, NOT_MET), (None, NEEDS_INPUT)])
def test_late_incorporation_takes_the_surface_distances(hours, status):
    assert result(log_load(business(line=25), method="incorporated", hours=hours), SEPARATIONS[0]) is status


@pytest.mark.parametrize("ph", [9, None])
def test_the_shorter_distance_is_only_for_a_load_shown_to_be_stabilized(ph):
    hauler = log_load(business(home=200), method="incorporated", hours=1, **LIMED | {"second_ph": ph})
    assert result(hauler, SEPARATIONS[0]) is not MET


@pytest.mark.parametrize(
    ("site", "status"),
    [
        *(pytest.param({"permeability": each}, MET, id=f"permeability of {each} in/h") for each in (5.9, 6)),
        pytest.param({"permeability": 6.1}, NEEDS_INPUT, id="too fast, with the water held unknown"),
        *(
            pytest.param({"permeability": 6.1, "water_held": each}, NOT_MET, id=f"too fast, holding only {each} in")
            for each in (4.9, 5)
        ),
        pytest.param({"permeability": 6.1, "water_held": 5.1}, MET, id="too fast, but holding enough water"),
        pytest.param({"surface_permeability": 0.19}, NOT_MET, id="too tight for surface spreading"),
        *(
            pytest.param({"surface_permeability": each}, MET, id=f"surface permeability of {each} in/h")
            for each in (0.2, 0.21)
        ),
        *(pytest.param({each: False}, NOT_MET, id=f"{each} answered no") for each in ("farmland", "dry")),
        *(
            pytest.param({each: None}, NEEDS_INPUT, id=f"{each} left blank")
            for each in ("permeability", "surface_permeability", "farmland", "dry")
        ),
    ],
)
def test_the_soil(site, status):
    hauler = log_load(business(**site), method="surface")
    assert (result(hauler, "septage.load-soil"), result(hauler, "septage.site-soil")) == (status, status)


@pytest.mark.parametrize(("answer", "status"), [(True, MET), (False, NOT_MET), (None, NEEDS_INPUT)])
def test_fit_ground_with_no_sludge(answer, status):
    hauler = log_load(business(unburdened=answer), fit=answer)
    rules = ("septage.ground-fit", "septage.site-limits", "septage.load-site-limits")
    assert {result(hauler, rule) for rule in rules} == {status}


@pytest.mark.parametrize(
    ("snow", "lanes", "status"),
    [
        pytest.param(5.9, False, MET, id="under the depth"),
        pytest.param(6, False, MET, id="at the depth"),
        pytest.param(6.1, False, NOT_MET, id="over the depth with no lanes"),
        pytest.param(6.1, True, MET, id="over the depth with lanes"),
        pytest.param(None, False, NEEDS_INPUT, id="depth unknown"),
    ],
)
def test_lanes_in_deep_snow(snow, lanes, status):
    assert result(log_load(business(), **WINTER, snow=snow, lanes=lanes), "septage.snow-lanes") is status
