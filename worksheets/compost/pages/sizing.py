"""The Sizing page: the largest piles for NR 502.12(13)(g), and the pad and leachate of sub. (12)."""

from collections.abc import Iterator

from core.layout.blocks import Block, Boxes, Cell, Column, Hint, Note, Section, Table, column
from core.model.book import Book
from core.programs.sheets import Sheet
from core.rules.declaring import rules_in
from worksheets.compost.calc.duties import owes
from worksheets.compost.calc.pad import leachate_volume
from worksheets.compost.calc.piles import (
    finished_on_site,
    listed_piles,
    pile_ground,
    pile_volume,
    unsized_stages,
    volume_on_site,
    volume_per_acre,
)
from worksheets.compost.records.materials import Feedstock
from worksheets.compost.records.piles import Pad, Stock, Surface
from worksheets.compost.records.standards import Practice
from worksheets.compost.rules import design_standards, plan_sizes, tier
from worksheets.compost.rules import pad as pad_rules
from worksheets.compost.terms import Duty
from worksheets.shared.site.facility import Storm
from worksheets.shared.site.windrows import Pile, Shape, Stage


def _piles(book: Book) -> Iterator[Block]:
    def top(row: Pile) -> Cell:
        return row.top if row.shape.value is Shape.TRAPEZOID else ""

    def length(row: Pile) -> Cell:
        return "" if row.shape.value is Shape.CONE else row.length

    def off_pad(row: Pile) -> Cell:
        return row.off_pad if row.stage.value is Stage.STAGING else ""

    piles, stock = book.rows(Pile), book.form(Stock)
    sizes: list[Column[Pile]] = [
        column(Pile.name, width=1.7),
        column(Pile.stage, width=1.3),
        column(Pile.shape, width=1.3),
        column(Pile.count, width=0.7),
        Column(Pile.length.heading, length, numeric=True, width=0.8),
        column(Pile.width, width=0.8),
        column(Pile.height, width=0.8),
        Column(Pile.top.heading, top, numeric=True, width=0.8),
        column(Pile.aisle, width=0.7),
    ]
    yield Hint("Give the largest that each kind of pile will be, and how many there will be at once.")
    yield Table("Windrows and piles", piles, sizes, kind=Pile)
    results: list[Column[Pile]] = [
        Column("Name", book.name, width=1.7),
        Column("Volume (cy)", lambda row: pile_volume(book, row), numeric=True),
        Column("Ground with aisles (ft²)", lambda row: pile_ground(book, row), numeric=True),
        Column("Volume per acre (cy)", lambda row: volume_per_acre(book, row), numeric=True),
    ]
    if owes(book, Duty.PAD).is_true:
        results.append(Column(Pile.off_pad.heading, off_pad, width=0.7, help=Pile.off_pad.help))
    if piles:
        if stock.skipped.value or (unsized_stages(book) and owes(book, Duty.PLAN).is_true):
            yield stock.skipped
        yield Table("Volumes", piles, results)
    yield Boxes([volume_on_site(book), finished_on_site(book).named("Finished compost on site", "cy", 0)])
    if not listed_piles(book, finished=True) or not stock.finished.is_blank:
        yield stock.finished


def _room(book: Book) -> Iterator[Block]:
    if book.rows(Pile):
        yield book.form(Pad).working_area
    yield book.form(Practice).room


def _pad(book: Book) -> Iterator[Block]:
    pad, storm = book.form(Pad), book.form(Storm)
    yield pad.surface
    if pad.surface.value is Surface.OTHER:
        yield from (pad.approved, pad.approval)
    yield pad.area
    yield from (
        pad.collected,
        pad.treated,
        pad.basin_area,
        storm.depth,
        storm.source,
        leachate_volume(book),
        pad.capacity,
    )
    yield Note("The leachate is all the rain on the pad and the open basin, with nothing taken off for soaking in.")
    storage: list[Column[Feedstock]] = [Column("Material", book.name, width=2), column(Feedstock.off_pad)]
    yield Table("Storage of raw materials", book.rows(Feedstock), storage, empty="No material is listed yet.")


def layout(book: Book) -> Iterator[Block]:
    yield Section("(g) Maximum pile sizes", list(_piles(book)), citation="NR 502.12(13)(g)")
    if owes(book, Duty.DESIGN_STANDARDS).is_true:
        yield Section("Room to operate", list(_room(book)), citation="NR 502.12(11)(e)")
    owed = owes(book, Duty.PAD)
    yield Section(
        "Pad and leachate", list(_pad(book)), citation="NR 502.12(12)", folded="" if owed.is_true else owed.reasons()[0]
    )


SIZING = Sheet(
    "sizing",
    "Sizing",
    "NR 502.12(11)(e), (12), (13)(g)",
    layout=layout,
    rules=[
        plan_sizes.pile_sizes,
        tier.drawn_piles,
        plan_sizes.pile_capacity,
        design_standards.piles_fit_the_site,
        design_standards.room_to_operate,
        *rules_in(pad_rules),
    ],
)
