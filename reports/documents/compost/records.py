"""The records that an inspector asks for, in the order of NR 502.12(15)(a), for a year or a range of dates."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, time
from typing import Any, TypeVar

from core.model.book import Book
from core.model.records import Record
from core.rules.citing import Cited
from core.rules.findings import Finding
from core.values.dates import show_date
from core.values.logic import standing_on
from core.values.traced import Traced
from reports.documents.common import VIOLATIONS_AND_GAPS, conclusion, violations_and_gaps
from reports.documents.compost.laboratory import result_tables, sample_table
from reports.documents.compost.records_readings import daily_summary, every_reading
from reports.documents.entries import columns_of, entered_columns
from reports.documents.parts import (
    Box,
    Column,
    Cover,
    Figure,
    PageOf,
    Part,
    Prose,
    Section,
    Table,
    Tone,
    Worded,
    column,
)
from reports.documents.sentences import either, facility_name, if_known, owner_and_location, stated
from worksheets.compost.calc.drawings import own_daily_chart
from worksheets.compost.law import ProcessLaw
from worksheets.compost.records.laboratory import Sample
from worksheets.compost.records.logs import Batch, Move, Reading, Receipt
from worksheets.compost.records.monitoring import Inspection, LeachateSample
from worksheets.compost.rules.period_records import OWED, REDUCTION, SUMMARIZED, period_of, remark
from worksheets.compost.terms import Duty

Dated = TypeVar("Dated", bound=Record)

TITLE = "Compost operating records"
_RULE = "NR 502.12(15)(a)"
_DATE = Column[Any]("Date", lambda row: stated(row.date, "No date"), width=1.2)


def operating_records(book: Book, findings: Sequence[Finding]) -> Iterator[Part]:
    span, period = period_of(book)
    chapters = [
        ("Samples of finished compost", f"{_RULE}1.", Duty.SAMPLING, _samples(book), _count(book, Sample, "sample")),
        ("Leachate samples", f"{_RULE}2.", Duty.SAMPLING, _leachate(book), _count(book, LeachateSample, "sample")),
        ("Temperatures and turnings", f"{_RULE}3.", Duty.RECORDS, list(_batches(book)), _batch_count(book)),
        ("Inspections", f"{_RULE}4.", Duty.RECORDS, _inspections(book), _count(book, Inspection, "inspection")),
        ("Raw material received", "NR 502.12(10)(b)", Duty.ANNUAL_REPORT, _loads(book), _count(book, Receipt, "load")),
    ]
    sections, held = [], {}
    for number, (title, citation, duty, parts, count) in enumerate(chapters, 1):
        empty = Prose("There are no records for this period. ", _said(remark(book, OWED, duty)))
        sections.append(
            Section(title, parts or [empty], number=f"{number}.", citation=citation, anchor=f"part{number}")
        )
        held[title] = count
    columns: list[Column[Section]] = [
        Column("Records", lambda each: each.heading, width=2.4),
        Column("Rule", lambda each: each.citation, width=1.6),
        Column("In this period", lambda each: held[each.title], width=2.6),
        Column("Page", lambda each: PageOf(each.anchor), numeric=True, width=0.6),
    ]
    facts = [
        *owner_and_location(book),
        Box(Worded(f"{show_date(span.first)} to {show_date(span.last)}", [period]), "Period"),
    ]
    is_over = span.last < book.as_of.or_latest
    so_far = [] if is_over else [Prose(f"The period had not ended on {book.as_of.text}, the date of this report.")]
    summary: list[Part] = [_conclusion(book, findings), *so_far, Table(sections, columns)]
    yield Cover(f"{TITLE} for {span.name}" if span.is_a_year else TITLE, facility_name(book), facts, parts=summary)
    if findings:
        yield violations_and_gaps(findings)
    yield from sections


def _conclusion(book: Book, findings: Sequence[Finding]) -> Prose:
    has_records = _shown_batches(book) or any(map(book.rows, (Sample, LeachateSample, Reading, Inspection, Receipt)))
    clear = "The checks found no violation or gap in these records." if has_records else "There are no records."
    return conclusion(findings, clear, VIOLATIONS_AND_GAPS)


def _said(row: Cited | None) -> Worded | str:
    """Words that the whole workbook gave, with the figures on which they rest."""
    return Worded(row.message.text, [row.message, row.recalled, standing_on(row.found.recalled)]) if row else ""


def _in_order(book: Book, kind: type[Dated]) -> list[Dated]:
    """A log's rows by date and time. Those with no date come last."""
    return sorted(book.rows(kind), key=lambda row: (row.values.get("date", date.max), row.values.get("time", time.min)))


def _counted(count: int, one: str, several: str = "") -> str:
    return f"{count:,} {one if count == 1 else several or one + 's'}"


def _count(book: Book, kind: type[Record], noun: str) -> str:
    rows = book.rows(kind)
    undated = sum("date" not in row.values for row in rows)
    return _counted(len(rows), noun) + f", {undated:,} with no date" * bool(undated) if rows else "None"


