"""NR 502.12(15)(a)3.: the record of each batch's temperatures and turnings."""

from collections.abc import Sequence

from core.model.book import Book, has_happened, has_rows, left_blank
from core.rules.declaring import rule
from core.rules.verdicts import Verdict, advise, complete, require, worst
from core.values.days import Day
from core.values.logic import all_of, answered, holds
from core.values.traced import filled
from worksheets.compost.calc.batches import all_batches, is_running, lineage_is_sound, mix_is_known
from worksheets.compost.calc.expansion import first_waste
from worksheets.compost.calc.temperatures import temperature_history, temperature_log, what_it_lacks
from worksheets.compost.records.logs import Batch, Method, Move, Reading
from worksheets.compost.rules.applicability import if_owed_on
from worksheets.compost.terms import Duty
from worksheets.shared.site.names import named_once


def last_day(book: Book, batch: Batch) -> Day:
    """The day on which the batch was finished or last went into another. For a running batch, it is today."""
    moved = [move.date.or_latest for move in book.where(Move, Move.source, batch.id)]
    if not batch.finished.is_blank:
        return batch.finished
    return Day(max(moved)) if moved else book.as_of


def _batches_or_none(book: Book) -> Sequence[Batch | None]:
    """A site that is open and lists no batch is asked for one."""
    return all_batches(book) or ([None] if has_happened(book, first_waste(book)).is_true else [])


@rule(
    "compost.temperature-record", "NR 502.12(15)(a)3.", "Temperatures are recorded", each=_batches_or_none, in_log=True
)
def temperature_record(book: Book, batch: Batch | None) -> Verdict:
    """The site must keep records of temperature and turning that suit its method. Headland asks for each batch's
    temperatures, and each windrow's turnings.
    """
    if batch is None:
        return if_owed_on(book, Duty.RECORDS, book.as_of, complete(has_rows(Batch, [])))
    log, history = temperature_log(book, batch), temperature_history(book, batch, None)
    has_readings = has_rows(Reading, [history] if log.days or history.days or history.inherited else [])
    recorded = answered(has_readings, *map(what_it_lacks, log.incomplete))
    verdict = require(recorded.said(f"Days with a reading: {len(log.days):,}."))
    is_windrow = batch.method.is_(Method.WINDROW).is_true
    if is_windrow and not (is_running(book, batch) or history.turned or history.inherited):
        verdict = worst(complete(has_rows(Reading, [])).saying("No turning is recorded."), verdict)
    return if_owed_on(book, Duty.RECORDS, last_day(book, batch), verdict)


@rule("compost.batch", "NR 502.12(15)(a)3.", "A batch's method, dates and origin", each=all_batches)
def batch_is_described(book: Book, batch: Batch) -> Verdict:
    """This is Headland's own check. For its readings to count, a batch needs its own name, a method and a start date,
    and its dates, mix and merges must agree.
    """
    ends_before_it_starts = batch.finished.before(batch.started).is_true
    sound = all_of(
        answered(batch.name, batch.method, batch.started),
        named_once(book, batch, batch.name, "batches"),
        lineage_is_sound(book, batch),
        mix_is_known(book, batch),
        holds(not ends_before_it_starts, batch.finished, otherwise="It is finished before it starts."),
        *(has_happened(book, day) for day in filled([batch.finished])),
    )
    return require(sound, "Correct the entry.")


@rule("compost.stray-move", "NR 502.12(15)(a)3.", "A merge or split goes into a batch")
def move_names_its_batch(book: Book) -> Verdict | None:
    """This is Headland's own check. Each merge or split must name the batch that it went into."""
    return complete(*unnamed) if (unnamed := left_blank(book, Move, Move.target)) else None


@rule("compost.stray-reading", "NR 502.12(15)(a)3.", "A reading belongs to a batch")
def reading_names_its_batch(book: Book) -> Verdict | None:
    """This is Headland's own check. Each reading must name the batch in which it was taken."""
    return complete(*unnamed) if (unnamed := left_blank(book, Reading, Reading.batch)) else None


@rule("compost.future-reading", "NR 502.12(15)(a)3.", "A reading is dated in the future", each=all_batches)
def future_reading(book: Book, batch: Batch) -> Verdict | None:
    """This is Headland's own check. A reading does not count until its day has come."""
    if not (future := temperature_log(book, batch).future):
        return None
    words = f"Readings that do not count yet: {len(future):,}. The first is dated {future[0].date.text}."
    return advise(answered(future[0].date), words)
