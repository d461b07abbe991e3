"""A field's applications are checked together. That must give what checking each alone gives."""

import random
from datetime import date, timedelta

import pytest

from core.book import Change
from core.edits import Edit
from core.law import Table
from core.logic import YES, Fact
from core.logs import Log
from core.traced import Source as RuleSource
from core.verdicts import Status, require
from reports.catalog import REPORTS
from reports.printout import Printout
from tests.worksheets.spreading.support import FIELD, GROUND, LIQUID, SOLID, YEARS, crop, farm, plan, spread
from ui.cli.checking import finding_as_json
from worksheets.land.fields import CropField
from worksheets.land.soil_tests import SoilSample
from worksheets.spreading.farm import Plan
from worksheets.spreading.history import History
from worksheets.spreading.manure import Analysis, Source
from worksheets.spreading.pages.applications import standing
from worksheets.spreading.records import Application, Fertilizer
from worksheets.spreading.rules.log import APPLICATIONS

FIELDS = [
    *({"silurian": True, "bedrock": feet} for feet in (1, 2, 3, 5, 20)),
    *({"soil_p": ppm} for ppm in (50, 100, 101, 200)),
    *({name: None} for name in GROUND),
    {"stream": 200, "water_option": "buffer", "features": "buffered"},
    {"leaching": "p"},
    {"leaching": "w"},
    {"features": "tiled"},
    {"tenure": "rented", "agreed_from": "2025-05-01", "agreed_to": "2026-05-04"},
    {"tested": "2022-05-04"},
    {"silurian": True, "bedrock": 4, "erosion_exemption": "2025-06-01"},
]
ROWS = [
    *({name: None} for name in ("date", "acres", "rate", "unit", "method", "depth", "frozen", "soil", "established")),
    *({"acres": acres, "strip": strip} for acres in (10, 41) for strip in (None, "East", "West")),
    *({"method": "incorporated", "hours": hours} for hours in (0, 24, 73)),
    *({"method": "surface", "cover": cover} for cover in (None, 30, 80)),
    *({"frozen": True, "snow": inches} for inches in (0, 1, 5)),
    *({"rate": None, "amount": amount} for amount in (400, 90_000)),
    {"rate": None, "loads": 20, "spreader": 5000},
    {"amount": 77},
    {"year": 2026},
    {"ran_off": True},
    {"rain": 2},
    {"soil": "saturated"},
    {"pre_tillage": False},
    {"soil_temperature": 45},
]


def random_farm(seed):
    chance = random.Random(seed)
    ground = {name: value for each in chance.sample(FIELDS, chance.randrange(4)) for name, value in each.items()}
    made = farm(cafo=chance.random() < 0.7, sited=chance.random() < 0.7, **ground)
    made.enter(Plan, strategy=chance.choice(["p-index", "soil-test"]))
    crop(made, chance.choice(YEARS), **chance.choice([{"harvested": "2025-08-10"}, {"crop": None}, {"need": 60}]))
    if chance.random() < 0.3:
        made.enter(
            Analysis, source="Pond", sampled="2025-07-01", solids=13, nitrogen=30, phosphate=9, basis="lb/1000 gal"
        )
        made.enter(SoilSample, field=FIELD, date="2025-10-01", soil_p=120, organic_matter=3)
    if chance.random() < 0.2:
        for name in ("Pond", "Pack"):
            made.enter(Source, name=name, **{chance.choice(["nitrogen", "solids", "animal", "density"]): None})
    if chance.random() < 0.3:
        made.enter(Fertilizer, field=FIELD, date="2026-05-01", nitrogen=90, phosphate=20, frozen=False, snow=0)
        plan(made)
    oddness, weight, days = chance.choice([0, 0.1, 0.5]), chance.choice([1, 2, 6]), chance.choice([30, 400, 1100])
    for _ in range(chance.randrange(6, 16)):
        manure = SOLID if chance.random() < 0.2 else LIQUID
        entries = {"date": str(date(2026, 12, 3) - timedelta(chance.randrange(days)))}
        entries["rate"] = manure["rate"] * chance.randrange(1, 4) * weight // 2
        spread(made, manure, **entries | (chance.choice(ROWS) if chance.random() < oddness else {}))
    if chance.random() < 0.1:
        row = chance.choice(made.book.rows(Application)).fixed()
        made.book.apply(
            [Change(row, row.with_value(chance.choice([Application.rate, Application.cover]), None, "lots"))]
        )
    return made.book


def results(book):
    book = book.copy()
    findings = [finding_as_json(each) for each in APPLICATIONS.findings(book)]
    return findings, [standing(book, row) for row in book.rows(Application)]


@pytest.mark.parametrize("seed", range(120))
def test_together_and_alone_agree(seed, monkeypatch):
    together = results(book := random_farm(seed))
    monkeypatch.setattr(History, "is_plain", staticmethod(lambda row: False))
    assert results(book) == together


