"""A permitted CAFO's winter emergencies, and headland stacks."""

from collections.abc import Iterator

from core.layout.blocks import Block, Hint, Section, Table
from core.layout.columns import columns_for
from core.model.book import Book
from core.programs.sheets import Sheet
from core.rules.declaring import rules_in
from worksheets.spreading.calc.farm import is_cafo
from worksheets.spreading.calc.winter import all_stacks
from worksheets.spreading.records.winter import Emergency, Stack
from worksheets.spreading.rules import emergencies, stacks


def layout(book: Book) -> Iterator[Block]:
    hint = Hint("Name the emergency in each application that it covers. Table 5 then limits the field and the rate.")
    emergency_table = Table(
        "Winter emergencies", book.rows(Emergency), columns_for(Emergency.fields.values()), kind=Emergency
    )
    no_permit = "The farm holds no WPDES permit." if is_cafo(book).is_false and not emergency_table.rows else ""
    yield Section(
        "Emergency spreading of liquid manure", [hint, emergency_table], citation="NR 243.14(7)(d)", folded=no_permit
    )
    stack_table = Table(
        "Headland stacks", all_stacks(book), columns_for(Stack.fields.values()), kind=Stack, wide=True, lead=2
    )
    yield Section(
        "Headland stacks", [Hint("One row for each time that a site is used."), stack_table], citation="NR 243.141"
    )


WINTER = Sheet(
    "winter",
    "Emergencies and headland stacks",
    "NR 243.14(7)(d), NR 243.141",
    short="Emergencies, stacks",
    layout=layout,
    rules=rules_in(emergencies, stacks),
)
