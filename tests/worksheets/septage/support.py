"""A business with one approved site on which every rule is met, to vary one thing at a time."""

from datetime import date

from core.layout.blocks import Table, flattened
from core.model.book import Book, Extent
from core.storage.workbook import blank_content
from reports.documents.catalog import report_named
from reports.documents.printout import Printout
from tools.entry import Typist
from worksheets.catalog import CATALOG
from worksheets.septage.pages.annual import ANNUAL
from worksheets.septage.records.business import Outlet, Vehicle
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
NORTH, PLANT = "Site 2 north", "Example Treatment Plant"
METHODS = ("surface", "incorporated", "injected")
READINGS = {"first_ph": 12, "second_ph": 12, "first_temperature": 25, "second_temperature": 25, "minutes": 30}
LIMED = {"pathogens": "lime", "vectors": "lime", **READINGS}
LIMED_ON_THE_SURFACE = {"method": "surface", **LIMED}
GREASE = {"waste": "grease", "grease": 100}
FROZEN = {"wintry": True, "method": "surface"}
WINTER = {"day": "2026-01-15", **FROZEN}
NEXT = {"disposed": "2026-06-03", "waste": "holding-tank", "gallons": 3000, "method": "injected", "wintry": False}


def business(**site):
    """One vehicle and one approved site, as of 2027-01-10."""
    hauler = Typist(blank_content(["septage"]), date(2027, 1, 10))
    hauler.enter(Vehicle, name="Truck 1", operator="Example Driver")
    hauler.enter(SeptageField, name=SITE, **GROUND | site)
    hauler.enter(Approval, site=SITE, sent="2025-01-01", approved="2025-01-20", number="1", county_program=False)
    hauler.enter(Approval, site=SITE, rate_approved="2025-01-20" if site.get("weekly") else None)
    return hauler


def log_load(hauler, gallons=3000, day="2026-06-01", **entries):
    """Log a load that is injected on one acre unless told otherwise, so that the gallons are the rate."""
    hauler.enter(Load, **STOP | INJECTED | {"gallons": gallons, "serviced": day, "disposed": day} | entries)
    return hauler


def hauled(hauler, gallons, **entries):
    """Log a load that went to a treatment plant."""
    hauler.enter(Outlet, name=PLANT, kind="treatment-plant", permit="WI-0000001")
    return log_load(hauler, gallons, site=None, outlet=PLANT, **entries)


def approved(hauler, **entries):
    hauler.enter(Approval, site=SITE, **entries)
    return hauler


def nitrogen_rows(hauler):
    """Each crop year's gallons and pounds of nitrogen an acre."""
    tables = (each for each in flattened(ANNUAL.blocks(hauler.book)) if isinstance(each, Table))
    (table,) = (each for each in tables if len(each.columns) == 8)
    return [tuple(column.cell(row).value for column in table.columns[4:6]) for row in table.rows]


def filed(hauler, name, subject, rule):
    """The rule's statuses in a report, which its embedded records must give again, word for word."""
    printout = Printout(hauler.book, report := report_named(hauler.book, name, subject))
    assert len({(row.table, row.id) for row in printout.records}) == len(printout.records)
    again = report.findings_of(Book(CATALOG, printout.records, date(2030, 1, 1), extent=Extent.FILING))
    assert list(map(str, again)) == list(map(str, printout.findings))
    return {each.status for each in again if each.rule.id == rule}
