"""Compost sites to vary, and short ways to change them."""

from datetime import date, timedelta
from functools import cache

from core.gis.outlines import Outline
from core.model.edits import Edit
from core.programs.catalog import sheets_of
from core.storage.workbook import blank_content
from reports.documents.catalog import report_named
from reports.documents.compost.requirements import completeness_table
from reports.documents.embedded import embed, parse_embedded
from reports.documents.printout import Printout
from tests.worksheets.support import (
    finding,
    findings,
    unreachable,
)
from tools.entry import Typist
from tools.example_compost import FOOD, GRASS, TODAY, compost
from worksheets.catalog import CATALOG
from worksheets.compost.records.logs import Batch, Reading, Receipt
from worksheets.compost.records.materials import Feedstock
from worksheets.compost.records.operation import Operation
from worksheets.compost.records.piles import Stock
from worksheets.compost.terms import Tier
from worksheets.shared.map.records import Shape
from worksheets.shared.site.windrows import Pile

JUNE = date(2026, 6, 1)
PROCESS = "compost.class-a-process"
TESTED = "Windrow 26-B"
LATE_FOOD = {"date": "2026-06-01", "material": FOOD, "tons": 5, "bags": "none", "mixed": "2026-06-03", "cover": 8}
LATE_GRASS = {"date": "2026-06-01", "material": GRASS, "tons": 5, "bags": "none", "mixed": "2026-06-09", "odor": False}


@cache
def _content():
    return compost().content()


def example():
    """The complete, passing, nonexempt site as of 2027-01-08."""
    return Typist(_content(), TODAY)


def blank():
    return Typist(blank_content(["compost"]), TODAY)


def taking(*materials, **operation):
    """A new site with only its tier answered. A material is (type, cy) or (type, cy, origin), named for its type."""
    site = blank()
    usual = {"all_listed": True, "new_or_expanded": True, "on_farm": False, "permitted_farm": False}
    site.enter(Operation, **usual | operation)
    site.enter(Stock, finished=0)
    for kind, yards, *origin in materials:
        site.enter(
            Feedstock, name=kind or "unknown", type=kind, on_site=yards, origin=origin[0] if origin else "off-site"
        )
    return site


def in_tier(tier):
    farm = {"on_farm": True, "landspread": True}
    materials, operation = {
        Tier.HOUSEHOLD: ([("food", 60, "household")], {"household_site": True}),
        Tier.SMALL: ([("food", 50)], {}),
        Tier.FARM: ([("manure", 30_000, "farm")], farm),
        Tier.FARM_PLUS: ([("manure", 4000, "farm"), ("food", 4000)], farm),
        Tier.YARD: ([("yard", 15_000)], {}),
        Tier.SSCM: ([("food", 4000)], {}),
        Tier.NONEXEMPT: ([("food", 6000)], {}),
    }[tier]
    return taking(*materials, **operation)


def day(offset):
    return JUNE + timedelta(offset)


def batch(site, name, method="windrow", start=0, **entries):
    usual = {"class_a": True, "aerobic": True, "insulated": True, "finished": "2026-10-01"}
    return site.enter(Batch, name=name, method=method, started=day(start), **usual | entries)


def log(site, name, days, degrees=140, turned=(), time="7:30 AM"):
    """One reading on each of these days, counted from June 1."""
    for offset in days:
        site.enter(Reading, batch=name, date=day(offset), time=time, fahrenheit=degrees, turned=offset in turned)


def hot_windrow(site, name, start=0, **entries):
    """Just enough: 15 hot days and 5 turnings."""
    batch(site, name, start=start, **entries)
    log(site, name, range(start, start + 15), turned=range(start, start + 5))


def statuses(site, rule):
    return {each.status for each in findings(site, rule)}


def assert_usable(site):
    """Every page and finding can be shown, and each input that is asked for is offered."""
    assert all(str(each) for sheet in sheets_of(site.book) for each in sheet.findings(site.book))
    assert unreachable(site) == []


def piled(**entries):
    site = in_tier(Tier.NONEXEMPT)
    usual = {"stage": "active", "shape": "half-round", "count": 1, "length": 270, "width": 12, "height": 6, "aisle": 14}
    site.enter(Stock, skipped="staging;curing;finished")
    return site, site.enter(Pile, name="Row", **usual | entries)


def load(kind, **entries):
    site = taking((kind, 30_000))
    usual = {"date": day(0), "time": "8:00 AM", "material": kind or "unknown", "tons": 1, "bags": "none"}
    site.enter(Receipt, **usual | entries)
    return site


def draw(site, layer, x, y, across, up, **entries):
    corners = [(x, y), (x + across, y), (x + across, y + up), (x, y + up)]
    site.enter(Shape, layer=layer.value, outline=Outline.of("area", corners), **entries)


def erase(site, rows):
    site.book.apply(Edit(site.book, "").remove(*rows).changes())


def change(site, rows, field, value):
    edit = Edit(site.book, "")
    for row in rows:
        edit.set(row, field, field.valid(value))
    site.book.apply(edit.changes())


def keep(site, rule):
    (conflict,) = finding(site, rule).verdict.turning.conflicts
    edit = Edit(site.book, "")
    edit.set(conflict.settlement, type(conflict.settlement).reason, "Surveyed in May.")
    site.book.apply(edit.changes())


def checklist(site):
    table = completeness_table(report_named(site.book, "plan-of-operation").own_findings(site.book))
    return {
        table.columns[0].cell(row): getattr(state, "words", state)
        for row in table.rows
        for state in [table.columns[2].cell(row)]
    }


def filed(site, name, subject, rule):
    """The rule's status in the report, which must be the same when the report is rechecked."""
    printout = Printout(site.book, report_named(site.book, name, subject))
    issued = parse_embedded(CATALOG, embed(printout, 1), "it")
    both = (*printout.findings, *issued.report.findings_of(issued.book))
    (found,) = {each.status for each in both if each.rule.id == rule}
    return found
