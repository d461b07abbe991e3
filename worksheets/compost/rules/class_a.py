"""TODO NR 502.12(16): class A compost, and its certificate."""

from collections.abc import Iterator
from datetime import date

from core.model.book import Book, derived, has_happened, has_rows, left_blank
from core.programs.evidence import Objection, shown_by, upheld
from core.rules.declaring import rule
from core.rules.verdicts import Status, Verdict, attest, flag, provided, require, worst
from core.values.dates import show_date
from core.values.logic import YES, Fact, all_of, answered, asking_for, holds
from core.values.traced import places
from worksheets.compost.calc.batches import class_a_batches, is_running, lineage_is_sound, mix_is_known, still_needs
from worksheets.compost.calc.laboratory import samples_of, stability_is_split, within_limits
from worksheets.compost.calc.mixes import ingredients
from worksheets.compost.calc.temperatures import (
    ancestors,
    first_day_after,
    has_raw_material,
    parents,
    reduction_progress,
    temperature_history,
)
from worksheets.compost.law import ProcessLaw
from worksheets.compost.records.laboratory import Sample
from worksheets.compost.records.logs import Batch, Method, Move, Reading, Receipt
from worksheets.compost.records.materials import Feedstock
from worksheets.compost.records.standards import Practice
from worksheets.compost.terms import all_listed, is_source_separated

TERMS = ProcessLaw.class_a_terms
_SUBDIVISIONS = {Method.WINDROW: "1.", Method.STATIC_PILE: "2.", Method.VESSEL: "3.", None: ""}


def _not_separated(book: Book) -> Iterator[Objection]:
    yield from shown_by(book, book.form(Practice), ~book.form(Practice).separated)


@rule(
    "compost.class-a-materials",
    "NR 502.12(16)(a)",
    "Made of source-separated material",
    each=class_a_batches,
    rests_on=TERMS,
)
def materials(book: Book, batch: Batch) -> Verdict:
    facts = [lineage_is_sound(book, batch), upheld(book, answered(batch.class_a), _not_separated)]
    for each in (each for each in (batch, *ancestors(book, batch)) if has_raw_material(book, each)):
        links = [row.material for row in ingredients(book, each.mix.text)]
        links += [load.material for load in book.where(Receipt, Receipt.batch, each.id)]
        # With nothing to say what went in, it is enough that the site composts nothing else.
        used = [book.follow(link) for link in links] or list(book.rows(Feedstock))
        facts += [answered(*links), YES if links else all_listed(book), mix_is_known(book, each)]
        for feedstock in dict.fromkeys(filter(None, used)):
            clean = is_source_separated(feedstock)
            words = f"{book.name(feedstock)} is not source-separated material."
            facts.append(holds(clean.value, clean, otherwise=words) if links or clean.value else asking_for(each.mix))
    return require(all_of(*facts), "Do not call this batch class A.")


def _not_kept_aerobic(book: Book) -> Iterator[Objection]:
    yield from shown_by(book, book.form(Practice), ~book.form(Practice).aerobic)


def _conditions(book: Book, batch: Batch, until: date | None) -> Iterator[Verdict]:
    """A batch answers for the one that it was split from, and for all that was added after its count began."""
    answers = [upheld(book, batch.aerobic, _not_kept_aerobic)]
    answers += [batch.insulated] if batch.method.value is Method.STATIC_PILE else []
    yield attest(*answers, fix="Do not call this batch class A.")
    record = temperature_history(book, batch, until)
    for source, day in parents(book, batch, until):
        if record.split:
            yield from _conditions(book, source, day)
        elif first_day_after(batch, day) > (record.start or date.min):
            yield _process(book, source, day)


