"""NR 243.14(7)(d): the emergencies in which a permitted CAFO may spread liquid manure in winter."""

from collections.abc import Iterator

from core.model.book import Book, has_happened
from core.programs.evidence import Objection, failures, upheld
from core.rules.approvals import approved
from core.rules.declaring import rule
from core.rules.verdicts import Status, Verdict, advise, complete, require, worst
from core.values.logic import Fact, all_of, claimed, on_record
from worksheets.shared.law import CafoLaw
from worksheets.spreading.calc.winter import report_due
from worksheets.spreading.records.winter import Emergency
from worksheets.storage.rules.cafo import cafo_storage


def _short_storage(book: Book) -> Iterator[Objection]:
    return failures(book, cafo_storage)


def _reported_in_time(book: Book, emergency: Emergency) -> Fact:
    """A written report that is not yet due is not held against the emergency."""
    due, reported = report_due(book, emergency), emergency.reported
    if reported.is_blank:
        return ~book.as_of.after(due) | on_record(reported)
    return ~reported.after(due) & has_happened(book, reported, emergency.approved)


def qualifies(book: Book, emergency: Emergency) -> Fact:
    """Whether the emergency excuses the winter spreading of liquid manure."""
    return all_of(
        approved(book, emergency.approved),
        upheld(book, emergency.storage_kept, _short_storage),
        emergency.unforeseen,
        _reported_in_time(book, emergency),
        ~claimed(emergency.ends.before(emergency.approved)),
    )


@rule(
    "spreading.emergency",
    "NR 243.14(7)(d)",
    "An emergency qualifies",
    each=lambda book: book.rows(Emergency),
    rests_on=CafoLaw.emergency_report,
)
def emergency(book: Book, row: Emergency) -> Verdict:
    """An emergency excuses winter spreading only if DNR approved it first, the required storage was kept, and its cause
    was beyond the farm's control. It must be reported in writing within {CafoLaw.emergency_report}.
    """
    verdict = worst(require(qualifies(book, row), "It excuses no spreading."), complete(row.name, row.ends))
    due = advise(~on_record(row.reported), f"Report it to DNR in writing by {report_due(book, row).text}.")
    return due if due and verdict.status is Status.MET else verdict
