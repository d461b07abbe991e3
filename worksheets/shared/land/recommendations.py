"""What A2809 recommends for a field's crop, before any credit. No finding rests on it."""

from core.model.book import Book, derived
from core.values.choices import Option
from core.values.logic import answered
from core.values.quantities import Quantity
from worksheets.shared.land.crops import CropYear, crops_of, needs_of, no_crop
from worksheets.shared.land.fields import CropField
from worksheets.shared.land.lime import lime_grade, tabled_lime
from worksheets.shared.land.phosphate_potash import PHOSPHATE, POTASH, tabled_rate


class Nutrient(Option):
    N = "nitrogen", "N"
    P2O5 = "phosphate", "P₂O₅"
    K2O = "potash", "K₂O"
    LIME = "lime", "Lime"

    @property
    def unit(self) -> str:
        return "tons/acre" if self is Nutrient.LIME else "lb/acre"


TYPED_NEEDS = {
    Nutrient.P2O5: CropYear.phosphate_need,
    Nutrient.K2O: CropYear.potash_need,
    Nutrient.LIME: CropYear.lime_need,
}


def _need(book: Book, field: CropField, year: int, nutrient: Nutrient) -> Quantity:
    if (row := crops_of(book, field).get(year)) is None:
        return no_crop(field, year)
    if nutrient is Nutrient.N:
        return needs_of(book, row).allowed
    if not (typed := TYPED_NEEDS[nutrient].of(row)).is_blank:
        return typed.given(answered(row.source))
    if nutrient is Nutrient.LIME:
        return tabled_lime(book, field, year)
    return tabled_rate(book, field, row, PHOSPHATE if nutrient is Nutrient.P2O5 else POTASH)


@derived
def recommended(book: Book, field: CropField, year: int, nutrient: Nutrient) -> Quantity:
    """The rate for an acre. A need that is typed replaces A2809's, once it has a source.

    Nitrogen is the rules' own figure, so for a legume it is what the crop may be given, and not what it lacks.
    """
    need = _need(book, field, year, nutrient)
    if nutrient is Nutrient.LIME:
        return need.named(f"{lime_grade(book).text} lime recommended", nutrient.unit, 1)
    return need.named(f"{nutrient.label} recommended", nutrient.unit, 0)
