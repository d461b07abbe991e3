"""A crop year's need, credits and balance for each field, what is left to buy, and the manure that is not placed."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from core.layout.blocks import Block, Boxes, Cell, Column, Note, Section, Table
from core.model.book import Book
from core.programs.sheets import Sheet
from core.values.traced import blank_places
from worksheets.shared.land.crops import crops_of
from worksheets.shared.land.fields import CropField
from worksheets.shared.land.lime import lime_grade
from worksheets.shared.land.recommendations import Nutrient
from worksheets.spreading.calc.nutrient_balance import Balance, balance_of
from worksheets.spreading.calc.purchases import fields_of_season, takes_up_only, to_buy
from worksheets.spreading.calc.season import Season, SeasonManure, manure_for, season_year
from worksheets.spreading.records.manure import Source

_MOST_NAMED = 5
_TERMS = {
    "recommended": "Recommended",
    "legume_credit": "Legume credit",
    "manure_credit": "Earlier manure and other credits",
    "manure": "Manure",
    "fertilizer": "Fertilizer or lime",
    "short": "Short",
}


class _Line(NamedTuple):
    field: CropField
    nutrient: Nutrient


def _listed(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {more:,} more" if more > 0 else "")


def _purchases(book: Book, year: int) -> Iterator[Block]:
    purchases = {nutrient: to_buy(book, year, nutrient) for nutrient in Nutrient}
    yield Boxes([each.amount for each in purchases.values()])
    left_out: dict[str, list[str]] = {}
    for nutrient, each in purchases.items():
        if each.left_out:
            left_out.setdefault(_listed([book.name(field) for field in each.left_out]), []).append(nutrient.label)
    for fields, nutrients in left_out.items():
        yield Note(f"Not in the total for {', '.join(nutrients)}, for lack of entries: {fields}.")
    yield Note(f"What is short, with what is entered for a day still to come. Lime is grade {lime_grade(book).text}.")


def _fields(book: Book, year: int, fields: Sequence[CropField]) -> Table[CropField]:
    def crop(field: CropField) -> str:
        return row.crop.text if (row := crops_of(book, field).get(year)) else ""

    def short(nutrient: Nutrient, field: CropField) -> Cell:
        figure = balance_of(book, field, year, nutrient).short
        is_room = takes_up_only(book, field, year, nutrient) and (figure.value or 0) >= 0
        return "Legume" if is_room else figure

    def lacks(field: CropField) -> str:
        if year not in crops_of(book, field):
            return f"A crop for {year}"
        figures = (short(each, field) for each in Nutrient)
        blanks = blank_places(each for each in figures if not isinstance(each, str) and each.is_blank)
        return _listed(list(dict.fromkeys(each.field.label if each.field else each.record.title for each in blanks)))

    columns: list[Column[CropField]] = [
        Column("Field", book.name, width=1.3),
        Column("Crop", crop, width=1.7),
        *(Column(f"{each.label} ({each.unit})", partial(short, each), numeric=True, width=0.9) for each in Nutrient),
        Column("Still needs", lacks, width=2),
    ]
    return Table("Short or over", fields, columns, empty="No field is listed yet.")


def _terms(book: Book, year: int, fields: Sequence[CropField]) -> Table[_Line]:
    def term(index: int, line: _Line) -> Cell:
        return balance_of(book, line.field, year, line.nutrient)[index]

    columns: list[Column[_Line]] = [
        Column("Field", lambda line: book.name(line.field), width=1.3),
        Column("Nutrient", lambda line: f"{line.nutrient.label}, {line.nutrient.unit}", width=1.3),
        *(Column(_TERMS[name], partial(term, index), numeric=True) for index, name in enumerate(Balance._fields)),
    ]
    lines = [_Line(field, nutrient) for field in fields for nutrient in Nutrient]
    return Table("Need and credits", lines, columns, lead=2, empty="No field is listed yet.")


def manure_table(book: Book, year: int) -> Table[Source]:
    def of(source: Source) -> SeasonManure:
        return manure_for(book, source, year)

    def not_placed(source: Source) -> Cell:
        left = of(source).unplaced
        return f"{left.text.lstrip('-−')} over" if (left.value or 0) < 0 else left

    columns: list[Column[Source]] = [
        Column("Source", book.name, width=1.5),
        Column("Unit", lambda source: of(source).made.unit, width=0.5),
        Column("Made in a year", lambda source: of(source).made, numeric=True),
        Column("Logged", lambda source: of(source).logged, numeric=True),
        Column("Planned", lambda source: of(source).planned, numeric=True),
        Column("Not placed", not_placed, numeric=True),
    ]
    return Table("Manure placed", book.rows(Source), columns, empty="No source is listed yet.")


def layout(book: Book) -> Iterator[Block]:
    fields = fields_of_season(book, year := season_year(book))
    yield Section("Fertilizer and lime to buy", [book.form(Season).year, *_purchases(book, year)])
    note = Note("Averaged over each field's acres. A legume takes up manure's nitrogen, but none is bought for it.")
    yield Section("Short (+) or over (−)", [_fields(book, year, fields), note])
    yield Section("Manure made and placed", [manure_table(book, year)])
    note = Note("What is recommended for a legume is the nitrogen that it may be given, not what it lacks.")
    yield Section("Need and credits", [_terms(book, year, fields), note], citation="A2809, chapters 5 to 9")


NUTRIENT_BALANCE = Sheet("nutrient-balance", "Nutrient balance", "UW-Extension A2809", layout=layout)
