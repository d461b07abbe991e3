"""ATCP 51.16 and NR 243.14(1)(b): enough land for the herd requested, and an account of the manure that is made."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from core.model.book import Book, derived, has_rows
from core.programs.evidence import Objection, failures, shown_by, upheld
from core.rules.declaring import rule
from core.rules.verdicts import Status, Verdict, complete, provided, require, when
from core.values.logic import YES, Fact, all_of, at_least, at_most, holds, more_than
from core.values.quantities import Quantity, constant, greatest, total
from core.values.traced import filled
from core.values.units import WHOLE
from worksheets.shared.land.fields import CropField, acres_held
from worksheets.shared.site.animal_units import animal_units
from worksheets.spreading.calc.balance import plans_from, source_covers, stock_fits
from worksheets.spreading.calc.farm import keeps_livestock
from worksheets.spreading.calc.hauling import stocks_of, years_hauled
from worksheets.spreading.calc.reconciliation import account_of
from worksheets.spreading.calc.supply import current_sources, supplied
from worksheets.spreading.records.applications import Application
from worksheets.spreading.records.manure import Estimate, Source, Stock
from worksheets.spreading.rules.capacity import capacities, capacity_of
from worksheets.storage.calc.routing import all_routed, inflows, streams_through, unstored
from worksheets.storage.calc.structures import last_in_line

USUAL_TOLERANCE = Quantity(Decimal(10), unit="%")
"""No rule sets one."""


def any_typed(book: Book) -> bool:
    """Whether any source's yearly amount is typed, because it is drawn from no storage."""
    return any(source.storage.is_blank for source in current_sources(book))


def _other_manure(book: Book) -> Iterator[Objection]:
    yield from failures(book, has_enough)
    for inflow in () if any_typed(book) else unstored(book):
        yield from shown_by(book, inflow, inflow.hauled, "It is not stored, and every source is drawn from a storage.")


@derived
def _covers_the_herd(book: Book) -> Fact:
    """Whether the sources take in all the manure of the herd requested."""
    estimate, drawn = book.form(Estimate), {source.storage.value for source in current_sources(book)}
    missed = [book.name(each) for each in last_in_line(book) if each.id not in drawn and streams_through(book, each)]
    return all_of(
        upheld(book, estimate.all_listed, _other_manure),
        at_least(estimate.herd_size, animal_units(book)) if any_typed(book) else YES,
        all_routed(book).said(lambda: "") if drawn - {None} and inflows(book) else YES,
        holds(not missed, otherwise=f"No source is drawn from {', '.join(missed)}."),
    )


def can_take(book: Book, nutrient: str, *, known_only: bool = False) -> Quantity:
    """The pounds of nitrogen or of phosphate that the fields can take in an average year."""
    each = capacities(book, nutrient)
    if known_only:
        each = filled(each) or each
    label = f"{'N' if nutrient == 'nitrogen' else 'P₂O₅'} that the fields can take"
    return total(each).given(has_rows(CropField, book.rows(CropField))).settled().named(label, "lb", 0)


def _enough(book: Book, nutrient: str) -> Verdict:
    """Met where the fields can take a year's supply. Those not yet described need not be, if the others suffice."""
    supply = supplied(book, nutrient).settled()
    enough = at_least(can_take(book, nutrient, known_only=True), supply)
    enough = enough if enough.is_true else at_least(can_take(book, nutrient), supply)

    def fix() -> str:
        counted = (field for field in book.rows(CropField) if getattr(capacity_of(book, field), nutrient).value)
        taken, acres = enough.actual.value, total(acres_held(book, field) for field in counted).value
        if not (taken and acres and enough.margin):
            return "Add land."
        return f"Add about {-enough.margin * acres / taken:,.0f} acres like these, or keep fewer animals."

    verdict = provided(_covers_the_herd(book), require(enough, fix), "Count all the manure of the herd requested.")
    return when(keeps_livestock(book), verdict, "The farm keeps no livestock.")


@rule("spreading.land-nitrogen", "ATCP 51.16(1)(a), NR 243.14(1)(b)", "Enough land for the nitrogen")
def enough_for_nitrogen(book: Book) -> Verdict:
    """The fields that the farm may use must be able to take the available nitrogen in a year's manure from the most
    animal units requested.
    """
    return _enough(book, "nitrogen")


@rule("spreading.land-phosphorus", "ATCP 51.16(1)(a), NR 243.14(1)(b)", "Enough land for the phosphorus")
def enough_for_phosphorus(book: Book) -> Verdict:
    """The fields that the farm may use must be able to take the P₂O₅ in a year's manure from the most animal units
    requested.
    """
    return _enough(book, "phosphate")


def accountable(book: Book) -> Sequence[Source]:
    return current_sources(book) if keeps_livestock(book).is_true and book.rows(Application) else []


@rule(
    "spreading.reconciled", "NR 243.19(3)(c), ATCP 51.16(2)", "Manure made, stored and spread agree", each=accountable
)
def accounted_for(book: Book, source: Source) -> Verdict:
    """The manure that today's herd makes should agree with what was spread, given away and added to storage. This is
    Headland's own check, and the farm sets the gap that is allowed.
    """
    account, tolerance = account_of(book, source), book.form(Estimate).tolerance.otherwise(USUAL_TOLERANCE)
    size = greatest(account.gap, constant(0) - account.gap).named("Gap", account.gap.unit, 0)
    verdict = require(
        at_most(size, (account.produced * tolerance / WHOLE).named("Gap let pass", size.unit, 0)),
        otherwise=Status.ADVICE,
    )
    if verdict.status is not Status.ADVICE:
        return verdict
    is_missing = more_than(account.gap, 0).is_true
    return verdict.but(
        message="Manure is not accounted for." if is_missing else "More was spread than today's herd should make.",
        fix="Check the log, the amounts on hand and the yearly estimate.",
    )


def _measured(book: Book) -> Sequence[Source | None]:
    """The sources that have measurements. None stands for measurements that name no source."""
    sources = () if keeps_livestock(book).is_false else (*book.rows(Source), None)
    return [each for each in sources if book.where(Stock, Stock.source, each and each.id)]


@rule("spreading.stock-fits", "NR 151.08(2), NR 243.19(3)(c)", "Manure on hand fits its storage", each=_measured)
def fits_its_storage(book: Book, source: Source | None) -> Verdict:
    """Each measurement of manure on hand needs a date that has come, and may be no more than the source's storage
    holds. This is Headland's own check of the records.
    """
    rows = book.where(Stock, Stock.source, source and source.id)
    if source is None:
        return complete(*(row.source for row in rows))
    fits = all_of(*(stock_fits(book, source, row) for row in rows))
    return require(fits, "Correct the measurement, or the storage that the source is drawn from.")


def _drawn_on(book: Book) -> Sequence[Source]:
    sources = () if keeps_livestock(book).is_false else book.rows(Source)
    return [each for each in sources if plans_from(book, each) or stocks_of(book, each) or years_hauled(book, each)]


@rule(
    "spreading.source-covers",
    "NR 243.19(3)(c), ATCP 51.16(2)",
    "No more is spread or planned than a source has",
    each=_drawn_on,
)
def has_enough(book: Book, source: Source) -> Verdict:
    """No more manure may be logged or planned from a source than it could have held and received by then. This is
    Headland's own check of the records.
    """
    return require(source_covers(book, source), "Correct the log, the plan, or the amounts on hand or made.")
