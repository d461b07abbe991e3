"""NR 502.12(16): what compost must meet to be called class A."""

from collections.abc import Iterator
from datetime import date

from core.model.book import Book, derived, has_happened, has_rows, left_blank
from core.programs.evidence import Objection, shown_by, upheld
from core.rules.declaring import rule
from core.rules.verdicts import Status, Verdict, advise, attest, flag, provided, require, worst
from core.values.dates import show_date
from core.values.logic import NO, YES, Fact, all_of, answered, asking_for, holds
from core.values.traced import blank_places
from worksheets.compost.calc.batches import class_a_batches, is_running, lineage_is_sound, mix_is_known, still_needs
from worksheets.compost.calc.laboratory import samples, samples_of, stability_is_split, within_limits
from worksheets.compost.calc.ledger import batch_covers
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
from worksheets.compost.records.logs import Batch, Method, Move, Outgoing, Reading, Receipt
from worksheets.compost.records.materials import Feedstock, Ingredient
from worksheets.compost.records.standards import Practice
from worksheets.compost.rules.quantities import CORRECT_THE_LEDGER, LEDGER_ENTRIES
from worksheets.compost.terms import all_listed, is_source_separated

_NOT_CLASS_A = "Do not call this batch class A."


def _not_separated(book: Book) -> Iterator[Objection]:
    yield from shown_by(book, book.form(Practice), ~book.form(Practice).separated)


@rule(
    "compost.class-a-materials",
    "NR 502.12(16)(a)",
    "Made of source-separated material",
    each=class_a_batches,
    rests_on=ProcessLaw.class_a_terms,
)
def made_of_sscm(book: Book, batch: Batch) -> Verdict:
    """Class A compost must be made only of source-separated compostable material, which leaves out carcasses."""
    facts = [lineage_is_sound(book, batch), upheld(book, answered(batch.class_a), _not_separated)]
    for part in (each for each in (batch, *ancestors(book, batch)) if has_raw_material(book, each)):
        named = [row.material for row in ingredients(book, part.mix.text)]
        named += [load.material for load in book.where(Receipt, Receipt.batch, part.id)]
        # With nothing to say what went in, it is enough that the site composts nothing else.
        used = [book.follow(link) for link in named] or list(book.rows(Feedstock))
        facts += [answered(*named), YES if named else all_listed(book), mix_is_known(book, part)]
        facts += [] if part.mix.is_blank else [answered(*left_blank(book, Ingredient, Ingredient.mix))]
        for feedstock in dict.fromkeys(filter(None, used)):
            is_sscm = is_source_separated(feedstock)
            if named or is_sscm.is_true:
                words = f"{book.name(feedstock)} is not source-separated material."
                facts.append(is_sscm.failing_with(words))
            else:
                facts.append(asking_for(part.mix))
    return require(all_of(*facts), _NOT_CLASS_A)


def _not_kept_aerobic(book: Book) -> Iterator[Objection]:
    yield from shown_by(book, book.form(Practice), ~book.form(Practice).aerobic)


def _conditions_of_the_method(book: Book, batch: Batch, until: date | None) -> Iterator[Verdict]:
    """A batch answers for the one that it was split from, and for all that was added after its count began."""
    answers = [upheld(book, batch.aerobic, _not_kept_aerobic)]
    answers += [batch.insulated] if batch.method.is_(Method.STATIC_PILE).is_true else []
    yield attest(*answers, fix=_NOT_CLASS_A)
    history = temperature_history(book, batch, until)
    for source, day in parents(book, batch, until):
        if history.split:
            yield from _conditions_of_the_method(book, source, day)
        elif first_day_after(batch, day) > (history.start or date.min):
            yield _pathogens_reduced(book, source, day)


def _cited_to_its_method(batch: Batch, verdict: Verdict) -> Verdict:
    match batch.method.value:
        case Method.WINDROW:
            return verdict.under("NR 502.12(16)(b)1.")
        case Method.STATIC_PILE:
            return verdict.under("NR 502.12(16)(b)2.")
        case Method.VESSEL:
            return verdict.under("NR 502.12(16)(b)3.")
    return verdict.under("NR 502.12(16)(b)")


def _pathogens_reduced(book: Book, batch: Batch, until: date | None) -> Verdict:
    """The verdict on the batch's process, counting only as far as `until` if it then went into another."""
    progress, history = reduction_progress(book, batch, until), temperature_history(book, batch, until)
    if history.inherited:
        return worst(*(_pathogens_reduced(book, source, day) for source, day in parents(book, batch, None)))
    gaps = progress.gaps
    missed = f"Days with no reading: {len(gaps):,}, the first on {show_date(gaps[0])}." if gaps else ""
    read_daily = holds(not gaps, has_rows(Reading, ()), batch.started, otherwise=missed)
    if progress.done.is_false and read_daily.is_true and until is None and is_running(book, batch):
        not_yet = Verdict(Status.ADVICE, progress.done, message=f"Not class A yet. {still_needs(book, batch)}")
        return _cited_to_its_method(batch, not_yet)
    unlogged = "Enter any readings that were taken on those days, or do not call this batch class A."
    hot_enough = _cited_to_its_method(batch, require(progress.done & read_daily, unlogged if gaps else _NOT_CLASS_A))
    scattered = "The hot days and turnings are not in one run after a whole daily record. Ask DNR whether they count."
    dipped = "It read below the limit after it was turned, and needs those days. Confirm with DNR that they count."
    doubts = (
        flag(progress.done & ~progress.unbroken, scattered),
        flag(progress.done & Fact(progress.needs_dips), dipped),
    )
    return worst(hot_enough, *_conditions_of_the_method(book, batch, until), *filter(None, doubts))


