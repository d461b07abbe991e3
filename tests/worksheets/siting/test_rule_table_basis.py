import pytest

from core.rules.law import rule_tables
from tools.entry import Typist

# Everything that is not listed was read in the rule itself. A row is named only where it differs from its table.
# fmt: off
UNVERIFIED = {
    "approval": "storage_alteration clocks animal_unit_factors",
    "application": "form_items area_map site_map plan_topics training_frequency grandfathering storage_setback_scope "
                   "water_setbacks private_well map_reach",
    "odor": "exempt_new method commitment reference_points table_a wind density separation generation practices "
            "separated_solids",
    "waste": "worksheet_lines sampling_deadline checklist",
    "storage": "susceptible_site",
    "runoff": "permit_exemption sub_liners feed_specifications",
}
RESTATED = {"application": "large_facility setback_ceilings storage_setback companion_gap municipal_well"}
ROWS = {
    "approval.clocks": {
        "rule": "completeness decision state-copy appeal record board start retention", "restated": "neighbors",
    },
    "approval.animal_unit_factors": {"restated": "dairy-cows small-heifers beef-cattle market-pigs"},
    "storage.susceptible_site": {"rule": "upslope downslope channel soil-depth"},
}
# fmt: on
TABLES = {
    id.removeprefix("atcp51-"): table.shipped
    for id, table in rule_tables(Typist().book).items()
    if id.startswith("atcp51-")
}


@pytest.mark.parametrize("id", TABLES)
def test_no_basis_is_better_than_its_source(id):
    file, name = id.split(".")
    listed = (("unverified", UNVERIFIED), ("restated", RESTATED))
    expected = next((basis for basis, names in listed if name in names.get(file, "").split()), "rule")
    rows = {row: basis for basis, names in ROWS.get(id, {}).items() for row in names.split()}
    assert TABLES[id].basis == expected
    assert {key: row.basis for key, row in TABLES[id].rows.items() if row.basis} == rows
