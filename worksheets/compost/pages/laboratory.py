"""The Laboratory results page: the samples of finished compost, beside the class A limits."""

from collections.abc import Iterator, Sequence

from core.layout.blocks import Block, Column, Hint, Note, Section, Table, column
from core.model.book import Book
from core.programs.sheets import Sheet
from worksheets.compost.calc.laboratory import limit_in_words, samples
from worksheets.compost.records.laboratory import LIMITS, Parameter, Result, Sample
from worksheets.compost.rules import class_a, monitoring

_SAMPLES_ACROSS = 4


def result_tables(book: Book, shown: Sequence[Sample]) -> Iterator[Block]:
    def of(sample: Sample) -> Column[str]:
        return Column(
            book.name(sample),
            lambda row: book.slot(Result, sample, Parameter(row)).result,
            numeric=True,
            help=Result.result.help,
        )

    for start in range(0, len(shown), _SAMPLES_ACROSS):
        columns: list[Column[str]] = [
            Column("Parameter", lambda row: LIMITS.rows[row].label, width=1.5),
            Column("Class A limit", lambda row: limit_in_words(book, row), width=1.7),
            *map(of, shown[start : start + _SAMPLES_ACROSS]),
        ]
        yield Table(f"Results from sample {start + 1}", list(LIMITS.rows), columns, kind=Result)
    if shown:
        yield Note(
            "One of the two pathogen tests is enough, and one of the last three, but any that is reported counts. "
            "The limits bind only class A compost."
        )


def sample_table(shown: Sequence[Sample], *, editable: bool = True) -> Table[Sample]:
    columns = [
        column(field, width=1 if field in (Sample.date, Sample.certified) else 1.3) for field in Sample.fields.values()
    ]
    return Table("Samples", shown, columns, kind=Sample if editable else None, empty="No sample is on record.")


def layout(book: Book) -> Iterator[Block]:
    yield Section("Samples of finished compost", [sample_table(samples(book))])
    hint = Hint("A laboratory's own “Pass” refers to looser federal limits, so enter its numbers.")
    if samples(book):
        yield Section("Results", [hint, *result_tables(book, samples(book))], citation="Tables 1 and 2")


LABORATORY = Sheet(
    "laboratory",
    "Laboratory results",
    "NR 502.12(15)(a)1.",
    layout=layout,
    rules=[monitoring.sample_tested, monitoring.sample_method, class_a.sample_outside_the_tables],
)
