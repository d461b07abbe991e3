"""The dates between which a site may be used: the end of its notice period, and the expiry of its soil test."""

from collections.abc import Iterator

from core.model.book import Book, derived, has_happened
from core.programs.catalog import Deadline
from core.values.days import Day
from core.values.logic import Fact
from worksheets.septage.law import SeptageLaw
from worksheets.septage.records.sites import Approval, Request, SeptageField, Use, all_sites


@derived
def first_day_of_use(book: Book, site: SeptageField) -> Day:
    """The notice runs from the first request, and a request is not whole until the landowner has signed."""
    approval, accepted = book.slot(Approval, site), book.slot(Request, site).accepted
    sent = accepted if accepted.after(approval.sent).is_true else approval.sent
    if approval.first_sent.before(sent).is_true:
        sent = approval.first_sent
    return sent.plus(SeptageLaw.of(book).notice, "First day of use")


def soil_test_expires(book: Book, site: SeptageField) -> Day:
    return site.tested.plus(SeptageLaw.of(book).soil_test_age, "Soil test expires")


def has_current_soil_test(book: Book, site: SeptageField, day: Day) -> Fact:
    """Whether the latest soil test has been made, and has not expired by this day."""
    return has_happened(book, site.tested) & ~day.after(soil_test_expires(book, site))


def site_deadlines(book: Book) -> Iterator[Deadline]:
    for site in all_sites(book):
        if site.use.is_(Use.HIGH).is_true and not site.tested.is_blank:
            due = soil_test_expires(book, site)
            yield Deadline(f"Soil test runs out: {book.name(site)}", "NR 113.11(3)(a)4.", "Operator", due)
