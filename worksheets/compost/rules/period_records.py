"""The records of NR 502.12(15)(a) for a range of dates, as a report on them embeds them.

Nothing is judged on the excerpt, because a cut can make a batch pass or fail. What takes the whole workbook to say is
said when the excerpt is made, and is carried in words.
"""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from typing import Any, TypeVar

from core.model.book import Book, Extent, Settings
from core.model.records import Record
from core.rules.citing import Citation, Cited
from core.rules.law import Check, Review
from core.rules.verdicts import Status
from core.values.dates import show_date
from core.values.spans import Span
from core.values.traced import Traced, recalled, spoken
from worksheets.compost.calc.batches import all_batches
from worksheets.compost.calc.duties import owes_on
from worksheets.compost.calc.rounds import by_day, is_too_long_to_print, summary_of
from worksheets.compost.calc.temperatures import reduction_progress
from worksheets.compost.calc.tier import tier_of
from worksheets.compost.records.laboratory import Result, Sample
from worksheets.compost.records.logs import Batch, Move, Reading, Receipt
from worksheets.compost.records.materials import Feedstock
from worksheets.compost.records.monitoring import Inspection, LeachateSample
from worksheets.compost.rules.batch_records import last_day
from worksheets.compost.rules.class_a import process
from worksheets.compost.rules.operating_standards import pathogen_reduction
from worksheets.compost.terms import Duty
from worksheets.shared.site.facility import Site
from worksheets.shared.site.people import Applicant

Dated = TypeVar("Dated", bound=Record)

LOGS: tuple[type[Record], ...] = (Receipt, Reading, Move, Sample, LeachateSample, Inspection)
"""The tables whose rows each have a `date`."""
OWED, REDUCTION, SUMMARIZED = "owed", "pathogen reduction of", "summary of"
_PERIOD = "period of", "the records"
_DUTIES = {
    Duty.SAMPLING: "sampling",
    Duty.RECORDS: "temperature, turning and inspection records",
    Duty.ANNUAL_REPORT: "a yearly report of the tons received",
}


def period_subjects(book: Book) -> dict[str, str]:
    """The years that have any record, the latest first, and then any that lie ahead. With none, it is this year."""
    days = [row.values.get("date") for kind in LOGS for row in book.rows(kind)]
    days += [field.raw(batch) for batch in all_batches(book) for field in (Batch.started, Batch.finished)]
    now = book.as_of.or_earliest.year
    years = sorted({day.year for day in days if day} or {now}, key=lambda year: (year > now, -year))
    return {str(year): str(year) for year in years}


def rows_in(book: Book, kind: type[Dated], span: Span) -> list[Dated]:
    """A log's rows in the period, and those with no date, which may be."""
    return [row for row in book.rows(kind) if span.may_hold(row.values.get("date"))]


def batches_in(book: Book, span: Span) -> list[Batch]:
    """The batches that were on the pad in the period, or that have a reading, a merge or a split in it."""
    named = {Reading.batch.raw(each) for each in rows_in(book, Reading, span)}
    named |= {side.value for move in rows_in(book, Move, span) for side in (move.source, move.target)}
    return [
        batch
        for batch in all_batches(book)
        if batch.id in named
        or span.overlaps(batch.started.or_earliest, max(batch.started.or_earliest, last_day(book, batch).or_latest))
    ]


def remark(book: Book, topic: str, about: str | None) -> Cited | None:
    """What the whole workbook said of one batch or one duty when the excerpt was made."""
    return next(iter(book.where(Cited, Cited.bears_on, f"{topic} {about}")), None)


def period_of(book: Book) -> tuple[Span, Traced[str]]:
    """The period to which an excerpt was cut, and the entry that holds it."""
    entry = (remark(book, *_PERIOD) or _remarking(*_PERIOD, "")).message
    return Span.parse(entry.text), entry


