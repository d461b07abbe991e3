"""Crops and yields by crop year, with A2809's nitrogen need, credits and removal."""

from collections import defaultdict
from collections.abc import Iterator

from core.layout.blocks import Action, Block, Column, Hint, Note, Section, Table
from core.layout.columns import StandIns, columns_for
from core.model.book import Book
from core.model.fields import Fields
from core.programs.sheets import Sheet
from core.rules.declaring import rules_in
from core.rules.verdicts import Remedy
from core.values.quantities import Quantity
from worksheets.shared.land.crops import CROPS, CropYear, is_a, needs_of, nutrient_removed, previous_crop, ratio_of
from worksheets.spreading.pages import fertility
from worksheets.spreading.rules import crops


def _details(book: Book, title: str, columns: list[Column[CropYear]]) -> Table[CropYear]:
    return Table(
        title,
        book.rows(CropYear),
        [Column("Field and year", book.name, width=1.9), *columns],
        wide=True,
        empty="No crop is listed yet.",
    )


def _legume_needs(book: Book) -> Iterator[Action]:
    """A2809 has no figure for the N that a legume removes, so one that is typed is offered for the like years."""
    alike = defaultdict(list)
    for row in book.rows(CropYear):
        if is_a(row.crop, "legume").value and row.goal.value is not None:
            alike[row.crop.text, row.goal.text].append(row)
    for (crop, goal), rows in alike.items():
        typed = {(row.need.value, row.source.value): row for row in rows if row.need.value and row.source.value}
        if len(typed) == 1 and (empty := [row for row in rows if row.need.is_blank and row.source.is_blank]):
            (model,) = typed.values()
            entries = [(row, each, each.raw(model)) for row in empty for each in (CropYear.need, CropYear.source)]
            others = f"{len(empty):,} more {'row' if len(empty) == 1 else 'rows'}"
            yield Action(Remedy(f"Use {model.need.text} lb N for {others} of {crop} with a goal of {goal}", entries))


def need_stand_ins(book: Book) -> StandIns:
    """What is shown and printed for a crop's empty figures."""
    return {
        CropYear.previous: lambda row: row.previous.otherwise(previous_crop(book, row)),
        CropYear.ratio: ratio_of,
        CropYear.need: lambda row: row.need.otherwise(needs_of(book, row).need),
        CropYear.legume_credit: lambda row: row.legume_credit.otherwise(needs_of(book, row).legume_credit),
        CropYear.carryover: lambda row: needs_of(book, row).carryover,
        CropYear.removal: lambda row: needs_of(book, row).removal,
    }


def _figures(book: Book) -> Iterator[Block]:
    stand_ins = need_stand_ins(book)

    def potash(row: CropYear) -> Quantity:
        return nutrient_removed(book, row, "potash").named("K₂O removed", "lb/acre")

    yield Hint(
        "Figures in gray are A2809's. The plan's own figure can be typed over any of them, with its source. "
        "For a legume, type the N that it removes and its source once, and a button offers them for the like rows."
    )
    columns = [
        *columns_for([CropYear.previous, CropYear.need, CropYear.legume_credit, CropYear.carryover], stand_ins),
        Column("N need less credits (lb/acre)", lambda row: needs_of(book, row).allowance, numeric=True, width=1.2),
        *columns_for([CropYear.removal], stand_ins),
        Column("K₂O removed (lb/acre)", potash, numeric=True),
        *columns_for([CropYear.stand, CropYear.ratio, CropYear.source], stand_ins),
    ]
    yield _details(book, "Nutrient needs", columns)
    yield from _legume_needs(book)
    yield Note("Credit for manure in the log is taken application by application, so it is not shown here.")


def layout(book: Book) -> Iterator[Block]:
    before: Fields = [CropYear.field, CropYear.year, CropYear.crop, CropYear.goal, CropYear.harvest]
    unit = Column[CropYear]("Unit", lambda row: CROPS.rows[row.crop.value].note if row.crop.value else "", width=1.9)
    columns = [
        *columns_for(before),
        unit,
        *columns_for([CropYear.p_index, CropYear.planted, CropYear.harvested, CropYear.straw]),
    ]
    hint = Hint("One row for each field and year, through the end of the rotation that is under way.")
    yield Section("Crops", [hint, Table("Crops", book.rows(CropYear), columns, kind=CropYear, wide=True, lead=2)])
    yield Section("Nitrogen and phosphorus", list(_figures(book)), citation="UW-Extension A2809")
    yield Section("Phosphate, potash and lime", list(fertility.needs(book)), citation="UW-Extension A2809")
    yield Section("Lime", list(fertility.liming(book)))
    hint = Hint("These are asked for only near water, in winter, or where crop cover takes the place of tillage.")
    ground = _details(
        book,
        "Cover and tillage",
        columns_for([CropYear.cover_crop, CropYear.residue, CropYear.tillage, CropYear.practices]),
    )
    yield Section("Cover and tillage", [hint, ground])


CROP_PAGE = Sheet(
    "crops", "Crops and yields", "UW-Extension A2809", short="Crops", layout=layout, rules=rules_in(crops)
)
