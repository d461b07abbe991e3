"""TODO"""

from collections.abc import Iterator

from core.model.book import Book, has_happened
from core.programs.evidence import Objection, failures, upheld
from core.rules.approvals import approved
from core.rules.declaring import rule
from core.rules.verdicts import Status, Verdict, advise, complete, require, worst
from core.values.logic import (
    Fact,
    all_of,
    claimed,
    on_record,
)
from worksheets.shared.law import CafoLaw
from worksheets.spreading.calc.winter import report_due
from worksheets.spreading.records.records import Emergency
from worksheets.storage.rules.cafo import cafo_storage


def _short_storage(book: Book) -> Iterator[Objection]:
    return failures(book, cafo_storage.id)


def qualifies(book: Book, emergency: Emergency) -> Fact:
    """A written report that is not yet due is not held against it."""
    due, reported = report_due(book, emergency), emergency.reported
    in_time = (
        ~reported.after(due) & has_happened(book, reported, emergency.approved)
        if reported.value
        else ~book.as_of.after(due) | on_record(reported)
    )
    stored = upheld(book, emergency.storage_kept, _short_storage)
    in_order = ~claimed(emergency.ends.before(emergency.approved))
    return all_of(approved(book, emergency.approved), stored, emergency.unforeseen, in_time, in_order)


@rule(
    "spreading.emergency",
    "NR 243.14(7)(d)",
    "An emergency qualifies",
    each=lambda book: book.rows(Emergency),
    rests_on=CafoLaw.emergency_report,
)
def emergency(book: Book, row: Emergency) -> Verdict:
    verdict = worst(require(qualifies(book, row), "It excuses no spreading."), complete(row.name, row.ends))
    due = advise(~on_record(row.reported), f"Report it to DNR in writing by {report_due(book, row).text}.")
    return due if due and verdict.status is Status.MET else verdict
