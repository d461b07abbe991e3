"""TODO NR 502.12(13)(g) and ch. NR 520: whether a closure estimate is needed, and the proof of financial"""

import re
from collections.abc import Iterator

from core.model.book import Book, has_happened
from core.programs.evidence import Objection, upheld
from core.rules.declaring import rule
from core.rules.verdicts import Verdict, require, when, worst
from core.values.logic import all_of, answered, equal, holds, less_than
from core.values.quantities import total
from worksheets.compost.calc.closure import closure_cost, needs_estimate, proof_needed
from worksheets.compost.calc.piles import volume_on_site
from worksheets.compost.law import SiteLaw
from worksheets.compost.records.plan import Cost, Estimate
from worksheets.compost.rules.applicability import excused_from
from worksheets.compost.terms import Duty

_YARDS = re.compile(r"(?:c\W*y|cu(?:bic)?\W*y(?:ar)?d|y(?:ar)?d)s?\W*[3³]?", re.IGNORECASE)
_OTHER_BULK = re.compile(r"ton|load|truck|trip", re.IGNORECASE)


def _left_unpriced(book: Book) -> Iterator[Objection]:
    """Removal that is priced by the ton or the load cannot be compared with a volume."""
    costs = book.rows(Cost)
    if (free := equal(closure_cost(book), 0)).value:
        yield Objection("The items come to nothing.", free)
    by_yard = [each.quantity for each in costs if _YARDS.fullmatch(each.unit.text)]
    if by_yard and not any(_OTHER_BULK.search(each.unit.text) for each in costs):
        priced, on_site = total(by_yard).named("Priced", "cy", 0), volume_on_site(book)
        if (short := less_than(priced, on_site)).value:
            yield Objection(f"The items price {priced}, but the site holds {on_site} raw and in process.", short)


@rule("compost.closure-exemption", "NR 502.12(13)(g)", "Excused: closure cost")
def closure_exemption(book: Book) -> Verdict | None:
    return excused_from(book, Duty.PLAN)


@rule("compost.closure-estimate", "NR 502.12(13)(g)", "Closure cost estimate")
def closure_estimate(book: Book) -> Verdict:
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
    return when(needs_estimate(book), verdict, "No volume is past its threshold.")