def _shown_batches(book: Book) -> list[Batch]:
    """The period's batches, by start date. The excerpt names others too, where a sample or a load does."""
    shown = (each for each in book.rows(Batch) if remark(book, REDUCTION, each.id))
    return sorted(shown, key=lambda each: each.started.or_latest)


def _batch_count(book: Book) -> str:
    batches, days = _shown_batches(book), {day for each in book.rows(Reading) if (day := each.date.value)}
    if not (batches or book.rows(Reading)):
        return "None"
    return f"{_counted(len(batches), 'batch', 'batches')}, with entries on {_counted(len(days), 'day')}"


def _samples(book: Book) -> list[Part]:
    if not (taken := _in_order(book, Sample)):
        return []
    listed = sample_table(taken)
    columns = [_DATE if each.heading == Sample.date.heading else each for each in listed.columns]
    return [replace(listed, columns=columns), *result_tables(book, taken)]


def _leachate(book: Book) -> list[Part]:
    results = [replace(column(each), numeric=True) for each in LeachateSample.fields.values()][1:]
    rows = _in_order(book, LeachateSample)
    return [Table(rows, [_DATE, *results], caption="Leachate results")] if rows else []


def _inspections(book: Book) -> list[Part]:
    columns = [
        _DATE,
        column(Inspection.storm_water, width=1.3),
        column(Inspection.other_discharges, width=1.3),
        column(Inspection.findings, width=3),
        column(Inspection.work_needed, width=0.9),
        column(Inspection.work_done, width=1.2),
    ]
    rows = _in_order(book, Inspection)
    return [Table(rows, columns, caption="Inspections of storm water and other discharges")] if rows else []


def _moment(day: Traced[date], clock: Traced[time]) -> Traced[date] | Worded:
    """A date, with its time of day if it has one."""
    return Worded(f"{day.text} {clock.text}", [day, clock]) if day.value and clock.value else day


def _loads(book: Book) -> list[Part]:
    if not (rows := _in_order(book, Receipt)):
        return []
    details: list[Column[Receipt]] = [
        column(Receipt.time, width=0.8),
        column(Receipt.material, width=1.7),
        *(column(each, width=0.85) for each in (Receipt.tons, Receipt.yards)),
        column(Receipt.bags, width=1.3),
        Column("Bags opened", lambda row: _moment(row.opened, row.opened_at), width=1.2),
        Column("Mixed in", lambda row: _moment(row.mixed, row.mixed_at), width=1.2),
        column(Receipt.batch, width=1.2),
        column(Receipt.cover, width=0.7),
        column(Receipt.odor, width=0.9),
    ]
    return [Table(rows, [_DATE, *entered_columns(rows, details)], caption="Loads received, and their handling")]


def _batches(book: Book) -> Iterator[Part]:
    if batches := _shown_batches(book):
        yield _criteria(book)
        columns: list[Column[Batch]] = [
            column(Batch.name, width=1.3),
            column(Batch.method, width=1.2),
            Column("Started", lambda row: stated(row.started, "No date"), width=1.1),
            Column("Finished", lambda row: _finished(book, row), width=1.3),
            Column("Pathogen reduction", lambda row: _said(remark(book, REDUCTION, row.id)), width=3.2),
        ]
        yield Table(batches, columns, caption="Batches on site in this period")
    if moves := _in_order(book, Move):
        yield Table(moves, [_DATE, *columns_of([Move.source, Move.target])], caption="Merges and splits")
    for batch in batches:
        yield Section(book.name(batch), list(_batch(book, batch)))
    if strays := list(_readings(book, None, "No batch")):
        yield Section("Readings that name no batch", strays)


def _finished(book: Book, batch: Batch) -> Traced[date] | Worded:
    was_moved = book.where(Move, Move.source, batch.id)
    return stated(batch.finished, "Merged or split" if was_moved else "Not in this period")


def _criteria(book: Book) -> Prose:
    law = ProcessLaw.of(book)
    days, turnings, hours = (law.process.number(row) for row in ("days", "turnings", "hours"))
    return Prose(
        *("Pathogen reduction takes ", law.hot, " or more: on ", days, " with ", Worded(turnings.text, [turnings])),
        *(" turnings in a windrow, or for ", hours, " without a break in a static pile or a vessel. "),
        "It is required of class A compost, and advised for the rest.",
    )


def _batch(book: Book, batch: Batch) -> Iterator[Part]:
    yield Prose(
        *if_known(batch.method, ". "),
        either(batch.class_a, "It is meant to be class A. ", ""),
        either(batch.aerobic, "", "It was not kept aerobic. "),
        "Pathogen reduction: ",
        _said(remark(book, REDUCTION, batch.id)),
    )
    if chart := own_daily_chart(book, batch):
        yield Figure(chart, f"{book.name(batch)}: daily temperatures")
    yield from list(_readings(book, batch.id, book.name(batch))) or [Prose("It has no reading in this period.")]


def _readings(book: Book, batch: str | None, name: str) -> Iterator[Part]:
    readings = book.where(Reading, Reading.batch, batch)
    if summarized := remark(book, SUMMARIZED, batch):
        yield Prose(_said(summarized), tone=Tone.NOTE)
        yield daily_summary(book, readings, name)
    elif readings:
        yield every_reading(book, readings, name)
