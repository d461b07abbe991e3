"""Manure sources and their analyses."""

from collections.abc import Iterator
from functools import partial

from core.layout.blocks import Block, Hint, Section, Table
from core.layout.columns import StandIns, columns_for
from core.model.book import Book
from core.model.fields import Fields
from core.programs.sheets import Sheet
from core.rules.declaring import rules_in
from worksheets.spreading.calc.manure import NUTRIENTS, animal_of, basis_of, stated
from worksheets.spreading.calc.supply import yearly_entry
from worksheets.spreading.records.manure import Analysis, Results, Source
from worksheets.spreading.rules import sources

_FIGURES = (Results.solids, *NUTRIENTS)


def layout(book: Book) -> Iterator[Block]:
    stand_ins: StandIns = {
        **{each: partial(stated, book, field=each) for each in _FIGURES},
        Results.basis: basis_of,
        Results.reported: lambda row: row.reported_as,
        Source.animal: partial(animal_of, book),
        Source.yearly: partial(yearly_entry, book),
    }
    results: Fields = [*_FIGURES, Results.basis, Results.reported]
    rest: Fields = [Source.animal, Source.typical, Source.yearly, Results.laboratory, Results.coliform, Source.density]
    columns = columns_for([Source.name, Source.state, *results, *rest], stand_ins)
    hint = Hint("Enter total nutrients, not the first-year figures: Headland works those out for each application.")
    yield Section("Sources", [hint, Table("Manure sources", book.rows(Source), columns, kind=Source, wide=True)])
    columns = columns_for(
        [Analysis.source, Analysis.sampled, *results, Results.laboratory, Results.coliform], stand_ins
    )
    hint = Hint(
        "Add each new analysis here. Typing over the source's own figures would change its past applications too."
    )
    yield Section(
        "Later analyses",
        [hint, Table("Manure analyses", book.rows(Analysis), columns, kind=Analysis, wide=True, lead=2)],
    )


SOURCES = Sheet(
    "sources",
    "Manure sources and analyses",
    "NR 243.14(2)(f), A2809",
    short="Manure sources",
    layout=layout,
    rules=rules_in(sources),
)
