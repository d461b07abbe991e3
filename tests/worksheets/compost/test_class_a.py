"""NR 502.12(16): laboratory results, and the other terms of class A."""

from decimal import Decimal

import pytest

from tests.worksheets.compost.support import (
    PROCESS,
    TESTED,
    example,
    filed,
    statuses,
)
from tests.worksheets.support import (
    ADVICE,
    MET,
    NEEDS_APPROVAL,
    NEEDS_INPUT,
    NOT_MET,
    finding,
    missing,
    result,
    status,
)
from tools.example_compost import GRASS, LEAVES
from worksheets.compost.records.laboratory import Result, Sample
from worksheets.compost.records.logs import Batch, Outgoing, Receipt
from worksheets.compost.records.materials import Feedstock
from worksheets.compost.records.operation import Operation
from worksheets.compost.records.standards import Practice

LIMITS = "compost.class-a-limits"


def reported(**results):
    site = example()
    for parameter, figure in results.items():
        site.enter(Result, sample="C26-1", parameter=parameter, result=figure)
    return site


@pytest.mark.parametrize(
    ("parameter", "limit", "step", "at_limit"),
    [
        *(
            (name, limit, 1, MET)
            for name, limit in {
                "arsenic": 12,
                "cadmium": "6.1",
                "chromium": 120,
                "copper": 400,
                "lead": 95,
                "mercury": "1.2",
                "molybdenum": 15,
                "nickel": 49,
                "selenium": "4.9",
                "zinc": 820,
                "ratio": 20,
                "respirometry": 5,
                "dewar": 20,
            }.items()
        ),
        ("contaminants", 1, 1, NOT_MET),
        ("coliform", 1000, 1, NOT_MET),
        ("salmonella", 3, 1, NOT_MET),
        ("ratio", 10, -1, MET),
        ("emergence", 80, -1, NOT_MET),
        ("vigor", 80, -1, NOT_MET),
        ("solvita", 6, -1, MET),
    ],
)
def test_limits(parameter, limit, step, at_limit):
    alternatives = (("coliform", "salmonella"), ("respirometry", "dewar", "solvita"))
    site = reported(**dict.fromkeys(next((group for group in alternatives if parameter in group), ())))
    limit, step = Decimal(limit), Decimal(step) / 100
    for figure, expected in ((limit - step, MET), (limit, at_limit), (limit + step, NOT_MET), (None, NEEDS_INPUT)):
        site.enter(Result, sample="C26-1", parameter=parameter, result=figure)
        alone = NEEDS_INPUT if expected is NOT_MET and parameter in alternatives[1] else expected
        assert status(site, LIMITS, TESTED) is alone


@pytest.mark.parametrize(
    ("results", "expected"),
    [
        pytest.param({"cadmium": "<1.0"}, MET, id="bound under the limit"),
        pytest.param({"selenium": "<10"}, NEEDS_INPUT, id="bound over the limit"),
        pytest.param({"selenium": "<4.9"}, MET, id="bound at the limit"),
        pytest.param({"lead": "Pass"}, NEEDS_INPUT, id="Pass"),
        pytest.param({"lead": "ND"}, NEEDS_INPUT, id="ND"),
        pytest.param({"lead": "Fail"}, NOT_MET, id="Fail"),
        pytest.param({"lead": ">95"}, NOT_MET, id="more than the limit"),
        pytest.param({"lead": ">5"}, NEEDS_INPUT, id="more than a low figure"),
        pytest.param({"coliform": "<1000"}, MET, id="bound at a strict limit"),
        pytest.param({"vigor": ">80"}, MET, id="more than a strict floor"),
        pytest.param({"vigor": "<90"}, NEEDS_INPUT, id="less than a figure over the floor"),
        pytest.param({"ratio": "<15"}, NEEDS_INPUT, id="bound within a range"),
        pytest.param({"lead": 96, "zinc": None}, NOT_MET, id="one failure beside a blank"),
    ],
)
def test_bounds_and_words(results, expected):
    site = reported(**results)
    found = finding(site, LIMITS, TESTED)
    assert found.status is expected
    assert found.unverified
    assert statuses(site, "compost.class-a-claim") == {expected}


def test_a_sample_lacking_a_result():
    assert missing(reported(zinc=None), "compost.sample-tested", "C26-1") == {"result"}


@pytest.mark.parametrize(("certified", "expected"), [(True, MET), (False, NOT_MET), (None, NEEDS_INPUT)])
def test_laboratory(certified, expected):
    site = example()
    site.enter(Sample, name="C26-1", certified=certified)
    assert status(site, "compost.sample-method", "C26-1") is status(site, "compost.class-a-testing", TESTED) is expected