@rule("compost.class-a-process", "NR 502.12(16)(b)", "Pathogen reduction, recorded daily", each=class_a_batches)
def process(book: Book, batch: Batch) -> Verdict:
    """Class A compost must be kept aerobic at {ProcessLaw.hot} or more, and read every day until its process is done.
    That takes {ProcessLaw.process[days]} and {ProcessLaw.process[turnings]} turnings in a windrow, or
    {ProcessLaw.process[hours]} without a break in an insulated static pile or a vessel.

    A reading or a merge that names no batch could be this one's.
    """
    placed = answered(*left_blank(book, Reading, Reading.batch), *left_blank(book, Move, Move.target))
    sound = lineage_is_sound(book, batch) & placed
    return provided(sound, _pathogens_reduced(book, batch, None), "Correct the merges and splits.")


@rule("compost.class-a-readings", "NR 502.12(16)(b)", "The readings bear out class A", each=class_a_batches)
def readings_suffice(book: Book, batch: Batch) -> Verdict | None:
    """The readings of a batch that is to be class A must show, day by day, that its pathogens were reduced.

    It repeats an open finding on the process, so that the page on which readings are entered is not shown as done.
    """
    verdict = process.check(book, batch)
    return None if verdict.status is Status.MET else verdict


def _once_finished(book: Book, batch: Batch, verdict: Verdict) -> Verdict:
    if is_running(book, batch) and not samples_of(book, batch):
        return Verdict(Status.ADVICE, message="Not class A yet. Sample it once it is finished.")
    return provided(answered(has_rows(Sample, samples_of(book, batch)), batch.finished), verdict, "")


def _taken_once_finished(book: Book, sample: Sample, batch: Batch) -> Fact:
    in_order = ~sample.date.before(batch.finished)
    return in_order.failing_with(f"{book.name(sample)} was taken before the batch was finished.")


@rule(
    "compost.class-a-testing",
    "NR 502.12(16)(c)",
    "Tested by an approved laboratory",
    each=class_a_batches,
    rests_on=ProcessLaw.class_a_terms,
)
def tested(book: Book, batch: Batch) -> Verdict:
    """Class A compost must be sampled once it is finished, and tested by an approved laboratory and methods."""
    taken = samples_of(book, batch)
    properly = all_of(
        *(each.certified for each in taken),
        *(_taken_once_finished(book, each, batch) for each in taken),
        *(has_happened(book, each.date) for each in taken),
    )
    properly &= answered(*(each.laboratory for each in taken))
    return _once_finished(book, batch, require(properly, "Have the finished compost tested by an approved laboratory."))


@rule(
    "compost.class-a-limits",
    "NR 502.12(16)(d)",
    "Within Tables 1 and 2",
    each=class_a_batches,
    rests_on=ProcessLaw.limits,
)
def within_the_tables(book: Book, batch: Batch) -> Verdict:
    """Every sample of class A compost must be within the limits of Tables 1 and 2 for metals, contaminants, pathogens,
    maturity and stability.
    """
    within = all_of(*(within_limits(book, each) for each in samples_of(book, batch)))
    verdict = require(within, _NOT_CLASS_A)
    if any(place.field and not place.field.of(place.record).is_blank for place in blank_places([within])):
        verdict = verdict.saying("ND, Pass or a bound past the limit decides nothing. Ask the laboratory for a figure.")
    split = "One stability test is within its limit, and another is not. Ask DNR which one counts."
    doubts = (flag(stability_is_split(book, each), split) for each in samples_of(book, batch))
    unplaced = [each.batch for each in book.where(Sample, Sample.batch, None) if within_limits(book, each).is_false]
    if unplaced:
        words = "A sample outside the limits names no batch, so it may be this one's."
        verdict = worst(verdict, require(answered(*unplaced)).saying(words))
    return _once_finished(book, batch, worst(verdict, *filter(None, doubts)))


@rule(
    "compost.sample-limits", "NR 502.12(16)(d)", "Outside the class A limits", each=samples, rests_on=ProcessLaw.limits
)
def sample_outside_the_tables(book: Book, sample: Sample) -> Verdict | None:
    """Compost that is outside a limit of Table 1 or 2 may not be called class A. The limits bind no other compost."""
    return advise(~within_limits(book, sample), "Compost with this result cannot be called class A.")


@derived
def is_class_a(book: Book, batch: Batch) -> Verdict:
    """The verdict on a batch as class A, which is met only if all four paragraphs are."""
    if not batch.class_a.is_true:
        return require(batch.class_a, "Mark the batch as class A, and meet sub. (16), first.")
    verdict = worst(*(each.check(book, batch) for each in (made_of_sscm, process, tested, within_the_tables)))
    return require(NO.said(false="The batch is not class A yet.")) if verdict.status is Status.ADVICE else verdict


@LEDGER_ENTRIES.rule("compost.class-a-claim", "NR 502.12(16)", "Compost sent out as class A")
def class_a_claim(book: Book, row: Outgoing) -> Verdict | None:
    """Compost may be sent out as class A only from a finished batch that meets every requirement of sub. (16)."""
    if not row.class_a.is_true:
        return None
    if (batch := book.follow(row.batch)) is None:
        return require(answered(row.batch))
    verdict = is_class_a(book, batch).under("")
    if (enough := batch_covers(book, batch)).is_false:
        verdict = provided(enough, verdict, CORRECT_THE_LEDGER)
    left_untested = all_of(*(row.date.before(each.date) for each in samples_of(book, batch)))
    words = "It left as class A before the batch was first sampled. Confirm with DNR that the later test covers it."
    if verdict.status is Status.MET and (doubt := flag(left_untested, words)):
        verdict = doubt
    return provided(~row.date.before(batch.finished), verdict, "It left before the batch was finished.")
