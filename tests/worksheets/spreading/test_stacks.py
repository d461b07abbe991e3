"""NR 243.141: headland stacks."""

from tests.worksheets.spreading.support import case, cases, farm, on_bedrock, stacked
from tests.worksheets.support import MET, NEEDS_INPUT, NOT_MET, findings, result


@cases(
    ("entries", "expected"),
    [
        case("too wet for winter", {"solids": 15.9}, NOT_MET),
        case("just dry enough for winter", {"solids": 16}, MET),
        case("solids blank", {"solids": None}, NEEDS_INPUT),
        case("too wet outside winter", {"solids": 32, "wintry": False}, NOT_MET),
        case("just dry enough outside winter", {"solids": 32.1, "wintry": False}, MET),
        case("frost not answered", {"wintry": None}, NEEDS_INPUT),
        case("eight months to the day", {"removed": "2026-10-01"}, MET),
        case("a day too long", {"removed": "2026-10-02"}, NOT_MET),
        case("still standing after eight months", {"removed": None}, NOT_MET),
        case("spread before it was begun", {"removed": "2025-11-01"}, NOT_MET),
        case("approved a day late", {"approved": "2026-02-02"}, NOT_MET),
        case("never approved", {"approved": None}, NOT_MET),
    ],
)
def test_a_stacks_solids_stay_and_approval(entries, expected):
    assert result(stacked(farm(cafo=True), **entries), "spreading.stack") is expected


@cases(
    ("entry", "dry", "wet", "step"),
    [
        ("volume", 40000, 15000, 1),
        ("slope", 6, 3, 0.1),
        ("saturation", 3, 3, -0.1),
        ("bedrock", 3, 5, -0.1),
        ("well", 250, 250, -1),
        ("lake", 1000, 1000, -1),
        ("stream", 300, 500, -1),
        ("channel", 100, 300, -1),
        ("tile", 40, 40, -1),
    ],
)
def test_a_stacks_site(entry, dry, wet, step):
    made = farm(cafo=True)
    for solids, limit in [(32.1, dry), (32, wet)]:
        for value, expected in [(limit - step, MET), (limit, MET), (limit + step, NOT_MET), (None, NEEDS_INPUT)]:
            assert result(stacked(made, solids=solids, **{entry: value}), "spreading.stack-site") is expected


@cases(
    ("solids", "year", "expected"),
    [
        case("dry manure after one year", 40, 2025, NOT_MET),
        case("dry manure after two years", 40, 2024, MET),
        case("wet manure after two years", 25, 2024, NOT_MET),
        case("wet manure after three years", 25, 2023, MET),
    ],
)
def test_a_site_rests_between_stacks(solids, year, expected):
    made = stacked(stacked(farm(cafo=True), solids=solids), solids=solids, begun=f"{year}-02-01")
    assert result(made, "spreading.stack-site") is expected


@cases(("earlier", "expected"), [("2025-06-01", NOT_MET), ("2024-06-01", MET), (None, NEEDS_INPUT)])
def test_a_site_rests_by_the_calendar_too(earlier, expected):
    made = stacked(stacked(farm(cafo=True), solids=40, begun="2026-07-15"), solids=40, begun=earlier)
    assert findings(made, "spreading.stack-site")[0].status is expected


@cases("depth", ["saturation", "bedrock"])
@cases(("feet", "expected"), [(2, MET), (None, NEEDS_INPUT)])
def test_a_stack_is_not_taken_to_be_on_deep_soil(depth, feet, expected):
    assert result(stacked(farm(), **{depth: feet}), "spreading.stack-water-area") is expected


@cases(("entry", "feet"), [("lake", 1000), ("stream", 300), ("well", 250)])
def test_no_stack_in_a_water_quality_management_area(entry, feet):
    for value, expected in [(feet - 1, NOT_MET), (feet, NOT_MET), (feet + 1, MET), (None, NEEDS_INPUT)]:
        assert result(stacked(farm(), **{entry: value}), "spreading.stack-water-area") is expected


@cases("entries", [{"susceptible": True}, {"bedrock": 1.9}, {"saturation": 1.9}])
def test_no_stack_on_a_susceptible_site(entries):
    assert result(stacked(farm(), **entries), "spreading.stack-water-area") is NOT_MET


@cases(("feet", "expected"), [(4.9, NOT_MET), (5, NOT_MET), (5.1, MET), (None, NEEDS_INPUT)])
def test_no_winter_stack_on_thin_silurian_soil(feet, expected):
    assert result(stacked(on_bedrock(6), bedrock=feet), "spreading.stack-bedrock") is expected
