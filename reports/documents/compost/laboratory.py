"""The laboratory's results for finished compost, and the sheet of them that is given to the public."""

from collections.abc import Iterator, Sequence

from core.model.book import Book
from core.rules.findings import Finding
from reports.documents.parts import Column, Cover, Part, Prose, Section, Table, Tone, column
from reports.documents.sentences import either, facility_name, owner_and_location, stated
from worksheets.compost.calc.laboratory import limit_in_words, samples
from worksheets.compost.law import ProcessLaw
from worksheets.compost.records.laboratory import LIMITS, Parameter, Result, Sample

TITLE = "Compost test results for the public"
_SAMPLES_ACROSS = 4


def sample_table(shown: Sequence[Sample]) -> Table[Sample]:
    columns: list[Column[Sample]] = [
        column(Sample.name),
        column(Sample.date),
        column(Sample.batch, width=1.3),
        column(Sample.laboratory, width=1.5),
        Column("Laboratory and methods", lambda row: either(row.certified, "Approved", "Not approved", "Not stated")),
        column(Sample.report, width=1.5),
    ]
    return Table(shown, columns, caption="Samples of finished compost", empty="No sample is on record.")


def result_tables(book: Book, shown: Sequence[Sample]) -> Iterator[Part]:
    def results_of(sample: Sample) -> Column[str]:
        return Column(
            book.name(sample),
            lambda row: stated(book.slot(Result, sample, Parameter(row)).result, "Not reported"),
            numeric=True,
        )

    for start in range(0, len(shown), _SAMPLES_ACROSS):
        columns: list[Column[str]] = [
            Column("Parameter", lambda row: LIMITS.rows[row].label, width=1.5),
            Column("Class A limit", lambda row: limit_in_words(book, row), width=1.7),
            *map(results_of, shown[start : start + _SAMPLES_ACROSS]),
        ]
        yield Table(
            list(LIMITS.rows), columns, caption="Results beside the class A limits" + ", continued" * bool(start)
        )
    if shown:
        yield Prose(
            "Results are in the limit's units. One of the two pathogen tests is enough, and one of the last three "
            "tests, but any that is reported counts. The limits bind only class A compost.",
            tone=Tone.NOTE,
        )


def provisional_limits(book: Book) -> list[Part]:
    """A warning for a reader who sees only the first page."""
    words = "This is provisional: its limits have not been checked against the published Tables 1 and 2."
    return [Prose(words, tone=Tone.WARNING)] if ProcessLaw.of(book).limits.awaits_check else []


def public_results(book: Book, findings: Sequence[Finding]) -> Iterator[Part]:
    taken = samples(book)
    purpose = Prose(
        "This sheet gives the laboratory's results for the facility's finished compost, beside the State's limits for "
        "class A compost. It does not itself say that any batch is class A."
    )
    warning = provisional_limits(book) if taken else []
    yield Cover(TITLE, facility_name(book), owner_and_location(book), parts=[purpose, *warning])
    yield Section("Samples", [sample_table(taken)], number="1.")
    if taken:
        yield Section("Results", list(result_tables(book, taken)), number="2.", citation="NR 502.12, Tables 1 and 2")