@pytest.mark.parametrize("seed", range(40))
def test_a_years_log_embeds_all_that_its_findings_rest_on(seed):
    book = random_farm(seed)
    book.apply(Edit(book, "").enter(book.form(Plan), Plan.period, ["Calendar year", "Crop year"][seed % 2]).changes())
    printout = Printout(book, report := REPORTS["spreading-log"].about("2026"))
    printed, rechecked = printout.findings, report.findings_of(book.copy(records=printout.records))
    assert [(each.key, each.status) for each in rechecked] == [(each.key, each.status) for each in printed]


def test_a_years_log_embeds_the_rates_of_the_year_before():
    made = farm()
    for day in ("2025-05-01", "2025-05-02", "2026-05-01", "2026-05-02"):
        spread(made, date=day)
    records = Printout(made.book, REPORTS["spreading-log"].about("2026")).records
    assert [row.rate.value for row in records if isinstance(row, Application)] == [3000] * 4


@pytest.mark.parametrize(("last", "status"), [(5000, Status.MET), (5001, Status.NOT_MET)])
def test_only_the_application_that_passes_the_need_fails(last, status):
    # Injected, half of 10 lb in 1,000 gal counts: 33,000 gal bring the 165 lb.
    made = farm()
    for day, rate in enumerate([4000] * 7 + [last], 1):
        spread(made, date=f"2024-05-{day:02}", rate=rate)
    statuses = [standing(made.book, row).status for row in made.book.rows(Application)]
    assert statuses == [Status.MET] * 7 + [status]


def test_an_application_with_no_field_leaves_no_rule_met():
    made = spread(spread(farm()), field=None)
    assert made.book.rows(CropField)
    assert {each.rule.id for each in APPLICATIONS.findings(made.book) if each.status is Status.MET} == set()


@pytest.mark.parametrize(("fields", "findings", "in_the_last"), [(25, 25, 1), (26, 26, 1), (60, 26, 35)])
def test_a_gap_in_many_fields_is_not_listed_for_each(fields, findings, in_the_last):
    made = farm()
    for number in range(fields):
        made.enter(CropField, name=f"Field {number}", **GROUND | {"tenure": None})
        spread(made, field=f"Field {number}")
    found = [each for each in APPLICATIONS.findings(made.book) if each.rule.id == "spreading.agreement"]
    assert ({each.status for each in found}, len(found)) == ({Status.NEEDS_INPUT}, findings)
    assert (found[-1].alike + 1, sum(each.alike + 1 for each in found)) == (in_the_last, fields)


def findings_of(made, rule):
    return [each for each in APPLICATIONS.findings(made.book) if each.rule.id == rule]


def test_no_count_says_that_all_comply_with_a_rule_that_one_breaks():
    made = farm(silurian=True, bedrock=10)
    made.enter(CropField, name="By the well", **GROUND | {"silurian": True, "bedrock": 10, "private_well": 50})
    for day in range(1, 7):
        spread(made, date=f"2026-05-{day:02}")
    spread(made, field="By the well")
    assert [each.status for each in findings_of(made, "spreading.bedrock-setbacks")] == [Status.NOT_MET]


def six_rows(doubtful):
    """A log with no rule yet, in which only this row's rate is over 1,000, and a fact from an unchecked table."""
    made, log = farm(), Log(lambda book: [None], lambda book, _: [(row, row) for row in book.rows(Application)])
    for day in range(6):
        spread(made, date=f"2026-05-{day + 1:02}", rate=1000 + (day == doubtful))
    return made, log, Fact(True, origin=RuleSource("example", "Example", "", unverified=True))


@pytest.mark.parametrize("doubtful", [0, 5])
def test_a_count_names_an_unchecked_table_that_made_the_rule_apply_to_any_row(doubtful):
    made, log, recalled = six_rows(doubtful)
    log.rule(rules := [], "example", "", "", lambda row: recalled if row.rate.value > 1000 else YES)(
        lambda book, row: require(YES)
    )
    assert [(each.status_words, each.unverified) for each in rules[0].gather(made.book)] == [("Met", [recalled.origin])]


def test_a_total_of_many_rows_is_provisional_if_a_table_behind_their_amounts_is(monkeypatch):
    source = Table.source
    monkeypatch.setattr(
        Table, "source", lambda self, *cell: source(self, *cell)._replace(unverified="availability" in self.shipped.id)
    )
    made = farm()
    for day in range(1, 7):
        spread(made, date=f"2026-05-{day:02}", rate=1000 + day)
    assert [each.status_words for each in findings_of(made, "spreading.nitrogen")] == ["Met (unverified table)"]


@pytest.mark.parametrize("doubtful", [0, 5])
def test_a_count_is_provisional_if_any_of_its_rows_is(doubtful):
    made, log, recalled = six_rows(doubtful)
    log.rule(rules := [], "example", "", "")(lambda book, row: require(recalled if row.rate.value > 1000 else YES))
    assert [each.status_words for each in rules[0].gather(made.book)] == ["Met (unverified table)"]
    words = [log.standing(made.book, None, row) for row in made.book.rows(Application)]
    assert words == ["Met (unverified)" if day == doubtful else "Met" for day in range(6)]