@pytest.mark.parametrize("taken", ["2026-08-13", "2027-06-01", None])
def test_a_sample_taken_too_early_or_not_yet(taken):
    site = example()
    site.enter(Sample, name="C26-1", date=taken)
    assert status(site, "compost.class-a-testing", TESTED) in (NOT_MET, NEEDS_INPUT)


@pytest.mark.parametrize(("kind", "expected"), [("manure", MET), ("carcasses", NOT_MET), (None, NEEDS_INPUT)])
def test_class_a_materials(kind, expected):
    site = example()
    site.enter(Feedstock, name=GRASS, type=kind)
    assert status(site, "compost.class-a-materials", TESTED) is expected


def test_an_unknown_mix_does_not_show_what_went_in():
    site = example()
    site.enter(Feedstock, name=GRASS, type="carcasses")
    site.enter(Batch, name=TESTED, mix="Sumer mix")
    site.enter(Receipt, date="2026-04-06", material=LEAVES, tons=1, batch=TESTED)
    assert status(site, "compost.class-a-materials", TESTED) is not MET


@pytest.mark.parametrize(
    ("name", "sent", "expected"),
    [
        pytest.param("Windrow 26-A", "2026-09-09", NOT_MET, id="from a batch that is not class A"),
        pytest.param(TESTED, "2026-08-13", NOT_MET, id="before the batch was finished"),
        pytest.param(None, "2026-09-09", NEEDS_INPUT, id="from no batch"),
    ],
)
def test_class_a_claim(name, sent, expected):
    site = example()
    site.enter(Outgoing, date=sent, use="sold", batch=name, tons=1, class_a=True)
    assert status(site, "compost.class-a-claim") is expected


def test_the_laboratory_page_points_out_a_failing_result():
    assert statuses(example(), "compost.sample-limits") == set()
    assert status(reported(selenium=10), "compost.sample-limits", "C26-1") is ADVICE


def test_a_bound_past_the_limit_says_why_it_decides_nothing():
    assert "Ask the laboratory for a figure" in finding(reported(selenium="<10"), LIMITS, TESTED).message


@pytest.mark.parametrize(("listed", "expected"), [(True, MET), (False, NEEDS_INPUT), (None, NEEDS_INPUT)])
def test_a_batch_with_no_mix_rests_on_the_whole_list_of_materials(listed, expected):
    site = example()
    site.enter(Batch, name=TESTED, mix=None)
    site.enter(Operation, all_listed=listed)
    assert status(site, "compost.class-a-materials", TESTED) is expected


@pytest.mark.parametrize(
    ("results", "expected"),
    [
        pytest.param({"coliform": 2_000_000, "salmonella": "<3"}, NOT_MET, id="coliform fails"),
        pytest.param({"salmonella": 9}, NOT_MET, id="salmonella fails"),
        pytest.param({"dewar": 40}, NEEDS_APPROVAL, id="one stability test fails"),
        pytest.param({"respirometry": 9, "dewar": 40, "solvita": 2}, NOT_MET, id="every stability test fails"),
    ],
)
def test_a_passing_test_does_not_cancel_a_failing_one(results, expected):
    site = example()
    for parameter, figure in results.items():
        site.enter(Result, sample="C26-1", parameter=parameter, result=figure)
    assert status(site, LIMITS, TESTED) is expected


def test_a_failing_sample_from_no_batch_may_be_this_ones():
    (site := example()).enter(Sample, name="Loose", date="2026-09-01")
    site.enter(Result, sample="Loose", parameter="lead", result=9000)
    assert missing(site, LIMITS, TESTED) == {"batch"}
    assert filed(site, "class-a-certificate", TESTED, LIMITS) is NEEDS_INPUT


@pytest.mark.parametrize(("answer", "rule"), [("aerobic", PROCESS), ("separated", "compost.class-a-materials")])
def test_a_no_on_the_standards_page_counts_against_class_a(answer, rule):
    (site := example()).enter(Practice, **{answer: False})
    assert status(site, rule, TESTED) is filed(site, "class-a-certificate", TESTED, rule) is NOT_MET


@pytest.mark.parametrize(("day", "expected"), [("2026-08-16", NEEDS_APPROVAL), ("2026-08-17", MET)])
def test_class_a_that_left_before_its_sample_needs_approval(day, expected):
    (site := example()).enter(Outgoing, date=day, use="sold", batch="Windrow 26-B", yards=1, class_a=True)
    assert result(site, "compost.class-a-claim") is expected
