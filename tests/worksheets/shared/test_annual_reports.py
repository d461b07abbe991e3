"""The years that can be reported, and the totals that stand in for a log."""

from datetime import date
from decimal import Decimal

import pytest

from core.model.book import Book
from worksheets.catalog import CATALOG
from worksheets.septage.records.loads import Load
from worksheets.shared.annual_reports import Totals, apart_from_totals, has_ended, is_total, total_id, year_subjects


@pytest.mark.parametrize(("today", "expected"), [(date(2026, 12, 31), False), (date(2027, 1, 1), True)], ids=str)
def test_2026_ends_with_its_last_day(today, expected):
    assert has_ended(Book(CATALOG, (), today), 2026) is expected


@pytest.mark.parametrize(
    ("years", "expected"),
    [
        pytest.param([2025, 2027, 2026], ["2026", "2025", "2027"], id="the latest year that has ended comes first"),
        pytest.param([], ["2027"], id="with no records it is this year"),
    ],
)
def test_the_years_offered(years, expected):
    assert list(year_subjects(Book(CATALOG, (), date(2027, 1, 8)), years)) == expected


def test_a_total_adds_its_groups_amounts_and_keeps_the_latest_date():
    totals = Totals()
    totals.add(("north",), {"disposed": date(2026, 6, 2)}, {"gallons": Decimal(1000)})
    totals.add(("south",), {"disposed": date(2026, 7, 1)}, {"gallons": Decimal(700)})
    totals.add(("north",), {"disposed": date(2026, 6, 1)}, {"gallons": Decimal("500.5")})
    assert totals.by_group == {
        ("north",): {"disposed": date(2026, 6, 2), "gallons": Decimal("1500.5")},
        ("south",): {"disposed": date(2026, 7, 1), "gallons": Decimal(700)},
    }


def test_a_users_row_is_never_taken_for_a_total_or_for_another_row():
    lookalike = Load(total_id("000"), {"gallons": Decimal(1000)})
    other = Load(f"entry-{lookalike.id}", {})
    kept = apart_from_totals(Book(CATALOG, [lookalike, other], date(2027, 1, 8)), lookalike)
    assert is_total(lookalike) and not is_total(kept)
    assert kept.id != other.id and kept.values == lookalike.values
