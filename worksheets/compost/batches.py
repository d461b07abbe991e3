"""The Batches and Temperatures pages: NR 502.12(15)(a)3., and the notes on aeration and pathogen reduction."""

from collections.abc import Iterator, Sequence
from datetime import date

from core.layout.blocks import Block, Boxes, Column, Hint, Note, Section, Table, column
from core.layout.charts import DailyChart
from core.model.book import Book, has_happened, has_rows, left_blank
from core.programs.sheets import Sheet
from core.rules.verdicts import Status, Verdict, advise, complete, provided, require, worst
from core.values.dates import show_date
from core.values.logic import Fact, all_of, answered, holds
from worksheets.compost.expansion import if_owed_on
from worksheets.compost.heat import ancestors, history, inflows, own_log, progress, what_it_lacks
from worksheets.compost.law import ProcessLaw
from worksheets.compost.logs import Batch, Method, Move, Reading
from worksheets.compost.mixes import ingredients
from worksheets.compost.piles import Stock
from worksheets.compost.steps import first_waste
from worksheets.site.names import named_once

BATCHES = Sheet("batches", "Batches", "NR 502.12(15)(a)3.")
TEMPERATURES = Sheet("temperatures", "Temperatures and turnings", "NR 502.12(15)(a)3.", short="Temperatures")
YARD_SHEET = Sheet("yard-sheet", "Temperature and turning sheet", "NR 502.12(15)(a)3.")
_YARD_LINES = 28


def batches(book: Book) -> Sequence[Batch]:
    return book.rows(Batch)


def is_running(book: Book, batch: Batch) -> bool:
    return batch.finished.value is None and not book.where(Move, Move.source, batch.id)


def _out_of_order(book: Book, move: Move) -> Iterator[Fact]:
    """Each way in which a merge or split cannot have happened on its date, as a fact that is false."""
    source, target = book.follow(move.source), book.follow(move.target)
    tests = [(has_happened(book, move.date), "is dated in the future")]
    tests += [(~move.date.before(source.started), "is dated before its source began")] if source else []
    tests += [(~move.date.after(target.finished), "is dated after the batch was finished")] if target else []
    return (test.said(false=f"{book.name(move)} {words}.") for test, words in tests if test.value is False)


def lineage_is_sound(book: Book, batch: Batch) -> Fact:
    moves = [move for each in (batch, *ancestors(book, batch)) for move in inflows(book, each)]
    return all_of(
        answered(*(entry for move in moves for entry in (move.source, move.date))),
        answered(*(source.started for move in moves if (source := book.follow(move.source)))),
        *(fact for move in moves for fact in _out_of_order(book, move)),
        holds(
            batch not in ancestors(book, batch), *(move.source for move in moves), otherwise="It is merged into itself."
        ),
    )


def mix_is_known(book: Book, batch: Batch) -> Fact:
    mix = batch.mix.value
    return holds(not mix or bool(ingredients(book, mix)), batch.mix, otherwise=f"There is no mix named {mix}.")


@BATCHES.rule("compost.stray-move", "NR 502.12(15)(a)3.", "A merge or split goes into a batch")
def stray_move(book: Book) -> Verdict | None:
    return complete(*stray) if (stray := left_blank(book, Move, Move.target)) else None


@BATCHES.rule("compost.batch", "NR 502.12(15)(a)3.", "A batch's method, dates and origin", each=batches)
def batch_is_described(book: Book, batch: Batch) -> Verdict:
    ordered = batch.finished.before(batch.started).value
    sound = all_of(
        answered(batch.name, batch.method, batch.started),
        named_once(book, batch, batch.name, "batches"),
        lineage_is_sound(book, batch),
        mix_is_known(book, batch),
        holds(not ordered, batch.finished, otherwise="It is finished before it starts."),
        *([has_happened(book, batch.finished)] if batch.finished.value else []),
    )
    return require(sound, "Correct the entry.")


def still_needs(book: Book, batch: Batch) -> str:
    made, need = progress(book, batch, None), ProcessLaw.of(book).process.number
    if batch.method.value is Method.WINDROW:
        days, turns = (
            max(0, (need(row).value or 0) - (have.value or 0))
            for row, have in (("days", made.hot_days), ("turnings", made.turnings))
        )
        return f"Still needed: {days} more hot days, and {turns} more turnings on hot days."
    return f"Still needed: {need('hours')} at {ProcessLaw.of(book).hot} or more, with no break and a reading each day."


@BATCHES.rule("compost.pathogen-reduction", "NR 502.12(10)(h) Note", "Pathogen reduction", each=batches)
def pathogen_reduction(book: Book, batch: Batch) -> Verdict:
    done = progress(book, batch, None).done
    if done.value is False:
        words = still_needs(book, batch) if is_running(book, batch) else "The record does not show it."
        return Verdict(Status.ADVICE, done, message=words)
    return provided(lineage_is_sound(book, batch), require(done), "Correct the merges and splits.")


@BATCHES.rule("compost.too-hot", "NR 502.12(10)(d) Note", "Hot enough to need aeration", each=batches)
def too_hot(book: Book, batch: Batch) -> Verdict | None:
    count, limit = own_log(book, batch).hot_readings, ProcessLaw.of(book).aeration
    return advise(
        holds(count > 0, limit, otherwise=""),
        f"Readings of {limit} or more: {count:,}. Aerate or turn a pile that is this hot.",
    )


def _last_day(book: Book, batch: Batch) -> date | None:
    """The day on which it was finished or last went into another batch. For a running batch, it is today."""
    moved = (move.date.value or date.max for move in book.where(Move, Move.source, batch.id))
    return batch.finished.value or max(moved, default=book.as_of.value)


