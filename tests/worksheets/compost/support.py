"""Compost sites to vary."""

from datetime import date, timedelta
from functools import cache

from core.programs.catalog import sheets_of
from core.storage.workbook import blank_content
from tests.worksheets.support import findings, unreachable
from tools.entry import Typist
from tools.example_compost import TODAY, compost
from worksheets.compost.records.logs import Batch, Reading
from worksheets.compost.records.materials import Feedstock
from worksheets.compost.records.operation import Operation
from worksheets.compost.records.piles import Stock

JUNE = date(2026, 6, 1)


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
        "2": ([("food", 60, "household")], {"household_site": True}),
        "3": ([("food", 50)], {}),
        "4": ([("manure", 30_000, "farm")], farm),
        "5": ([("manure", 4000, "farm"), ("food", 4000)], farm),
        "6": ([("yard", 15_000)], {}),
        "7": ([("food", 4000)], {}),
        "n": ([("food", 6000)], {}),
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
