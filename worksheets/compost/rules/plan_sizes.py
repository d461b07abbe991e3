"""NR 502.12(13)(g): the largest size of each pile, and the closure costs that large volumes bring under ch. NR 520."""

import re
from collections.abc import Iterator

from core.model.book import Book, has_happened, has_rows
from core.programs.evidence import Objection, shown_by, upheld
from core.rules.declaring import rule
from core.rules.verdicts import Verdict, complete, require, when, worst
from core.values.logic import YES, Fact, all_of, answered, equal, holds, in_doubt, less_than, more_than
from core.values.quantities import total
from worksheets.compost.calc.closure import closure_cost, needs_estimate, proof_needed
from worksheets.compost.calc.drawn import within_typed_sizes
from worksheets.compost.calc.expansion import operation_began
from worksheets.compost.calc.materials import feedstocks
from worksheets.compost.calc.piles import pile_volume, piles_hold_the_stock, unsized_stages, volume_on_site
from worksheets.compost.law import SiteLaw
from worksheets.compost.records.approvals import Approval
from worksheets.compost.records.logs import Receipt
from worksheets.compost.records.piles import SkippedStage, Stock
from worksheets.compost.records.plan import Cost, Estimate
from worksheets.compost.rules.applicability import excused_from, if_owed, unless_it_is_an_expansion
from worksheets.compost.rules.approvals import comes_first, licensing_day, unless_left_from_before
from worksheets.compost.terms import Duty
from worksheets.shared.site.windrows import Pile, Stage

_YARDS = re.compile(r"(?:c\W*y|cu(?:bic)?\W*y(?:ar)?d|y(?:ar)?d)s?\W*[3³]?", re.IGNORECASE)


_OTHER_BULK = re.compile(r"ton|load|truck|trip", re.IGNORECASE)


def _skipped_stages_in_use(book: Book) -> Iterator[Objection]:
    stock = book.form(Stock)
    if SkippedStage.STAGING in stock.skipped.ticked:
        for feedstock in feedstocks(book):
            yield from shown_by(book, feedstock, feedstock.off_pad)
        for load in book.rows(Receipt):
            if Receipt.mixed.raw(load) not in (None, Receipt.date.raw(load)):
                yield from shown_by(book, load, load.mixed.after(load.date))
    if SkippedStage.FINISHED in stock.skipped.ticked:
        yield from shown_by(book, stock, more_than(stock.finished, 0))


def _every_stage_is_sized(book: Book) -> Fact:
    skipped, unsized = book.form(Stock).skipped, unsized_stages(book)
    excused = {Stage(each) for each in skipped.ticked}
    if lacking := [stage.label.lower() for stage in unsized if stage not in excused]:
        words = f"No pile is sized for these stages: {', '.join(lacking)}."
        return in_doubt(words, (has_rows(Pile, ()),))
    return upheld(book, answered(skipped), _skipped_stages_in_use) if unsized else YES


def sizes_agree_with_the_map(book: Book) -> Verdict:
    return require(within_typed_sizes(book), "Correct the map, or the table of piles.")


@rule("compost.pile-sizes", "NR 502.12(13)(g)", "Largest size of each pile")
def pile_sizes(book: Book) -> Verdict:
    """The plan must give the largest volume, height and width of its staging, composting, curing and finished piles."""
    piles = book.rows(Pile)
    entries = (entry for pile in piles for entry in (pile.name, pile.stage, pile_volume(book, pile)))
    verdict = complete(has_rows(Pile, piles), *entries)
    if piles:
        verdict = worst(verdict, require(_every_stage_is_sized(book), "Give the size of that stage's pile."))
    return if_owed(book, Duty.PLAN, worst(verdict, sizes_agree_with_the_map(book)))


@rule("compost.pile-capacity", "NR 502.12(13)(g)", "The piles hold the material on site")
def pile_capacity(book: Book) -> Verdict | None:
    """This is Headland's own check. At their largest, the plan's piles must hold the most that is kept on site."""
    held = piles_hold_the_stock(book)
    if not held.is_false and not held.parts:
        return None
    return if_owed(book, Duty.PLAN, require(held, "Add the piles that hold the rest, or correct the volumes on site."))


@rule("compost.closure-exemption", "NR 502.12(13)(g)", "Excused: closure cost")
def closure_exemption(book: Book) -> Verdict | None:
    """A site that owes no plan of operation needs no estimate of closure costs."""
    return excused_from(book, Duty.PLAN)


def _left_unpriced(book: Book) -> Iterator[Objection]:
    """Removal that is priced by the ton or the load cannot be compared with a volume."""
    costs = book.rows(Cost)
    if (free := equal(closure_cost(book), 0)).is_true:
        yield Objection("The items come to nothing.", free)
    by_yard = [each.quantity for each in costs if _YARDS.fullmatch(each.unit.text)]
    if by_yard and not any(_OTHER_BULK.search(each.unit.text) for each in costs):
        priced, on_site = total(by_yard).named("Priced", "cy", 0), volume_on_site(book)
        if (short := less_than(priced, on_site)).is_true:
            yield Objection(f"The items price {priced}, but the site holds {on_site} raw and in process.", short)


@rule("compost.closure-estimate", "NR 502.12(13)(g)", "Closure cost estimate")
def closure_estimate(book: Book) -> Verdict:
    """The plan must estimate the cost of removing all waste and compost if the site will hold over
    {SiteLaw.closure_triggers[yard]} of yard residuals and wood, {SiteLaw.closure_triggers[other]} of other
    source-separated material, or {SiteLaw.closure_triggers[food]} of food residuals. The estimate must be renewed every
    {SiteLaw.estimate_life}, and Headland adds {SiteLaw.contingency} for contingencies.
    """
    estimate, proof = book.form(Estimate), proof_needed(book)
    sourced = answered(
        estimate.dated, proof, *(entry for each in book.rows(Cost) for entry in (each.item, each.unit, each.source))
    )
    whole = all_of(sourced, upheld(book, estimate.whole, _left_unpriced))
    whole = whole.said(lambda: f"Proof of {proof} is due before licensing.")
    lapses = estimate.dated.plus(SiteLaw.of(book).estimate_life)
    current = holds(
        (~book.as_of.after(lapses)).value, lapses, otherwise=lambda: f"The estimate lapsed on {lapses.text}."
    )
    verdict = worst(
        require(whole, "Add the costs that are missing."),
        require(has_happened(book, estimate.dated), "Correct the date."),
        require(current, "Make a new estimate."),
    )
    return when(needs_estimate(book), verdict, "No volume exceeds its threshold.")


@rule("compost.financial-proof", "NR 502.12(13)(g)", "Financial proof before licensing")
def financial_proof(book: Book) -> Verdict:
    """A site that needs a closure estimate must prove that it can pay those costs before it is licensed or operates."""
    proof, advice = book.form(Approval).proof, "Give DNR the proof with the license application."
    in_time = worst(
        comes_first(book, proof, licensing_day(book), advice), comes_first(book, proof, operation_began(book), advice)
    )
    in_time = unless_left_from_before(book, in_time, proof)
    verdict = when(needs_estimate(book), unless_it_is_an_expansion(book, in_time), "No closure estimate is needed.")
    return if_owed(book, Duty.PLAN, verdict)
