"""Choosing the days that the operating records cover."""

import pytest

from ui.pages.reports import ReportsPage


@pytest.fixture
def page(user, monkeypatch):
    monkeypatch.setattr(ReportsPage, "_show_version", lambda self: None)
    user.window.open_example("compost")
    user.activate()
    user.window.open.go_to("batches")
    user.press("Ctrl+P")
    return user.page


def ask_for(user, first, last):
    for line, text in ((user.page.dates.first, first), (user.page.dates.last, last)):
        line.setFocus()
        line.selectAll()
        user.type(text)
    user.press("Return")


def test_print_offers_the_records_for_any_dates(user, page):
    assert (page.report.name, page.report.subject) == ("compost-records", "2027")
    ask_for(user, "3/1/2026", "6/30/2026")
    page.refresh({})
    assert page.report.subject == "2026-03-01..2026-06-30"
    assert page.choice.currentText().endswith("2026-03-01 to 2026-06-30")


def test_dates_that_run_backwards_stay_with_the_reason(user, page):
    ask_for(user, "6/30/2026", "3/1/2026")
    assert "before it begins" in page.dates.problem.text()
    assert (page.dates.last.text(), page.report.subject) == ("3/1/2026", "2027")
