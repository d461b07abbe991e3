"""A2809's chapter 5: the lime that brings a field to the pH that its crops want, and the lime that it has had."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from core.model.book import Book
from core.model.fields import ChoiceField, DateField, LinkField, NumberField
from core.model.records import Form, Record
from core.values.choices import Choice, Option
from core.values.logic import Fact, all_of, answered, any_of, asking_for, at_most, equal, less_than, more_than, pick
from core.values.quantities import Quantity, constant, greatest, least, total
from core.values.units import WHOLE
from worksheets.shared.land.crops import crop_year_of, crops_of, soil_test_for
from worksheets.shared.land.fields import CropField
from worksheets.shared.land.phosphate_potash import crops_ahead
from worksheets.shared.land.soil_results import Reading, adjusted_mean, as_typed, mean_of, samples_for
from worksheets.shared.land.soil_tests import SoilSample
from worksheets.shared.law import Agronomy, Fertility

Grade = Fertility.lime_grades.shipped.options()
_FORMULA_GRADE = "60-69"
_NONE = constant(0, "tons/acre")


class LimeSupply(Form, table="lime-supply", title="Lime"):
    grade = ChoiceField("Grade of lime to buy", Grade, help="Its neutralizing index. Rates are given in this grade.")


class Liming(Record, table="lime-applications", title="Lime applied"):
    field = LinkField("Field", CropField).known_as("Field name")
    date = DateField("Date", help="Or when it will be.")
    rate = NumberField("Lime", "tons/acre", most=50).known_as("Rate")
    grade = ChoiceField("Grade", Grade, help="Leave it empty for the grade that the farm buys.")
    key = (field, date)
    future_dates = (date,)


class Acidity(NamedTuple):
    """One sample's results, or those typed for the field."""

    water: Quantity
    buffer: Quantity
    samples: int


def lime_grade(book: Book) -> Choice[Option]:
    return book.form(LimeSupply).grade.otherwise(Choice(Grade(_FORMULA_GRADE)))


def _in_grade(book: Book, tons: Quantity, grade: Choice[Option]) -> Quantity:
    """Tons of one grade as tons of the grade that the farm buys."""
    index, bought = Fertility.of(book).lime_grades, lime_grade(book)
    return (tons * index.chosen(grade) / index.chosen(bought)).given(grade, bought)


def _limings(book: Book, field: CropField) -> list[tuple[int, Liming]]:
    """Each with its crop year."""
    rows = (row for row in book.where(Liming, Liming.field, field.id) if not row.rate.is_zero)
    return [(crop_year_of(crops_of(book, field), day), row) for row in rows if (day := row.date.value)]


def lime_applied(book: Book, field: CropField, year: int, after: date = date.min) -> Quantity:
    """The lime put on for a crop year, in the grade that the farm buys. It is blank while a row has no date."""
    dated = answered(*(row.date for row in book.where(Liming, Liming.field, field.id)))
    rows = (row for its_year, row in _limings(book, field) if its_year == year and row.date.or_latest > after)
    tons = total(_in_grade(book, row.rate, row.grade.otherwise(lime_grade(book))) for row in rows)
    return tons.given(dated).named("Lime applied", "tons/acre", 1)


def _awaits_a_test(book: Book, field: CropField, year: int) -> Fact:
    """Whether an earlier crop had lime that the soil test cannot show, being from before it or too soon after."""
    settling, tested = Fertility.of(book).lime_limits.number("settling"), soil_test_for(book, field, year).day
    earlier = (row for its_year, row in _limings(book, field) if its_year < year)
    return any_of(*(tested.before(row.date.plus(settling, "Lime has reacted by")) for row in earlier))


def target_ph(book: Book, field: CropField, year: int) -> Quantity:
    """As chosen, or else the highest that the coming crops want. It must be chosen if the table lacks one of them."""
    law = Fertility.of(book)
    if not field.target_ph.is_blank:
        return law.lime_formulas.chosen(field.target_ph, "target").given(field.target_ph).named("Target pH", places=1)
    column, crops = "organic" if field.is_organic.is_true else "mineral", crops_ahead(book, field, year)
    tabled = law.demands.shipped
    if not crops or not all(row.crop.value in tabled.rows and tabled.shipped(row.crop.value, column) for row in crops):
        return Quantity(None, "Target pH", (asking_for(field.target_ph),))
    wanted = greatest(*(law.demands.chosen(row.crop, column).given(row.crop) for row in crops))
    return wanted.given(field.is_organic).named("Target pH", places=1)


