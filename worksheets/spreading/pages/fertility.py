"""The parts of the Fields and Crops pages that A2809's phosphate, potash and lime rates need."""

from collections.abc import Callable, Iterator
from typing import Any

from core.layout.blocks import Block, Column, Hint, Table
from core.layout.columns import StandIns, columns_for
from core.model.book import Book
from core.model.fields import NumberField
from core.values.quantities import Quantity
from core.values.traced import Traced
from worksheets.shared.land.crops import CropYear
from worksheets.shared.land.fields import CropField
from worksheets.shared.land.lime import Liming, lime_grade, target_ph
from worksheets.shared.land.phosphate_potash import PHOSPHATE, POTASH, soil_class
from worksheets.shared.land.recommendations import TYPED_NEEDS, Nutrient, recommended
from worksheets.shared.land.soil_results import mean_result, potassium_level
from worksheets.shared.land.soil_tests import SoilSample
from worksheets.spreading.calc.season import season_year


def soil_fertility(book: Book) -> Iterator[Block]:
    year = season_year(book)

    def mean(entry: NumberField, result: NumberField) -> Callable[[CropField], Quantity]:
        return lambda field: entry.of(field).otherwise(mean_result(book, field, year, entry, result))

    stand_ins: StandIns = {
        CropField.soil_k: lambda field: field.soil_k.otherwise(potassium_level(book, field, year).round(0)),
        CropField.ph: mean(CropField.ph, SoilSample.ph),
        CropField.buffer_ph: mean(CropField.buffer_ph, SoilSample.buffer_ph),
    }
    entries = [*stand_ins, CropField.surface_ph, CropField.target_ph, CropField.plow_depth, CropField.irrigated]
    columns = [Column("Field", book.name, width=1.5), *columns_for(entries, stand_ins)]
    yield Hint("Only the recommendations use these. A result that you type belongs to the “Soil test date” above.")
    yield Table("Potash and lime", book.rows(CropField), columns, wide=True, empty="No field is listed yet.")


def needs(book: Book) -> Iterator[Block]:
    def of_row(figure: Callable[..., Traced[Any]], *more: object) -> Callable[[CropYear], Any]:
        def cell(row: CropYear) -> Traced[Any]:
            field, year = book.follow(row.field), row.year.value
            return figure(book, field, year, *more) if field and year else Quantity(None)

        return cell

    def need(nutrient: Nutrient) -> list[Column[CropYear]]:
        entry, tabled = TYPED_NEEDS[nutrient], of_row(recommended, nutrient)
        return columns_for([entry], {entry: lambda row: entry.of(row).otherwise(tabled(row))})

    columns = [
        Column[CropYear]("Field and year", book.name, width=1.9),
        *(column for nutrient in TYPED_NEEDS for column in need(nutrient)),
        Column[CropYear]("Soil P class", of_row(soil_class, PHOSPHATE), width=1.4),
        Column[CropYear]("Soil K class", of_row(soil_class, POTASH), width=1.4),
        Column[CropYear]("Target pH", of_row(target_ph), numeric=True),
        *columns_for([CropYear.source]),
    ]
    yield Hint("Figures in gray are A2809's, before credits. One that you type over them counts once it has a source.")
    yield Table("Phosphate, potash and lime", book.rows(CropYear), columns, wide=True, empty="No crop is listed yet.")


def liming(book: Book) -> Iterator[Block]:
    stand_ins: StandIns = {Liming.grade: lambda row: row.grade.otherwise(lime_grade(book))}
    yield lime_grade(book)
    yield Hint("Once a field is limed, no more is recommended for later crops until it has been tested again.")
    yield Table("Lime applied", book.rows(Liming), columns_for(Liming.fields.values(), stand_ins), kind=Liming, lead=2)
