"""TODO NR 243.14(6) to (8): a permitted CAFO's winter restrictions."""

from core.model.book import Book
from core.values.days import Day
from worksheets.shared.law import CafoLaw
from worksheets.spreading.records.records import Emergency


def report_due(book: Book, emergency: Emergency) -> Day:
    return emergency.approved.plus(CafoLaw.of(book).emergency_report, "Written report due")