def _acidities(book: Book, field: CropField, year: int) -> list[Acidity]:
    if samples := samples_for(book, field, year, CropField.ph, SoilSample.ph):
        return [Acidity(each.ph, each.buffer_ph, each.count) for each in samples]
    return [Acidity(as_typed(book, field, year, CropField.ph), as_typed(book, field, year, CropField.buffer_ph), 1)]


def _formula(book: Book, target: Quantity, soil: Acidity) -> Quantity:
    table = Fertility.of(book).lime_formulas
    row = next((each for each in table.shipped.rows if equal(target, table.number(each, "target")).is_true), None)
    if row is None:
        return Quantity(None, parts=(target,))
    tons = table.number(row, "constant") - table.number(row, "buffer") * soil.buffer
    water = table.number(row, "water") * soil.water
    return greatest(tons + water if table.shipped.tagged(row, "added") else tons - water, _NONE)


def _field_need(book: Book, target: Quantity, acid: Sequence[Acidity]) -> Quantity:
    """The mean need of the samples that have one, in 60-69 lime for the usual depth of tillage."""
    needs = [Reading(_formula(book, target, each), each.samples) for each in acid]
    mean, margin = mean_of(needs), Fertility.of(book).averaging.number("lime_under")
    return adjusted_mean(book, needs, lambda each: mean - each, margin).named("Need for 60-69 lime", "tons/acre", 2)


def _depth_factor(book: Book, field: CropField) -> Quantity:
    table, depth = Fertility.of(book).plow_depths, field.plow_depth
    if depth.is_blank:
        return table.number("to-7", "factor")
    tests = {row: at_most(depth, table.number(row, "most")) for row in ("to-7", "to-8", "to-9")}
    row = next((each for each, test in tests.items() if test.is_true), "deeper")
    return table.number(row, "factor").given(*tests.values())


def _rate(book: Book, field: CropField, year: int, need: Quantity) -> Quantity:
    """A need for 60-69 lime as a rate of the grade that is bought, rounded and within the chapter's limits."""
    law, usual = Fertility.of(book), Choice(Grade(_FORMULA_GRADE))
    limit, index = law.lime_limits.number, law.lime_grades
    potato = any(row.crop.value in Agronomy.potato_yields.shipped.rows for row in crops_ahead(book, field, year))
    finer = more_than(index.chosen(lime_grade(book)), index.chosen(usual))
    step = limit("step_potato" if potato else "step_fine" if finer.is_true else "step")
    rounded = (_in_grade(book, greatest(need, limit("least")), usual) / step).round(0) * step
    lean = all_of(
        field.is_sandy,
        less_than(soil_test_for(book, field, year).organic_matter, limit("lean")),
        less_than(need, limit("lean_under")),
    )
    return pick(lean, limit("lean_rate"), least(rounded, limit("most_potato" if potato else "most")))


def tabled_lime(book: Book, field: CropField, year: int) -> Quantity:
    if not (waiting := _awaits_a_test(book, field, year)).is_false:
        return _NONE.given(waiting)
    limit, soils = Fertility.of(book).lime_limits.number, _acidities(book, field, year)
    target = target_ph(book, field, year)
    if not (known := answered(target, *(each.water for each in soils))).is_true:
        return Quantity(None, parts=(known,))
    tests = [less_than(each.water, target - limit("margin")) for each in soils]
    acid = [each for each, test in zip(soils, tests, strict=True) if test.is_true]
    share = WHOLE * sum(each.samples for each in acid) / sum(each.samples for each in soils)
    few = less_than(share.named("Samples that need lime", "%", 0), limit("limed_share"))
    if few.is_true or not acid:
        rate = _NONE
    else:
        rate = _rate(book, field, year, _field_need(book, target, acid) * _depth_factor(book, field))
    if (surface := less_than(field.surface_ph, target - limit("margin"))).is_true:
        rate = greatest(rate, limit("topdressed").given(surface))
    return rate.given(few, waiting, *tests)
