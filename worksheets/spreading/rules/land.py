"""TODO Whether there is enough land for the herd requested, and whether the manure made has been accounted for."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from decimal import Decimal
from typing import NamedTuple

from core.model.book import Book, derived, has_rows
from core.programs.evidence import Objection, failures, shown_by, upheld
from core.rules.declaring import rule
from core.rules.verdicts import Status, Verdict, complete, provided, require, when
from core.values.logic import YES, Fact, all_of, at_least, at_most, holds
from core.values.quantities import Quantity, constant, greatest, total
from core.values.units import DAYS_PER_YEAR, WHOLE
from worksheets.shared.land.applications import YEAR
from worksheets.shared.land.fields import CropField, acres_held
from worksheets.shared.site.animal_units import animal_units, animal_units_today
from worksheets.spreading.calc.balance import plans_from, source_covers, stock_fits
from worksheets.spreading.calc.capacity import current_sources, supplied, yearly_entry
from worksheets.spreading.calc.hauling import spread_between, stocks_of, years_hauled
from worksheets.spreading.calc.manure import latest
from worksheets.spreading.records.hauling import Stock
from worksheets.spreading.records.land import Estimate
from worksheets.spreading.records.manure import Source
from worksheets.spreading.records.records import Application
from worksheets.spreading.rules.capacity import capacities, capacity_of
from worksheets.spreading.rules.farm import keeps_livestock
from worksheets.storage.calc.routing import all_routed, inflows, streams_through, unstored
from worksheets.storage.calc.structures import last_in_line

USUAL_TOLERANCE = Quantity(Decimal(10), unit="%")
"""No rule sets one."""


def any_typed(book: Book) -> bool:
    return any(source.storage.value is None for source in current_sources(book))


def _other_manure(book: Book) -> Iterator[Objection]:
    yield from failures(book, "spreading.source-covers")
    for inflow in () if any_typed(book) else unstored(book):
        yield from shown_by(book, inflow, inflow.hauled, "It is not stored, and every source is drawn from a storage.")


@derived
def _covers_the_herd(book: Book) -> Fact:
    estimate, drawn = book.form(Estimate), {source.storage.value for source in current_sources(book)}
    missed = [book.name(each) for each in last_in_line(book) if each.id not in drawn and streams_through(book, each)]
    return all_of(
        upheld(book, estimate.all_listed, _other_manure),
        at_least(estimate.herd_size, animal_units(book)) if any_typed(book) else YES,
        all_routed(book).said(lambda: "") if drawn - {None} and inflows(book) else YES,
        holds(not missed, otherwise=f"No source is drawn from {', '.join(missed)}."),
    )


def can_take(book: Book, nutrient: str, *, known_only: bool = False) -> Quantity:
    each = capacities(book, nutrient)
    if known_only:
        each = [pounds for pounds in each if pounds.value is not None] or each
    label = f"{'N' if nutrient == 'nitrogen' else 'P₂O₅'} that the fields can take"
    return total(each).given(has_rows(CropField, book.rows(CropField))).settled().named(label, "lb", 0)


def _enough(book: Book, nutrient: str) -> Verdict:
    """Fields that are not yet described need not be, if the others suffice."""
    supply = supplied(book, nutrient).settled()
    enough = at_least(can_take(book, nutrient, known_only=True), supply)
    enough = enough if enough.value else at_least(can_take(book, nutrient), supply)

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
    return _enough(book, "nitrogen")


@rule("spreading.land-phosphorus", "ATCP 51.16(1)(a), NR 243.14(1)(b)", "Enough land for the phosphorus")
def enough_for_phosphorus(book: Book) -> Verdict:
    return _enough(book, "phosphate")


class Account(NamedTuple):
    first: date
    last: date
    produced: Quantity
    spread: Quantity
    transferred: Quantity
    stored: Quantity
    gap: Quantity


def _made_today(book: Book, source: Source) -> Quantity:
    """Rain and runoff do not shrink with the herd."""
    storage, typed_for = book.follow(source.storage), book.form(Estimate).herd_size
    share = animal_units_today(book) / (animal_units(book) if storage else typed_for.otherwise(animal_units(book)))
    if storage and source.yearly.value is None and (streams := streams_through(book, storage)):
        share = total(each.yearly * share if each.grows_with_herd else each.yearly for each in streams)
        share /= total(each.yearly for each in streams)
    return yearly_entry(book, source) * share


@derived
def account_of(book: Book, source: Source) -> Account:
    """Between the last two measurements. Without two, the later one recent, it is the last year."""
    today, manure = book.as_of.or_latest, latest(book, source)
    stocks = stocks_of(book, source)[-2:]
    first, last, stored, transferred = today - timedelta(YEAR), today, constant(0), constant(0)
    if len(stocks) > 1 and stocks[-1][0] > first:
        (first, opening), (last, closing) = stocks
        stored, transferred = closing.amount - opening.amount, closing.transferred.otherwise(transferred)
    unit = manure.unit.value.plural if manure.unit.value else ""
    produced = (_made_today(book, source) * (last - first).days / DAYS_PER_YEAR).named("Produced", unit, 0)
    spread = spread_between(book, source, first, last).named("Spread", unit, 0)
    transferred, stored = transferred.named("Given or sold", unit, 0), stored.named("Added to storage", unit, 0)
    gap = (produced - spread - transferred - stored).named("Not accounted for", unit, 0)
    return Account(first, last, produced, spread, transferred, stored, gap)


def accountable(book: Book) -> Sequence[Source]:
    return current_sources(book) if keeps_livestock(book).value and book.rows(Application) else []


@rule(
    "spreading.reconciled", "NR 243.19(3)(c), ATCP 51.16(2)", "Manure made, stored and spread agree", each=accountable
)
def accounted_for(book: Book, source: Source) -> Verdict:
    account, tolerance = account_of(book, source), book.form(Estimate).tolerance.otherwise(USUAL_TOLERANCE)
    size = greatest(account.gap, constant(0) - account.gap).named("Gap", account.gap.unit, 0)
    verdict = require(
        at_most(size, (account.produced * tolerance / WHOLE).named("Gap let pass", size.unit, 0)),
        otherwise=Status.ADVICE,
    )
    if verdict.status is not Status.ADVICE:
        return verdict
    more = (account.gap.value or 0) > 0
    return verdict._replace(
        message="Manure is not accounted for." if more else "More was spread than today's herd should make.",
        fix="Check the log, the amounts on hand and the yearly estimate.",
    )


def _measured(book: Book) -> Sequence[Source | None]:
    """None stands for measurements that name no source."""
    sources = () if keeps_livestock(book).value is False else (*book.rows(Source), None)
    return [each for each in sources if book.where(Stock, Stock.source, each and each.id)]


@rule("spreading.stock-fits", "NR 151.08(2), NR 243.19(3)(c)", "Manure on hand fits its storage", each=_measured)
def fits_its_storage(book: Book, source: Source | None) -> Verdict:
    rows = book.where(Stock, Stock.source, source and source.id)
    if source is None:
        return complete(*(row.source for row in rows))
    fits = all_of(*(stock_fits(book, source, row) for row in rows))
    return require(fits, "Correct the measurement, or the storage that the source is drawn from.")


def _drawn_on(book: Book) -> Sequence[Source]:
    sources = () if keeps_livestock(book).value is False else book.rows(Source)
    return [each for each in sources if plans_from(book, each) or stocks_of(book, each) or years_hauled(book, each)]


@rule(
    "spreading.source-covers",
    "NR 243.19(3)(c), ATCP 51.16(2)",
    "No more is spread or planned than a source has",
    each=_drawn_on,
)
def has_enough(book: Book, source: Source) -> Verdict:
    return require(source_covers(book, source), "Correct the log, the plan, or the amounts on hand or made.")
