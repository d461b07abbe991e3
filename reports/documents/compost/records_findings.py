"""The open findings that bear on one period's operating records. They are found in the whole workbook."""

from collections.abc import Iterator

from core.model.book import Book
from core.model.records import Record
from core.rules.findings import Finding
from core.values.spans import Span
from worksheets.compost.calc.batches import is_running
from worksheets.compost.pages.batches import BATCHES, TEMPERATURES
from worksheets.compost.pages.class_a import CLASS_A
from worksheets.compost.pages.laboratory import LABORATORY
from worksheets.compost.pages.monitoring import MONITORING
from worksheets.compost.pages.receipts import RECEIPTS
from worksheets.compost.records.laboratory import Sample
from worksheets.compost.records.logs import Batch
from worksheets.compost.rules.class_a import process
from worksheets.compost.rules.monitoring import schedule_verdicts
from worksheets.compost.rules.period_records import LOGS, batches_in, rows_in


def _is_about(finding: Finding, rows: set[Record]) -> bool:
    """A finding on the whole site is left out only where all the logged rows behind it are from other periods."""
    if finding.subject is not None:
        return finding.subject in rows
    logged = {place.record for place in finding.places if isinstance(place.record, (*LOGS, Batch))}
    stored = {row for row in logged if finding.book.get(type(row), row.id)}
    return not stored or not stored.isdisjoint(rows)


def _on_class_a_compost(book: Book, span: Span) -> Iterator[Finding]:
    """Those on what was finished or sampled in the period. A batch's process is judged with its readings."""
    samples = rows_in(book, Sample, span)
    ended = (
        each for each in batches_in(book, span) if not is_running(book, each) and span.may_hold(each.finished.value)
    )
    tested: set[Record] = {*ended, *(row for sample in samples for row in book.with_linked(sample))}
    return (each for each in CLASS_A.findings(book) if each.subject in tested and each.rule is not process)


def open_in_period(book: Book, subject: str) -> list[Finding]:
    span = Span.parse(subject)
    rows = {*batches_in(book, span), *(row for kind in LOGS for row in rows_in(book, kind, span))}
    schedules = schedule_verdicts(book, span)
    found = [] if MONITORING.is_waived(book) else [Finding(book, rule, None, it) for rule, it in schedules.items()]
    for sheet in (LABORATORY, MONITORING, BATCHES, TEMPERATURES, RECEIPTS):
        unsettled = (each for each in sheet.findings(book) if each.status.is_open and each.rule not in schedules)
        found += [each for each in unsettled if _is_about(each, rows)]
    return [each for each in (*found, *_on_class_a_compost(book, span)) if each.status.is_open]
