"""TODO The Batches and Temperatures pages: NR 502.12(15)(a)3., and the notes on aeration and pathogen reduction."""

from collections.abc import Sequence
from datetime import date

from core.model.book import Book, has_happened, has_rows, left_blank
from core.rules.declaring import rule
from core.rules.verdicts import Status, Verdict, advise, complete, provided, require, worst
from core.values.logic import all_of, answered, holds
from worksheets.compost.calc.batches import all_batches, is_running, lineage_is_sound, mix_is_known, still_needs
from worksheets.compost.calc.expansion import first_waste
from worksheets.compost.calc.temperatures import reduction_progress, temperature_history, temperature_log, what_it_lacks
from worksheets.compost.law import ProcessLaw
from worksheets.compost.records.logs import Batch, Method, Move, Reading
from worksheets.compost.rules.applicability import if_owed_on
from worksheets.compost.terms import Duty
from worksheets.shared.site.names import named_once


@rule("compost.stray-move", "NR 502.12(15)(a)3.", "A merge or split goes into a batch")
def stray_move(book: Book) -> Verdict | None:
    return complete(*stray) if (stray := left_blank(book, Move, Move.target)) else None


@rule("compost.batch", "NR 502.12(15)(a)3.", "A batch's method, dates and origin", each=all_batches)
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


@rule("compost.pathogen-reduction", "NR 502.12(10)(h) Note", "Pathogen reduction", each=all_batches)
def pathogen_reduction(book: Book, batch: Batch) -> Verdict:
    done = reduction_progress(book, batch, None).done
    if done.value is False:
        words = still_needs(book, batch) if is_running(book, batch) else "The record does not show it."
        return Verdict(Status.ADVICE, done, message=words)
    return provided(lineage_is_sound(book, batch), require(done), "Correct the merges and splits.")


@rule("compost.too-hot", "NR 502.12(10)(d) Note", "Hot enough to need aeration", each=all_batches)
def too_hot(book: Book, batch: Batch) -> Verdict | None:
    count, limit = temperature_log(book, batch).hot_readings, ProcessLaw.of(book).aeration
    return advise(
        holds(count > 0, limit, otherwise=""),
        f"Readings of {limit} or more: {count:,}. Aerate or turn a pile that is this hot.",
    )


def _last_day(book: Book, batch: Batch) -> date | None:
    """The day on which it was finished or last went into another batch. For a running batch, it is today."""
    moved = (move.date.or_latest for move in book.where(Move, Move.source, batch.id))
    return batch.finished.value or max(moved, default=book.as_of.value)


def _batches_or_none(book: Book) -> Sequence[Batch | None]:
    return all_batches(book) or ([None] if has_happened(book, first_waste(book)).value else [])


@rule(
    "compost.temperature-record", "NR 502.12(15)(a)3.", "Temperatures are recorded", each=_batches_or_none, in_log=True
)
def temperature_record(book: Book, batch: Batch | None) -> Verdict:
    if batch is None:
        return if_owed_on(book, Duty.RECORDS, book.as_of.value, complete(has_rows(Batch, [])))
    log, record = temperature_log(book, batch), temperature_history(book, batch, None)
    lacking = map(what_it_lacks, log.incomplete)
    some = has_rows(Reading, [record] if log.days or record.days or record.inherited else [])
    verdict = require(answered(some, *lacking).said(f"Days with a reading: {len(log.days):,}."))
    if batch.method.value is Method.WINDROW and not (is_running(book, batch) or record.turned or record.inherited):
        verdict = worst(complete(has_rows(Reading, [])).saying("No turning is recorded."), verdict)
    return if_owed_on(book, Duty.RECORDS, _last_day(book, batch), verdict)


@rule("compost.future-reading", "NR 502.12(15)(a)3.", "A reading is dated in the future", each=all_batches)
def future_reading(book: Book, batch: Batch) -> Verdict | None:
    if not (future := temperature_log(book, batch).future):
        return None
    words = f"Readings that do not count yet: {len(future):,}. The first is dated {future[0].date.text}."
    return advise(answered(future[0].date), words)


@rule("compost.stray-reading", "NR 502.12(15)(a)3.", "A reading belongs to a batch")
def stray_reading(book: Book) -> Verdict | None:
    return complete(*stray) if (stray := left_blank(book, Reading, Reading.batch)) else None
