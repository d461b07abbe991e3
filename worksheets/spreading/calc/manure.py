"""The form and the nutrients of each source's manure, as its analyses and the book values give them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from core.model.book import Book, derived, left_blank
from core.model.conflicts import reconciled
from core.model.fields import NumberField
from core.values.choices import Choice, Option
from core.values.days import Day
from core.values.logic import Fact, answered, at_least, at_most, less_than, on_record
from core.values.quantities import Quantity, constant, least
from core.values.units import POUNDS_PER_TON, THOUSAND_GALLONS, WHOLE
from worksheets.shared.law import Agronomy, CafoLaw, CroplandLaw
from worksheets.shared.site.herd import Species, entered_groups, requested_groups
from worksheets.spreading.calc.farm import is_cafo
from worksheets.spreading.records.applications import Today
from worksheets.spreading.records.manure import BOOK, Analysis, Animal, Basis, Reported, Results, Source, State, Unit
from worksheets.storage.calc.structures import measure_of
from worksheets.storage.records.structures import Measure

_AVAILABILITY = Agronomy.availability.shipped.options()
_LEANEST = Quantity(Decimal(25), unit="%")
"""An analysis with less than this share of a like manure's nutrients is in doubt. No rule sets it."""
_WATER, _DENSITY_SPREAD = Quantity(Decimal("8.34"), unit="lb/gal"), Decimal("0.3")
"""Liquid manure, even with sand in it, weighs within this share of water. No rule sets it."""


_ANIMALS = {
    Species.DAIRY: Animal.CATTLE,
    Species.BEEF: Animal.CATTLE,
    Species.SWINE: Animal.SWINE,
    Species.POULTRY: Animal.POULTRY,
}


NUTRIENTS = (Results.nitrogen, Results.phosphate, Results.potash)


@dataclass(eq=False)
class Manure:
    """A source as one analysis describes it. Nutrients are pounds in the unit of `basis`."""

    solids: Quantity
    nitrogen: Quantity
    phosphate: Quantity
    potash: Quantity
    basis: Choice[Basis]
    density: Quantity
    liquid: Fact
    """Whether it is liquid as NR 151 and NR 243 draw the line for this farm."""
    thin: Fact
    """Whether it is liquid as A2809 and NRCS 590 (2015) draw the line."""
    availability: Choice[Option]
    treated: Fact
    analyzed: Fact
    sampled: Day | None

    def gallons(self, amount: Quantity, unit: Choice[Unit]) -> Quantity:
        return (amount * POUNDS_PER_TON / self.density if unit.value is Unit.TONS else amount).given(unit)

    def tons(self, amount: Quantity, unit: Choice[Unit]) -> Quantity:
        return (amount * self.density / POUNDS_PER_TON if unit.value is Unit.GALLONS else amount).given(unit)

    def pounds(self, content: Quantity, amount: Quantity, unit: Choice[Unit]) -> Quantity:
        if self.basis.value is Basis.TONS:
            return self.tons(amount, unit) * content
        return (self.gallons(amount, unit) * content / THOUSAND_GALLONS).given(self.basis)

    @property
    def unit(self) -> Choice[Unit]:
        return self.basis.mapped({Basis.TONS: Unit.TONS, Basis.GALLONS: Unit.GALLONS})


def stated(book: Book, results: Results, field: NumberField) -> Quantity:
    """A figure, with the book value standing in for a source's own."""
    typical = results.typical if isinstance(results, Source) else Choice(None)
    entry = field.of(results)
    return entry.otherwise(Agronomy.of(book).book_values.number(typical.value, field.name)) if typical.value else entry


def basis_of(results: Results) -> Choice[Basis]:
    if not (isinstance(results, Source) and results.typical.value):
        return results.basis
    return results.basis.otherwise(
        Choice(Basis.GALLONS if BOOK.tagged(results.typical.value, "liquid") else Basis.TONS)
    )


def animal_of(book: Book, source: Source) -> Choice[Animal]:
    if typical := source.typical.value:
        named = Choice(next(each for each in Animal if BOOK.tagged(typical, each)))
        return reconciled(book, source.animal, named, "the book value chosen", stands_in=True)
    if source.animal.value:
        listed = [_ANIMALS.get(group.livestock.species, Animal.OTHER) for group in entered_groups(book)]
        other = Choice(listed[0]) if listed and source.animal.value not in listed else None
        return reconciled(book, source.animal, other, "the herd")
    kept = {_ANIMALS.get(group.livestock.species, Animal.OTHER) for group in requested_groups(book)}
    return source.animal.otherwise(Choice(kept.pop())) if len(kept) == 1 else source.animal


def is_sound(book: Book, results: Results) -> Fact:
    """Whether its figures can be read as they stand. A book value fills a gap only in its own unit and form."""
    kind, typical = results.reported_as, results.typical.value if isinstance(results, Source) else None
    mixed = typical and (
        kind.value is Reported.ELEMENTS or (basis_of(results).value is Basis.GALLONS) != BOOK.tagged(typical, "liquid")
    )
    if typical and results.nitrogen.value is None:
        mixed = mixed or at_least(results.solids, Agronomy.of(book).book_values.number(typical, "under")).value
    return ~kind.is_(Reported.AVAILABLE) & Fact(not mixed).said(
        false="The book value is in another unit, or for thinner manure."
    )


