"""TODO Sites, and NR 113.11(1)'s request for each."""

from collections.abc import Iterator

from core.model.book import Book
from core.programs.catalog import Deadline
from worksheets.septage.calc.pours import all_sites
from worksheets.septage.calc.practice import soil_test_expires
from worksheets.septage.records.sites import Use


def site_deadlines(book: Book) -> Iterator[Deadline]:
    for site in all_sites(book):
        if site.use.value is Use.HIGH and site.tested.value:
            due = soil_test_expires(book, site)
            yield Deadline(f"Soil test runs out: {book.name(site)}", "NR 113.11(3)(a)4.", "Operator", due)
