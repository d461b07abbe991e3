"""Whether there is enough land for the herd requested, and whether the manure made has been accounted for."""

from collections.abc import Iterator
from functools import partial

from core.layout.blocks import Block, Boxes, Column, Hint, Note, Rated, Section, Table
from core.layout.columns import columns_for
from core.model.book import Book
from core.programs.sheets import Sheet
from core.rules.declaring import rules_in
from core.values.dates import show_date
from worksheets.shared.land.fields import CropField, acres_held
from worksheets.shared.site.animal_units import animal_units
from worksheets.spreading.calc.farm import keeps_livestock
from worksheets.spreading.calc.reconciliation import account_of
from worksheets.spreading.calc.supply import supplied, supply_of, yearly_entry
from worksheets.spreading.records.manure import Estimate, Source, Stock
from worksheets.spreading.rules import land
from worksheets.spreading.rules.capacity import capacity_of, whether_counted
from worksheets.spreading.rules.land import USUAL_TOLERANCE, accountable, any_typed, can_take


def covering_the_herd(book: Book) -> Iterator[Block]:
    """The entries that show whether the yearly amounts are those of the whole herd."""
    estimate = book.form(Estimate)
    yield from [estimate.herd_size, animal_units(book)] if any_typed(book) else []
    yield estimate.all_listed


def _manure(book: Book) -> Iterator[Block]:
    of = partial(supply_of, book)
    columns: list[Column[Source]] = [
        Column("Source", book.name, width=1.5),
        *columns_for([Source.storage, Source.yearly], {Source.yearly: partial(yearly_entry, book)}),
        Column("Unit", lambda row: of(row).amount.unit, width=0.6),
        Column("Available N (lb)", lambda row: "" if row.retired.value else of(row).nitrogen, numeric=True),
        Column("P₂O₅ (lb)", lambda row: "" if row.retired.value else of(row).phosphate, numeric=True),
        *columns_for([Source.retired]),
    ]
    yield Table("Manure in a year", book.rows(Source), columns, empty="No source is listed yet.")
    yield from covering_the_herd(book)
    yield Note("Nitrogen is counted as if injected, with the second- and third-year credits that it builds up.")


def _accounts(book: Book) -> Iterator[Block]:
    of = partial(account_of, book)
    columns: list[Column[Source]] = [
        Column("Source", book.name, width=1.3),
        Column("Period", lambda row: f"{show_date(of(row).first)} to {show_date(of(row).last)}", width=1.6),
        Column("Unit", lambda row: of(row).produced.unit, width=0.5),
        Column("Produced", lambda row: of(row).produced, numeric=True),
        Column("Spread", lambda row: of(row).spread, numeric=True),
        Column("Given or sold", lambda row: of(row).transferred, numeric=True),
        Column("Added to storage", lambda row: of(row).stored, numeric=True),
        Column("Not accounted for", lambda row: of(row).gap, numeric=True),
    ]
    yield Table("Reconciliation", accountable(book), columns, empty="Nothing is logged yet.")
    yield book.form(Estimate).tolerance.otherwise(USUAL_TOLERANCE)
    yield Hint(
        "The period runs between a source's last two measurements. Without a recent pair, it is the last 365 days."
    )
    yield stock_table(book)


def stock_table(book: Book) -> Table[Stock]:
    return Table("Manure on hand", book.rows(Stock), columns_for(Stock.fields.values()), kind=Stock, lead=2)


def layout(book: Book) -> Iterator[Block]:
    if keeps_livestock(book).is_false:
        yield Section("Land for the herd", [], folded="The farm keeps no livestock.")
        return
    boxes = [
        Boxes([supplied(book, each), "vs.", can_take(book, each, known_only=True)])
        for each in ("nitrogen", "phosphate")
    ]
    yield Section("For the most animal units requested", boxes)
    yield Section("Manure in a year", list(_manure(book)))
    columns: list[Column[CropField]] = [
        Column("Field", book.name, width=1.3),
        Column("Available acres", partial(acres_held, book), numeric=True),
        Column("N (lb)", lambda field: capacity_of(book, field).nitrogen, numeric=True),
        Column("P₂O₅ (lb)", lambda field: capacity_of(book, field).phosphate, numeric=True),
        Column("Status", lambda field: Rated(*whether_counted(book, field)), width=3),
    ]
    note = Note("An average year of each rotation. A field takes no more phosphorus than comes with its nitrogen.")
    yield Section(
        "What the fields can take",
        [Table("Field capacity", book.rows(CropField), columns, empty="No field is listed yet."), note],
    )
    yield Section("Manure made by today's herd, stored and spread", list(_accounts(book)))


LAND = Sheet(
    "land",
    "Is there enough land?",
    "ATCP 51.16, NR 243.14(1)",
    short="Enough land?",
    layout=layout,
    rules=rules_in(land),
)
