"""Cases whose answers follow from the rules' words, and tables as a planner brings them."""

from decimal import Decimal

import pytest

from core.importing.delimited import text_grid
from core.importing.matching import match_grid
from core.importing.planning import plan_import
from core.programs.catalog import all_figures
from core.storage.workbook import blank_content
from tests.worksheets.spreading.support import LIQUID, SOLID, YEARS, crop, farm, ledge, plan, spread
from tests.worksheets.support import MET, NEEDS_APPROVAL, NEEDS_INPUT, NOT_MET, findings, outcome, result, unreachable
from tools.entry import Typist
from worksheets.catalog import CATALOG
from worksheets.shared.land.fields import CropField
from worksheets.shared.site.facility import Regime
from worksheets.shared.site.herd import HerdGroup, Unlisted
from worksheets.spreading.pages.applications import APPLICATIONS
from worksheets.spreading.records.farm import Plan
from worksheets.spreading.records.records import Application, Fertilizer

TABLES = {
    "fields": "Field,Acres,Slope (%),Soil texture,Silurian bedrock,Depth to bedrock (ft),Soil test P (ppm),"
    """Long-term no-till
01,38.5,2,Silt loam,no,,42,no
Ledge north,22,3,Loam,yes,2.5,61,no
Ledge south,9.4,4,Sandy loam,yes,1.5,35,yes
""",
    "sources": """Source,Form,Solids (%),Total N,Total P2O5,Total K2O,Analysis unit
Main pond,Liquid,6,24,8,21,lb/1000 gal
Calf pack,Solid,33,9,4,7,lb/ton
""",
    "applications": "Date,Field,Acres,Source,Amount,Unit,Method,Hours to incorporation,Depth (in),Pre-tillage,"
    """Established crop,Frozen ground,Snow depth (in)
5/4/2026,Ledge north,22,Main pond,"198,000",gal,Injected,,4,yes,no,no,0
1/12/2026,01,20,Main pond,"100,000",gal,Surface,,,no,no,yes,2
10/19/2026,Ledge south,9.4,Calf pack,94,ton,Incorporated,20,3,no,no,no,0
""",
}


@pytest.fixture
def imported():
    made = Typist(blank_content(["spreading"]))
    made.enter(Regime, permitted=True)
    for table, text in TABLES.items():
        planned = plan_import(made.book, match_grid(made.book, CATALOG.tables[table], text_grid(text, table)))
        assert (planned.refusals, planned.notes) == ([], [])
        made.book.apply(planned.edit.changes())
    return made


def cited(made, status, field):
    found = APPLICATIONS.findings(made.book)
    return {each.citation for each in found if each.status is status and each.subject_name.endswith(field)}


def test_injection_on_two_and_a_half_feet(imported):
    assert imported.book.rows(Application)[0].per_acre.value == 9000
    assert {"NR 151.075(10)(b)1.", "NR 151.075(10)(b)2."} <= cited(imported, MET, "Ledge north")
    assert cited(imported, NOT_MET, "Ledge north") == set()


def test_liquid_on_frost_and_snow(imported):
    assert cited(imported, NOT_MET, "01") == {"NR 243.14(7)(a)", "NR 243.14(7)(b)2."}


def test_less_than_two_feet_of_soil(imported):
    assert "NR 151.075(9)" in cited(imported, NOT_MET, "Ledge south")


def test_all_that_is_asked_for_can_be_entered(imported):
    assert unreachable(imported) == []
    assert unreachable(Typist(blank_content(["spreading"]))) == []


def test_rows_that_lack_the_same_columns_share_one_finding():
    made = farm()
    for day in (4, 5, 6):
        spread(made, date=f"2026-05-0{day}", ran_off=None)
    (found,) = findings(made, "spreading.runoff")
    assert (found.status, found.subject_name, found.alike) == (NEEDS_INPUT, "May 4, 2026 · North", 2)


def test_a_row_with_no_source_keeps_every_other_row_from_reading_as_a_pass():
    made = spread(spread(farm()), date="2026-04-01", source=None)
    assert result(made, "spreading.entry-placed") is NEEDS_INPUT
    assert result(made, "spreading.nitrogen") is NEEDS_INPUT
    assert findings(made, "spreading.runoff") == []