def _typical_content(book: Book, source: Source, results: Results, field: NumberField) -> Quantity:
    """The book value for the same animal and unit that is nearest in solids, diluted to this manure's."""
    table, solids, animal = (
        Agronomy.of(book).book_values,
        stated(book, results, Results.solids),
        animal_of(book, source),
    )
    in_gallons = basis_of(results).value is Basis.GALLONS
    alike = [key for key in BOOK.rows if animal.value and BOOK.tagged(key, animal.value)]
    if not (alike := [key for key in alike if BOOK.tagged(key, "liquid") == in_gallons]):
        return Quantity(None)
    if solids.value is None:
        return least(*(table.number(key, field.name) for key in alike))
    nearest = min(alike, key=lambda key: abs((table.number(key, "solids") - solids).value or Decimal(0)))
    usual = table.number(nearest, "solids")
    return table.number(nearest, field.name) * least(solids, usual) / usual


def _content(book: Book, source: Source, results: Results, field: NumberField) -> Quantity:
    """One nutrient as a total or an oxide, weighed against the book value if it is far below that."""
    if not is_sound(book, results).value:
        return Quantity(None, origin=results.reported.place)
    content = stated(book, results, field)
    elemental = results.reported.value is Reported.ELEMENTS and field is not Results.nitrogen
    oxide = Agronomy.of(book).oxides.number(field.name) if elemental else constant(1)
    if field is not Results.potash and field.raw(results) is not None:
        typical = (_typical_content(book, source, results, field) / oxide).round(1)
        if less_than(content * WHOLE, typical * _LEANEST).value:
            content = reconciled(book, content, typical, "A2809's book value for such manure")
    return content * oxide if elemental else content


def _solids(book: Book, source: Source, results: Results) -> Quantity:
    storage = book.follow(source.storage)
    is_solid = at_least(results.solids, CafoLaw.of(book).solid_from).value
    if is_solid and storage and measure_of(book, storage).value is Measure.GALLONS:
        return reconciled(book, results.solids, Agronomy.of(book).liquid_up_to, "its storage, which holds liquid")
    return stated(book, results, Results.solids)


def _density(book: Book, source: Source, liquid: Fact) -> Quantity:
    ratio = (source.density / _WATER).value
    if liquid.value and ratio is not None and abs(ratio - 1) > _DENSITY_SPREAD:
        return reconciled(book, source.density, _WATER, "the weight of water")
    return source.density


@derived
def manure_of(book: Book, source: Source, results: Results) -> Manure:
    """The source's manure as one set of results describes it."""
    solids, by_form = _solids(book, source, results), source.state.is_(State.LIQUID)
    if solids.value is None:
        liquid = thin = by_form if by_form.value is not None else answered(solids)
    else:
        thin, at_cafo = at_most(solids, Agronomy.of(book).liquid_up_to), less_than(solids, CafoLaw.of(book).solid_from)
        liquid = thin | (at_cafo & is_cafo(book))
    animal = animal_of(book, source)
    row: str | None = animal.value
    if animal.value is Animal.CATTLE:
        row = None if thin.value is None else "cattle-liquid" if thin.value else "other"
    strays = left_blank(book, Analysis, Analysis.source)
    dated = answered(*(each.sampled for each in book.where(Analysis, Analysis.source, source.id)), *strays)
    nitrogen, phosphate, potash = (_content(book, source, results, each).given(dated) for each in NUTRIENTS)
    coliform = results.coliform
    return Manure(
        solids,
        nitrogen,
        phosphate,
        potash,
        basis_of(results),
        _density(book, source, liquid),
        liquid.said("The manure is liquid.", "The manure is solid."),
        thin,
        Choice(_AVAILABILITY(row) if row else None, parts=(animal, thin)),
        on_record(coliform) & less_than(coliform, CroplandLaw.of(book).coliform),
        _is_analyzed(results),
        results.sampled if isinstance(results, Analysis) else None,
    )


def _is_analyzed(results: Results) -> Fact:
    figures = (results.solids, results.nitrogen, results.phosphate)
    if isinstance(results, Source) and results.typical.value and any(each.value is None for each in figures):
        return Fact(False, parts=(results.typical,)).said(false="The manure's figures are book values.")
    return answered(*figures)


@derived
def analyses_of(book: Book, source: Source) -> Sequence[tuple[date, Analysis]]:
    rows = book.where(Analysis, Analysis.source, source.id)
    return sorted(((day, row) for row in rows if (day := row.sampled.value)), key=lambda each: each[0])


def results_on(book: Book, source: Source, day: date | None) -> Results:
    """The latest analysis that was known on that day or, before the first, the source's own figures."""
    known = ((sampled, row) for sampled, row in analyses_of(book, source) if sampled <= book.as_of.or_latest)
    return next((row for sampled, row in reversed(list(known)) if sampled <= (day or date.max)), source)


def first_results(book: Book, source: Source) -> Results:
    """The source's own figures, unless it has only analyses."""
    analyses = analyses_of(book, source)
    return analyses[0][1] if analyses and source.nitrogen.value is None and not source.typical.value else source


def manure_on(book: Book, source: Source, day: date | None) -> Manure:
    return manure_of(book, source, results_on(book, source, day))


def latest(book: Book, source: Source) -> Manure:
    """The source's manure as it is known on the date of the check."""
    return manure_on(book, source, book.as_of.value)


def as_analyzed(manure: Manure, amount: Quantity, unit: Choice[Unit]) -> Quantity:
    """An amount of manure in the unit of its analysis."""
    converted = manure.tons(amount, unit) if manure.unit.value is Unit.TONS else manure.gallons(amount, unit)
    return converted.given(manure.unit)


def unit_today(book: Book) -> Choice[Unit]:
    """The unit in which today's manure is measured: gallons if it is liquid, and tons if it is solid."""
    today = book.form(Today)
    if (source := book.follow(today.source)) is None:
        return Choice(None, parts=(today.source,))
    liquid = manure_on(book, source, today.date.value).liquid
    return Choice(None if liquid.value is None else Unit.GALLONS if liquid.value else Unit.TONS, parts=(liquid,))
