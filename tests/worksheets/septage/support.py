"""A business with one approved site on which every rule is met, to vary one thing at a time."""

from datetime import date

from core.layout.blocks import Table, flattened
from core.storage.workbook import blank_content
from tools.entry import Typist
from worksheets.septage.pages.annual import ANNUAL
from worksheets.septage.records.business import Vehicle
from worksheets.septage.records.loads import Load
from worksheets.septage.records.sites import Approval, SeptageField

SITE = "East"
GROUND = {
    "acres": 6,
    "use": "high",
    "crop": "Corn",
    "need": 200,
    "other_n": 0,
    "slope": 2,
    "texture": "silt-loam",
    "methods": "surface; incorporated; injected",
    "bedrock": 10,
    "water_table": 60,
    "tested": "2025-01-01",
    "permeability": 2,
    "surface_permeability": 1,
    "farmland": True,
    "dry": True,
    "unburdened": True,
    "clear": 2000,
}
STOP = {"serviced_at": "8:00", "disposed_at": "9:00", "vehicle": "Truck 1", "location": "100 Example Road"}
STOP |= {"customer": "Example Household", "description": "House", "waste": "holding-tank"}
INJECTED = {"site": SITE, "acres": 1, "strip": "A", "method": "injected", "wintry": False, "fit": True, "ponded": False}
INJECTED |= {"pathogens": "restrictions", "vectors": "injected"}


def business(**site):
    """As of 2027-01-10."""
    made = Typist(blank_content(["septage"]), date(2027, 1, 10))
    made.enter(Vehicle, name="Truck 1", operator="Example Driver")
    made.enter(SeptageField, name=SITE, **GROUND | site)
    made.enter(Approval, site=SITE, sent="2025-01-01", approved="2025-01-20", number="1", county_program=False)
    made.enter(Approval, site=SITE, rate_approved="2025-01-20" if site.get("weekly") else None)
    return made


def pour(made, gallons=3000, day="2026-06-01", **entries):
    """On one acre unless told otherwise, so that the gallons are the rate."""
    made.enter(Load, **STOP | INJECTED | {"gallons": gallons, "serviced": day, "disposed": day} | entries)
    return made


def nitrogen_rows(made):
    """Each crop year's gallons and pounds of nitrogen an acre."""
    tables = (each for each in flattened(ANNUAL.blocks(made.book)) if isinstance(each, Table))
    (table,) = (each for each in tables if len(each.columns) == 8)
    return [tuple(column.cell(row).value for column in table.columns[4:6]) for row in table.rows]
