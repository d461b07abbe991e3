"""One batch's class A certificate under NR 502.12(16), with the record on which it rests."""

from collections.abc import Iterator, Sequence
from datetime import date, time

from core.model.book import Book
from core.rules.findings import Finding
from core.rules.verdicts import Status
from core.values.dates import show_date
from reports.documents.common import EXCEPTIONS_AND_BASIS, applicant_certifies
from reports.documents.compost.laboratory import provisional_limits, result_tables, sample_table
from reports.documents.entries import columns_of, entered_table
from reports.documents.parts import (
    Box,
    Column,
    Cover,
    Figure,
    KeyFigures,
    Part,
    Prose,
    Section,
    Tone,
    Worded,
)
from reports.documents.sentences import either, facility_name, facts_needed, if_known, owner_and_location
from worksheets.compost.calc.batches import class_a_batches
from worksheets.compost.calc.drawings import daily_chart
from worksheets.compost.calc.laboratory import samples_of
from worksheets.compost.calc.materials import feedstocks
from worksheets.compost.calc.temperatures import ancestors, reduction_progress, temperature_history
from worksheets.compost.records.logs import Batch, Method, Reading
from worksheets.compost.rules.class_a import is_class_a, process

TITLE = "Class A certificate"


def class_a_certificate(book: Book, findings: Sequence[Finding]) -> Iterator[Part]:
    if len(batches := class_a_batches(book)) != 1:
        yield Cover(TITLE, facility_name(book), parts=[Prose("No one batch is claimed as class A.")])
        return
    (batch,) = batches
    name, taken = book.name(batch), samples_of(book, batch)
    is_met = is_class_a(book, batch).status is Status.MET and not any(each.status.is_open for each in findings)
    if is_met:
        claim = either(batch.class_a, f"{name} meets each requirement for class A compost in s. NR 502.12(16).", "")
        verdict = [Prose(claim, tone=Tone.STRONG), *provisional_limits(book)]
    else:
        words = f"{name} is NOT shown to be class A compost. See “{EXCEPTIONS_AND_BASIS}”."
        verdict = [Prose(either(batch.class_a, words, words), tone=Tone.WARNING)]
    facts = [*owner_and_location(book), *facts_needed(batch.name, batch.method, batch.started, batch.finished)]
    yield Cover(TITLE if is_met else "Class A record: not a certificate", facility_name(book), facts, parts=verdict)
    yield Section("Materials", list(_materials(book, batch)), number="1.", citation="NR 502.12(16)(a)")
    yield Section("Pathogen reduction", list(_process(book, batch, findings)), number="2.", citation="NR 502.12(16)(b)")
    results = [sample_table(taken), *result_tables(book, taken)]
    yield Section("Laboratory results", results, number="3.", citation="NR 502.12, Tables 1 and 2")
    statement = "I certify that the records above are true and complete to the best of my knowledge"
    claimed = ", and that this batch is class A compost under s. NR 502.12(16)." if is_met else "."
    yield applicant_certifies(book, "certificate", statement + claimed)


def _materials(book: Book, batch: Batch) -> Iterator[Part]:
    listed = [
        Worded(f"{book.name(each)} ({each.type.text.lower()})", [each.name, each.type]) for each in feedstocks(book)
    ]
    spans = [span for each in listed for span in ("; ", each)][1:]
    yield Prose(
        "The facility composts these materials: ",
        *spans or ["[none is listed]"],
        ".",
        *if_known(" This batch's mix is ", batch.mix, "."),
    )


def _process(book: Book, batch: Batch, findings: Sequence[Finding]) -> Iterator[Part]:
    record, made = temperature_history(book, batch, None), reduction_progress(book, batch, None)
    earlier = [book.name(each) for each in ancestors(book, batch)]
    restarted = record.start if record.start != batch.started.value and not earlier else None
    reached = made.reached if any(each.rule is process and each.status is Status.MET for each in findings) else None
    yield Prose(
        f"The batch was made from {', '.join(earlier)}. " if earlier else "",
        either(batch.aerobic, "The batch was kept aerobic. ", "The batch was not kept aerobic. "),
        either(batch.insulated, "It was insulated. ", "It was not insulated. ")
        if batch.method.value is Method.STATIC_PILE
        else "",
        f"Days count from {show_date(restarted)}, the day after the last raw material went in. " if restarted else "",
        f"The criteria for time and temperature were met on {show_date(reached)}." if reached else "",
    )
    if not record.inherited:
        counts = [made.longest_run, made.turnings] if batch.method.value is Method.WINDROW else [made.hours]
        yield KeyFigures([Box(each) for each in (made.hot_days, *counts)])
    if chart := daily_chart(book, batch):
        yield Figure(chart, "Daily temperatures")
    elif not earlier:
        yield Prose("No reading is on record.")
    yield from _readings(book, batch)


def _readings(book: Book, batch: Batch) -> Iterator[Part]:
    """The readings that decide each day, for the batch and those that went into it. The report has no others."""
    dated = Column[Reading]("Date", lambda row: Worded(row.date.text, [row.date, row.batch]))
    measured = columns_of([Reading.time, Reading.probe, Reading.fahrenheit, Reading.celsius])
    turning = Column[Reading]("Turning", lambda row: either(row.turned, "Turned", "Not turned"))
    for each in (*ancestors(book, batch), batch):
        rows = sorted(book.where(Reading, Reading.batch, each.id), key=_moment)
        caption = f"{book.name(each)}: the lowest and highest reading of each day, and any other that decides it"
        yield from entered_table(rows, [dated], [*measured, turning], caption)


def _moment(reading: Reading) -> tuple[date, time]:
    return reading.date.or_earliest, reading.time.value or time.min
