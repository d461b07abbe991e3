"""Fields, sources and a log, imported as a planner brings them, and the findings on them."""

import pytest

from core.importing.delimited import text_grid
from core.importing.matching import match_grid
from core.importing.planning import plan_import
from core.storage.workbook import blank_content
from tests.worksheets.support import MET, NOT_MET, unreachable
from tools.entry import Typist
from worksheets.catalog import CATALOG
from worksheets.shared.site.facility import Regime
from worksheets.spreading.pages.applications import APPLICATIONS
from worksheets.spreading.records.applications import Application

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