@pytest.mark.parametrize(
    ("day", "barred"), [("2026-01-31", False), ("2026-02-01", True), ("2026-03-31", True), ("2026-04-01", False)]
)
def test_solid_manure_on_frozen_ground(day, barred):
    made = spread(farm(cafo=True, winter_uses="solid", winter_index=1), SOLID, method="surface", frozen=True, date=day)
    assert (result(made, "spreading.winter-solid-period") is NOT_MET) is barred
    assert (result(made, "spreading.winter-solid-rate") is MET) is not barred


@pytest.mark.parametrize(("snow", "status"), [(4, MET), ("4.5", NOT_MET)])
def test_solid_manure_incorporated_through_snow(snow, status):
    assert result(spread(farm(cafo=True), SOLID, date="2026-01-10", snow=snow), "spreading.winter-solid") is status


def test_surface_liquid_in_march_on_bare_ground():
    found = outcome(spread(farm(cafo=True), method="surface", date="2026-03-15"), "spreading.winter-liquid-period")
    assert (found.status, found.citation) == (NOT_MET, "NR 243.14(7)(c)")


@pytest.mark.parametrize(("rate", "status"), [(6750, MET), (6751, NOT_MET)])
def test_surface_liquid_on_an_established_crop(rate, status):
    found = outcome(spread(ledge(4), method="surface", established=True, rate=rate), "spreading.bedrock-surface-rate")
    assert (found.status, found.citation) == (status, "NR 151.075(11)(c)")


def high_in_phosphorus(ppm, index):
    made = farm(cafo=True, soil_p=ppm)
    for year in YEARS:
        crop(made, year, p_index=index)
    return made


@pytest.mark.parametrize(("rate", "status"), [(36_000, MET), (36_001, NOT_MET)])
def test_half_of_removal_at_an_index_of_six(rate, status):
    # Four crops remove 288 lb, and 36,000 gal bring 144.
    assert result(spread(high_in_phosphorus(150, 6), rate=rate), "spreading.cafo-phosphorus") is status


@pytest.mark.parametrize(("enter", "status"), [(plan, NEEDS_APPROVAL), (spread, NOT_MET)])
def test_two_hundred_ppm_with_no_approval(enter, status):
    made = enter(high_in_phosphorus(200, 4), LIQUID, rate=28_800)
    assert result(made, "spreading.cafo-phosphorus") is status
    made.enter(CropField, name="North", high_p_approval="2026-01-01")
    assert result(made, "spreading.cafo-phosphorus") is MET


def test_seven_hundred_cows_are_a_large_cafo():
    made = farm()
    made.enter(HerdGroup, animal_type="dairy-cows", head=700)
    figures = all_figures(made.book)
    assert (figures["cafo_combined_units"].value, figures["cafo_individual_units"].value) == (980, Decimal(1001))
    found = outcome(made, "spreading.cafo-size")
    assert (found.status, bool(found.unverified)) == (NOT_MET, True)


@pytest.mark.parametrize(
    ("field", "status"),
    [({"conduit": 51}, MET), ({"conduit": 50}, NOT_MET), ({"soil_loss": 4}, NOT_MET), ({"clear": None}, NEEDS_INPUT)],
)
def test_fertilizer_keeps_off_conduits_and_eroding_fields(field, status):
    made = farm(**field)
    made.enter(Fertilizer, date="2026-05-04", field="North", nitrogen=10, phosphate=0, frozen=False, snow=0)
    assert result(made, "spreading.fertilizer-site") is status


def test_injection_at_no_depth_is_surface_spreading():
    made = spread(farm(cafo=True), date="2026-01-10", frozen=True, depth=0)
    assert result(made, "spreading.winter-liquid-frozen") is NOT_MET


def test_horses_and_veal_calves_count_under_the_permit_rule():
    made = farm()
    made.enter(Plan, livestock=True)
    made.enter(Unlisted, veal=600, horses=350)
    figures = all_figures(made.book)
    assert (figures["cafo_combined_units"].value, figures["cafo_individual_units"].value) == (1000, 700)
