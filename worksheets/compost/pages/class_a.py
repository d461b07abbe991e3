"""The Class A page: each batch's certificate under NR 502.12(16), and the records behind it."""

from collections.abc import Iterator
from datetime import date

from core.layout.blocks import Block, Column, Hint, Prose, Section, Table
from core.model.book import Book
from core.programs.sheets import Sheet
from core.rules.verdicts import Status
from core.values.dates import show_date
from core.values.numbers import show_number
from worksheets.compost.calc.batches import class_a_batches
from worksheets.compost.calc.laboratory import samples_of
from worksheets.compost.calc.temperatures import DayRecord, reduction_progress, temperature_history
from worksheets.compost.law import ProcessLaw
from worksheets.compost.pages.batches import temperature_chart
from worksheets.compost.pages.laboratory import result_tables, sample_table
from worksheets.compost.records.logs import Batch, Method
from worksheets.compost.rules import class_a
from worksheets.compost.rules.class_a import is_class_a
from worksheets.shared.site.people import Applicant


def _certificate(book: Book, batch: Batch) -> Iterator[Block]:
    verdict, name = is_class_a(book, batch), book.name(batch)
    if verdict.status is Status.MET:
        yield Prose(
            f"{name} meets each requirement for class A compost in s. NR 502.12(16), as the record below shows."
        )
        if ProcessLaw.of(book).limits.awaits_check:
            yield Prose("This is provisional: its limits have not been checked against the published Tables 1 and 2.")
    else:
        yield Prose(f"{name} is NOT shown to be class A compost. The findings say why.")
    yield from (batch.method, batch.started, batch.finished, batch.aerobic)
    yield from [batch.insulated] if batch.method.value is Method.STATIC_PILE else []
    yield from temperature_chart(book, batch)


def _daily_record(book: Book, batch: Batch) -> Iterator[Block]:
    record, reached = temperature_history(book, batch, None), reduction_progress(book, batch, None).reached
    rows = [(day, each) for day, each in record.days.items() if reached is None or day <= reached]
    columns: list[Column[tuple[date, DayRecord]]] = [
        Column("Date", lambda row: show_date(row[0])),
        Column("Lowest reading (°F)", lambda row: show_number(row[1].low), numeric=True),
        Column("Turned", lambda row: "Yes" * (row[0] in record.turned)),
    ]
    yield Table(
        "Daily record",
        rows,
        columns,
        empty="Its parent batches hold the record." if record.inherited else "No reading yet.",
    )


def layout(book: Book) -> Iterator[Block]:
    yield Hint(
        "Class A is voluntary. Mark a batch on the Batches page. Once it is finished, its certificate is a report."
    )
    for batch in class_a_batches(book):
        title = "Certificate" if is_class_a(book, batch).status is Status.MET else "Not shown to be class A"
        yield Section(f"{title}: {book.name(batch)}", list(_certificate(book, batch)), key=batch.id)
    if len(class_a_batches(book)) == 1:
        (batch,) = class_a_batches(book)
        taken = samples_of(book, batch)
        yield Section(
            "Daily record until the criteria were met", list(_daily_record(book, batch)), citation="NR 502.12(16)(b)"
        )
        yield Section("Laboratory results", [sample_table(taken, editable=False), *result_tables(book, taken)])
    owner = book.form(Applicant)
    yield Section("Who signs", [owner.legal_name, owner.signer, owner.signer_title], printed=False)


CLASS_A = Sheet(
    "class-a",
    "Class A compost",
    "NR 502.12(16)",
    short="Class A",
    layout=layout,
    rules=[class_a.made_of_sscm, class_a.process, class_a.tested, class_a.within_the_tables],
)