def _process(book: Book, batch: Batch, until: date | None) -> Verdict:
    made, record = reduction_progress(book, batch, until), temperature_history(book, batch, until)
    if record.inherited:
        first, *others = (_process(book, source, day) for source, day in parents(book, batch, None))
        return worst(first, *others)
    citation = f"NR 502.12(16)(b){_SUBDIVISIONS[batch.method.value]}"
    missed = f"Days with no reading: {len(made.gaps):,}, the first on {show_date(made.gaps[0])}." if made.gaps else ""
    daily = holds(not made.gaps, has_rows(Reading, ()), batch.started, otherwise=missed)
    if made.done.value is False and daily.value and until is None and is_running(book, batch):
        return Verdict(
            Status.ADVICE, made.done, message=f"Not class A yet. {still_needs(book, batch)}", citation=citation
        )
    unlogged = "Enter any readings that were taken on those days, or do not call this batch class A."
    parts = [
        require(made.done & daily, unlogged if made.gaps else "Do not call this batch class A.", citation=citation)
    ]
    parts += _conditions(book, batch, until)
    scattered = "The hot days and turnings are not in one run after a whole daily record. Ask DNR whether they count."
    if doubt := flag(made.done & ~made.unbroken, scattered):
        parts.append(doubt)
    dipped = "It read below the limit after it was turned, and needs those days. Confirm with DNR that they count."
    if doubt := flag(made.done & Fact(made.needs_dips), dipped):
        parts.append(doubt)
    return worst(*parts)


@rule("compost.class-a-process", "NR 502.12(16)(b)", "Pathogen reduction, recorded daily", each=class_a_batches)
def process(book: Book, batch: Batch) -> Verdict:
    """A reading or a merge that names no batch could be this one's."""
    placed = answered(*left_blank(book, Reading, Reading.batch), *left_blank(book, Move, Move.target))
    sound = lineage_is_sound(book, batch) & placed
    return provided(sound, _process(book, batch, None), "Correct the merges and splits.")


@rule("compost.class-a-readings", "NR 502.12(16)(b)", "The readings bear out class A", each=class_a_batches)
def readings_suffice(book: Book, batch: Batch) -> Verdict | None:
    """The page on which readings are entered is not done while a batch's process is open."""
    verdict = process.check(book, batch)
    return None if verdict.status is Status.MET else verdict


def _once_finished(book: Book, batch: Batch, verdict: Verdict) -> Verdict:
    if is_running(book, batch) and not samples_of(book, batch):
        return Verdict(Status.ADVICE, message="Not class A yet. Sample it once it is finished.")
    return provided(answered(has_rows(Sample, samples_of(book, batch)), batch.finished), verdict, "")


@rule(
    "compost.class-a-testing",
    "NR 502.12(16)(c)",
    "Tested by an approved laboratory",
    each=class_a_batches,
    rests_on=TERMS,
)
def testing(book: Book, batch: Batch) -> Verdict:
    taken = samples_of(book, batch)
    ready = (
        holds(
            (fact := ~each.date.before(batch.finished)).value,
            fact,
            otherwise=f"{book.name(each)} was taken before the batch was finished.",
        )
        for each in taken
    )
    tested = all_of(*(each.certified for each in taken), *ready, *(has_happened(book, each.date) for each in taken))
    tested &= answered(*(each.laboratory for each in taken))
    return _once_finished(book, batch, require(tested, "Have the finished compost tested by an approved laboratory."))


@rule(
    "compost.class-a-limits",
    "NR 502.12(16)(d)",
    "Within Tables 1 and 2",
    each=class_a_batches,
    rests_on=ProcessLaw.limits,
)
def limits(book: Book, batch: Batch) -> Verdict:
    within = all_of(*(within_limits(book, each) for each in samples_of(book, batch)))
    verdict = require(within, "Do not call this batch class A.")
    if any(place.field and place.field.of(place.record).value for place in places([within], blank_only=True)):
        verdict = verdict._replace(
            message="ND, Pass or a bound past the limit decides nothing. Ask the laboratory for a figure."
        )
    split = "One stability test is within its limit, and another is not. Ask DNR which one counts."
    doubts = (flag(stability_is_split(book, each), split) for each in samples_of(book, batch))
    strays = [each.batch for each in book.where(Sample, Sample.batch, None) if within_limits(book, each).value is False]
    if strays:
        words = "A sample outside the limits names no batch, so it may be this one's."
        verdict = worst(verdict, require(answered(*strays)).saying(words))
    return _once_finished(book, batch, worst(verdict, *filter(None, doubts)))


@derived
def is_class_a(book: Book, batch: Batch) -> Verdict:
    """Met only if all four paragraphs are."""
    if not batch.class_a.value:
        return require(batch.class_a, "Mark the batch as class A, and meet sub. (16), first.")
    verdict = worst(*(each.check(book, batch) for each in (materials, process, testing, limits)))
    return (
        require(Fact(False).said(false="The batch is not class A yet.")) if verdict.status is Status.ADVICE else verdict
    )
