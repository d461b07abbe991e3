"""TODO The farm's nutrient management plan, and which rules bind the farm."""

from core.model.book import Book, derived
from core.model.conflicts import reconciled
from core.values.logic import YES, Fact
from worksheets.shared.site.cafo_units import head_kept, is_large_cafo
from worksheets.shared.site.facility import Regime, is_permitted
from worksheets.spreading.calc.siting_application import siting_application
from worksheets.spreading.records.farm import Plan


@derived
def holds_permit(book: Book) -> Fact:
    """Spreading turns so much on the permit that its absence is asked for, and not assumed."""
    permitted = is_permitted(book)
    return permitted if permitted.value else book.form(Regime).permitted


@derived
def is_cafo(book: Book) -> Fact:
    """Whether NR 243 binds the farm. A “no” is weighed against a herd that is large enough to need the permit."""
    permitted = holds_permit(book)
    if permitted.value is False and (large := is_large_cafo(book, head_kept)).value:
        return reconciled(book, permitted, large, "the size of today's herd")
    return permitted


@derived
def holds_siting(book: Book) -> bool:
    return siting_application(book).is_held()


def is_sited(book: Book) -> Fact:
    applying = YES if holds_siting(book) else None
    return reconciled(book, book.form(Plan).sited, applying, "the siting application in this workbook")