def _batches_or_none(book: Book) -> Sequence[Batch | None]:
    return batches(book) or ([None] if has_happened(book, first_waste(book)).value else [])


@TEMPERATURES.rule(
    "compost.temperature-record", "NR 502.12(15)(a)3.", "Temperatures are recorded", each=_batches_or_none, in_log=True
)
def temperature_record(book: Book, batch: Batch | None) -> Verdict:
    if batch is None:
        return if_owed_on(book, "records", book.as_of.value, complete(has_rows(Batch, [])))
    log, record = own_log(book, batch), history(book, batch, None)
    lacking = map(what_it_lacks, log.incomplete)
    some = has_rows(Reading, [record] if log.days or record.days or record.inherited else [])
    verdict = require(answered(some, *lacking).said(f"Days with a reading: {len(log.days):,}."))
    if batch.method.value is Method.WINDROW and not (is_running(book, batch) or record.turned or record.inherited):
        verdict = worst(complete(has_rows(Reading, []))._replace(message="No turning is recorded."), verdict)
    return if_owed_on(book, "records", _last_day(book, batch), verdict)


@TEMPERATURES.rule("compost.future-reading", "NR 502.12(15)(a)3.", "A reading is dated in the future", each=batches)
def future_reading(book: Book, batch: Batch) -> Verdict | None:
    if not (future := own_log(book, batch).future):
        return None
    words = f"Readings that do not count yet: {len(future):,}. The first is dated {future[0].date.text}."
    return advise(answered(future[0].date), words)


@TEMPERATURES.rule("compost.stray-reading", "NR 502.12(15)(a)3.", "A reading belongs to a batch")
def stray_reading(book: Book) -> Verdict | None:
    return complete(*stray) if (stray := left_blank(book, Reading, Reading.batch)) else None


def chart(book: Book, batch: Batch) -> Iterator[Block]:
    log, record, made = own_log(book, batch), history(book, batch, None), progress(book, batch, None)
    if earlier := [book.name(each) for each in ancestors(book, batch)]:
        yield Note(f"Made from: {', '.join(earlier)}.")
    if not record.inherited:
        yield Boxes(
            [made.hot_days, made.longest_run, made.turnings]
            if batch.method.value is Method.WINDROW
            else [made.hot_days, made.hours]
        )
    if days := {day: (each.low, each.high) for day, each in (log.days | record.days).items()}:
        turned = [day for day in record.turned | log.turned if min(days) <= day <= max(days)]
        legend = "Each day's lowest and highest °F. Dashed: turned. Shaded: no reading."
        yield DailyChart("Temperature", days, turned, ProcessLaw.of(book).hot, legend)
    if record.start and record.start != batch.started.value and not earlier:
        yield Note(f"Days count from {show_date(record.start)}, the day after the last raw material went in.")


@BATCHES.layout
def layout(book: Book) -> Iterator[Block]:
    begun = [
        column(Batch.name, width=1.5),
        column(Batch.method, width=1.6),
        column(Batch.started, width=1.1),
        column(Batch.mix, width=1.3),
    ]
    answers = [column(field, width=0.8) for field in (Batch.class_a, Batch.aerobic, Batch.insulated)]
    yield Section("Batches", [Table("Batches", batches(book), [*begun, *answers], kind=Batch)])
    ended: list[Column[Batch]] = [
        Column("Batch", book.name, width=1.5),
        column(Batch.finished),
        column(Batch.tons),
        column(Batch.yards),
    ]
    hint = Hint("Give the weight or the volume. The other follows from the bulk density.")
    yield Section(
        "Finished compost",
        [
            hint,
            Table("Finished compost", batches(book), ended, empty="No batch is listed yet."),
            book.form(Stock).density,
        ],
    )
    moves = Table("Merges and splits", book.rows(Move), [column(field) for field in Move.fields.values()], kind=Move)
    hint = Hint(
        "A split carries its parent's readings. "
        "Adding anything that has not finished pathogen reduction starts the count again."
    )
    yield Section("Merges and splits", [hint, moves])
    for batch in reversed(batches(book)):
        yield Section(book.name(batch), list(chart(book, batch)), citation=batch.method.text, key=batch.id)


@TEMPERATURES.layout
def readings(book: Book) -> Iterator[Block]:
    columns = [column(field, width=1.6 if field is Reading.batch else 1) for field in Reading.fields.values()]
    hint = Hint(
        "Type readings in °F or °C, or import a logger's file. A class A batch needs one every day from its start "
        "date until pathogen reduction is done. The Reports page has a sheet to print for the yard."
    )
    yield Section("Readings", [hint, Table("Temperatures", book.rows(Reading), columns, kind=Reading)])


@YARD_SHEET.layout
def yard_sheet(book: Book) -> Iterator[Block]:
    law = ProcessLaw.of(book)
    running = [book.name(batch) for batch in batches(book) if is_running(book, batch)]
    yield Note(
        f"Running batches: {', '.join(running) or 'none'}. "
        f"A day counts if every probe reads {law.hot} or more. Aerate at {law.aeration}."
    )
    headings = {
        "Batch": 1.6,
        "Date": 1,
        "Time": 1,
        "Probe 1 (°F)": 1,
        "Probe 2 (°F)": 1,
        "Probe 3 (°F)": 1,
        "Turned": 0.8,
        "Initials": 0.8,
    }
    columns: list[Column[int]] = [Column(heading, lambda _: "", width=width) for heading, width in headings.items()]
    yield Table("Yard sheet", range(_YARD_LINES), columns, ruled=True)