def _remarking(topic: str, about: str | None, words: str, basis: Iterable[Traced[Any]] = ()) -> Cited:
    return Cited.storing(f"{topic} {about}", 0, Citation(Status.ADVICE, words, recalled=tuple(recalled(basis))))


def _whether_owed(book: Book, duty: Duty, span: Span) -> Cited:
    at_first, at_last, what = owes_on(book, duty, span.first), owes_on(book, duty, span.last), _DUTIES[duty]
    if at_first.is_true != at_last.is_true:
        words = f"The site changed tier in this period, and owes {what} for only part of it."
    elif not at_first.is_true:
        words = f"The site's tier is excused from {what}."
    elif tier_of(book).is_blank:
        words = f"The site's tier is not yet known, so it is taken to owe {what}."
    else:
        words = f"The site's tier owes {what}."
    return _remarking(OWED, duty, words, [at_first, at_last])


def _reached_in_words(reached: date | None, span: Span) -> str:
    if reached is None:
        return "Reached before its parts were merged."
    if span.may_hold(reached):
        return f"Reached on {show_date(reached)}."
    return "Reached before this period." if reached < span.first else "Reached only after this period."


def _reduction(book: Book, batch: Batch, span: Span) -> Cited:
    """Whether the batch's whole record shows the time and temperature that reduce pathogens."""
    verdict, made = pathogen_reduction.check(book, batch), reduction_progress(book, batch, None)
    if verdict.status is Status.MET:
        words = _reached_in_words(made.reached, span)
    elif verdict.status is Status.ADVICE:
        words = f"Not reached. {spoken(verdict.message)}"
    else:
        words = "Not shown, because entries are missing or disagree."
    if batch.class_a.is_true and verdict.status is Status.MET and process.check(book, batch).status is not Status.MET:
        words += " The record does NOT show the class A process."
    if not (span.may_hold(batch.started.value) and span.may_hold(last_day(book, batch).value)):
        words += " This is judged on its whole record, part of which is outside this period."
    return _remarking(REDUCTION, batch.id, words, [verdict.test])


def _readings(book: Book, batch: str | None, span: Span) -> Iterator[Record]:
    taken = [each for each in book.where(Reading, Reading.batch, batch) if span.may_hold(Reading.date.raw(each))]
    if not is_too_long_to_print(taken):
        yield from taken
        return
    days = by_day(taken)
    yield from (reading for day in days for reading in summary_of(day))
    words = f"These {len(taken):,} readings are summarized by day. The operator's workbook holds every one."
    yield _remarking(SUMMARIZED, batch, words)


def _batches(book: Book, span: Span, shown: Sequence[Batch]) -> Iterator[Record]:
    """A batch from outside the period keeps only its name, which is printed where a sample or a load names it."""
    for batch in all_batches(book):
        ended = ["finished"] if batch.finished.or_earliest <= span.last else []
        yield batch.only(["name", "method", "started", "class_a", "aerobic", *ended] if batch in shown else ["name"])
    for batch in shown:
        yield _reduction(book, batch, span)
        yield from _readings(book, batch.id, span)
    yield from _readings(book, None, span)


def period_records(book: Book, subject: str) -> Iterator[Record]:
    """The workbook as the records of one period need it. A filing is cut already."""
    span = Span.parse(subject)
    if book.extent is not Extent.WHOLE:
        yield from book
        return
    yield from (row for kind in (Settings, Check, Review, Site, Applicant) for row in book.rows(kind))
    yield _remarking(*_PERIOD, span.key)
    yield from (each.only(["name"]) for each in book.rows(Feedstock))
    yield from (row for kind in LOGS if kind is not Reading for row in rows_in(book, kind, span))
    yield from (each for sample in rows_in(book, Sample, span) for each in book.where(Result, Result.sample, sample.id))
    yield from _batches(book, span, batches_in(book, span))
    yield from (_whether_owed(book, duty, span) for duty in _DUTIES)
