"""The open findings that bear on one period's operating records. They are found in the whole workbook."""

from collections.abc import Iterable, Iterator

from core.model.book import Book
from core.model.records import Record
from core.rules.checking import rule_findings
from core.rules.findings import Finding
from core.rules.logs import LogRule
from core.rules.verdicts import Status, Verdict, complete
from core.values.spans import Span
from worksheets.compost.calc.expansion import first_waste
from worksheets.compost.pages.batches import BATCHES, TEMPERATURES
from worksheets.compost.pages.class_a import CLASS_A
from worksheets.compost.pages.laboratory import LABORATORY
from worksheets.compost.pages.monitoring import MONITORING
from worksheets.compost.pages.receipts import RECEIPTS
from worksheets.compost.records.approvals import Approval
from worksheets.compost.records.laboratory import Sample
from worksheets.compost.records.logs import Batch
from worksheets.compost.rules.approvals import licensed, plan_approval
from worksheets.compost.rules.batch_records import last_day
from worksheets.compost.rules.class_a import process
from worksheets.compost.rules.monitoring import condition_of_approval, schedule_verdicts
from worksheets.compost.rules.period_records import LOGS, batches_in, rows_in
from worksheets.compost.rules.tier import first_excess, site_volume


def _naming_only(finding: Finding, rows: set[Record]) -> list[Finding]:
    """The finding, without the names of other periods' rows. One on the whole site that asks only for those is gone."""
    book = finding.book

    def is_elsewhere(row: Record) -> bool:
        return isinstance(row, (*LOGS, Batch)) and row not in rows and book.get(type(row), row.id) is not None

    if not any(is_elsewhere(place.record) for place in finding.missing):
        return [finding]
    asked = [each.field.of(each.record) for each in finding.missing if each.field and not is_elsewhere(each.record)]
    words = f"{finding.cause} Some entries from outside this period are missing.".strip()
    verdict = complete(*asked).saying(words) if asked else Verdict(Status.NEEDS_INPUT, message=words)
    return [Finding(book, finding.rule, finding.subject, verdict)] if asked or finding.subject else []


def _on_loads(book: Book, rule: LogRule, span: Span) -> Iterable[Finding]:
    """The page has one finding for all loads that lack the same input, so the period's days are asked for theirs."""
    days = filter(span.may_hold, rule.log.groups(book))
    found = (each for day in days for each in rule.log.flagged(book, day) if each.rule is rule)
    return {frozenset(place.key for place in each.missing) or each.subject: each for each in found}.values()


def _on_class_a_compost(book: Book, span: Span) -> Iterator[Finding]:
    """Those on what was finished or sampled in the period. A batch's process is judged with its readings."""
    tested = {row for sample in rows_in(book, Sample, span) for row in book.with_linked(sample)}
    tested |= {each for each in batches_in(book, span) if span.may_hold(last_day(book, each).value)}
    return (each for each in CLASS_A.findings(book) if each.subject in tested and each.rule is not process)


def _on_approvals(book: Book, span: Span) -> Iterator[Finding]:
    """DNR's conditions, and a license or a plan approval without which the site ran in the period."""
    yield from rule_findings(book, condition_of_approval)
    steps = book.form(Approval)
    for rule, granted in ((plan_approval, steps.approved), (licensed, steps.licensed)):
        if span.first < granted.or_latest and first_waste(book).or_latest <= span.last:
            yield from (each for each in rule_findings(book, rule) if each.status is Status.NOT_MET)


def _in_period(book: Book, span: Span, rows: set[Record]) -> Iterator[Finding]:
    own_verdicts = {**schedule_verdicts(book, span), site_volume: first_excess(book, rows.__contains__)}
    for sheet in (LABORATORY, MONITORING, BATCHES, TEMPERATURES, RECEIPTS):
        for rule in () if sheet.is_waived(book) else sheet.rules:
            if rule in own_verdicts:
                yield from [Finding(book, rule, None, verdict)] if (verdict := own_verdicts[rule]) else []
            elif isinstance(rule, LogRule):
                yield from _on_loads(book, rule, span)
            else:
                yield from (each for each in rule_findings(book, rule) if each.subject is None or each.subject in rows)
    yield from _on_class_a_compost(book, span)
    yield from _on_approvals(book, span)


def open_in_period(book: Book, subject: str) -> list[Finding]:
    """The violations and gaps of the period that a report's subject names."""
    span = Span.parse(subject)
    rows = {*batches_in(book, span), *(row for kind in LOGS for row in rows_in(book, kind, span))}
    return [
        each for found in _in_period(book, span, rows) if found.status.is_open for each in _naming_only(found, rows)
    ]
