"""The Receipts page: each load that arrives, and when it was debagged and mixed in."""

from collections.abc import Iterator

from core.layout.blocks import Block, Column, Hint, Section, Table, column
from core.model.book import Book
from core.programs.sheets import Sheet
from worksheets.compost.law import ProcessLaw
from worksheets.compost.records.logs import Receipt
from worksheets.compost.rules import handling, quantities, tier


def layout(book: Book) -> Iterator[Block]:
    clocks, loads = ProcessLaw.of(book).clocks.number, book.rows(Receipt)
    arrived = [
        column(Receipt.date, width=1.2),
        column(Receipt.time),
        column(Receipt.material, width=1.8),
        column(Receipt.tons),
        column(Receipt.yards),
        column(Receipt.bags, width=1.5),
    ]
    hint = Hint("One row for each load, or for each day's loads of one material. Give the weight, or else the volume.")
    yield Section("Loads received", [hint, Table("Receipts", loads, arrived, kind=Receipt)])
    handled: list[Column[Receipt]] = [
        Column("Load", book.name, width=2.3),
        *(column(field, width=1.15) for field in (Receipt.opened, Receipt.opened_at, Receipt.mixed, Receipt.mixed_at)),
        column(Receipt.batch, width=1.4),
        column(Receipt.cover, width=0.6),
        column(Receipt.odor, width=0.8),
    ]
    hint = Hint(
        f"Open bags within {clocks('bags')}. Mix in grass and canning residuals within {clocks('grass')}, or "
        f"{clocks('odorous')} if odor is a problem. Mix in and cover food, fish, manure and carcasses the same day."
    )
    yield Section("What was done with them", [hint, Table("Handling", loads, handled, empty="No load is listed yet.")])


RECEIPTS = Sheet(
    "receipts",
    "Receipts",
    "NR 502.12(10)(b)",
    layout=layout,
    rules=[
        quantities.receipt,
        tier.receipt_size,
        tier.site_volume,
        handling.bags_opened,
        handling.grass_mixed_in,
        handling.mixed_in_the_same_day,
    ],
)
