"""The Receipts page: each load that arrives, and when it was debagged and mixed in."""

from collections.abc import Iterator

from core.layout.blocks import Block, Hint, Section, Table, column
from core.model.book import Book
from core.programs.sheets import Sheet
from worksheets.compost.law import ProcessLaw
from worksheets.compost.records.logs import Bags, Receipt
from worksheets.compost.rules import handling, quantities, tier


def _is_bagged(load: Receipt) -> bool:
    return Receipt.bags.raw(load) not in (None, Bags.NONE)


def layout(book: Book) -> Iterator[Block]:
    clocks = ProcessLaw.of(book).clocks.number
    # What a load of food needs comes first, and is in view without scrolling.
    columns = [
        column(Receipt.date, width=1.25),
        column(Receipt.material, width=1.8),
        column(Receipt.tons, width=0.8),
        column(Receipt.yards, width=0.8),
        column(Receipt.bags, width=1.5),
        column(Receipt.mixed, width=1.25),
        column(Receipt.batch, width=1.3),
        column(Receipt.cover, width=0.7),
        column(Receipt.opened, width=1.25, applies=_is_bagged),
        column(Receipt.time),
        column(Receipt.opened_at, applies=_is_bagged),
        column(Receipt.mixed_at),
        column(Receipt.odor),
    ]
    hint = Hint(
        "One row for each load, or for each day's loads of one material. Give the weight, or else the volume. "
        f"Open bags within {clocks('bags')}. Mix in grass and canning residuals within {clocks('grass')}, or "
        f"{clocks('odorous')} if odor is a problem. Mix in and cover food, fish, manure and carcasses the same day."
    )
    table = Table("Receipts", book.rows(Receipt), columns, kind=Receipt, wide=True, lead=2)
    yield Section("Loads received", [hint, table])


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
