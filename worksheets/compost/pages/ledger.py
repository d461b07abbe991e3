"""The Ledger page: compost that is sold, given away or used."""

from collections.abc import Iterator

from core.layout.blocks import Block, Hint, Section, Table, column
from core.model.book import Book
from core.programs.sheets import Sheet
from worksheets.compost.calc.ledger import ledger_entries
from worksheets.compost.records.logs import OpeningStock, Outgoing
from worksheets.compost.rules import class_a, quantities


def layout(book: Book) -> Iterator[Block]:
    columns = [
        column(field, width=1.6 if field in (Outgoing.recipient, Outgoing.batch) else 1)
        for field in Outgoing.fields.values()
    ]
    hint = Hint("Give the weight, or else the volume. Customers' names are never printed or embedded in a report.")
    yield Section("Ledger", [hint, Table("Ledger", book.rows(Outgoing), columns, kind=Outgoing)])
    if ledger_entries(book, None):
        yield Section("Compost from no listed batch", [book.form(OpeningStock).yards])


LEDGER = Sheet(
    "ledger",
    "Compost sold, given away or used",
    "NR 502.12(15)(b)4.",
    short="Ledger",
    layout=layout,
    rules=[quantities.ledger_entry, class_a.class_a_claim, quantities.batch_balance, quantities.ledger_balance],
)
