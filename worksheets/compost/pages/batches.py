"""The Batches and Temperatures pages."""

from collections.abc import Iterator

from core.layout.blocks import Block, Boxes, Column, Hint, Note, Section, Table, column
from core.layout.columns import columns_for
from core.model.book import Book
from core.programs.sheets import Sheet
from core.values.dates import show_date
from worksheets.compost.calc.batches import all_batches
from worksheets.compost.calc.drawings import daily_chart
from worksheets.compost.calc.temperatures import ancestors, reduction_progress, temperature_history
from worksheets.compost.pages.day_grid import day_grid
from worksheets.compost.records.logs import Batch, Method, Move, Reading
from worksheets.compost.records.piles import Stock
from worksheets.compost.rules import batch_records, class_a, operating_standards


def temperature_chart(book: Book, batch: Batch) -> Iterator[Block]:
    record, made = temperature_history(book, batch, None), reduction_progress(book, batch, None)
    if earlier := [book.name(each) for each in ancestors(book, batch)]:
        yield Note(f"Made from: {', '.join(earlier)}.")
    if not record.inherited:
        yield Boxes(
            [made.hot_days, made.longest_run, made.turnings]
            if batch.method.value is Method.WINDROW
            else [made.hot_days, made.hours]
        )
    if chart := daily_chart(book, batch):
        yield chart
    if record.start and record.start != batch.started.value and not earlier:
        yield Note(f"Days count from {show_date(record.start)}, the day after the last raw material went in.")


def layout(book: Book) -> Iterator[Block]:
    begun = [
        column(Batch.name, width=1.5),
        column(Batch.method, width=1.6),
        column(Batch.started, width=1.1),
        column(Batch.mix, width=1.3),
    ]
    insulated = [Batch.insulated] if book.where(Batch, Batch.method, Method.STATIC_PILE) else []
    answers = [column(field, width=0.8) for field in (Batch.class_a, Batch.aerobic, *insulated)]
    yield Section("Batches", [Table("Batches", all_batches(book), [*begun, *answers], kind=Batch)])
    ended: list[Column[Batch]] = [
        Column("Batch", book.name, width=1.5),
        column(Batch.finished),
        column(Batch.tons),
        column(Batch.yards),
    ]
    hint = Hint("Give the weight or the volume. The other follows from the bulk density.")
    yield Section(
        "Finished compost",
        [
            hint,
            Table("Finished compost", all_batches(book), ended, empty="No batch is listed yet."),
            book.form(Stock).density,
        ],
    )
    moves = Table("Merges and splits", book.rows(Move), [column(field) for field in Move.fields.values()], kind=Move)
    hint = Hint(
        "A split carries its parent's readings. "
        "Adding anything that has not finished pathogen reduction starts the count again."
    )
    yield Section("Merges and splits", [hint, moves])
    for batch in reversed(all_batches(book)):
        yield Section(book.name(batch), list(temperature_chart(book, batch)), citation=batch.method.text, key=batch.id)


def readings_layout(book: Book) -> Iterator[Block]:
    hint = Hint(
        "Tab goes across, Enter starts the next batch, and Alt+Right the next day. Initials carry down. "
        "A static pile or vessel needs the "
        "time. Ctrl+P prints this grid as a sheet for the yard."
    )
    yield Section("A day's readings", [day_grid(book), hint], printed=False)
    hint = Hint(
        "Import a yard sheet or a logger's file here, or type a reading in °C or a probe's second one of the day. "
        "A class A batch needs one every day from its start date until pathogen reduction is done."
    )
    table = Table("Temperatures", book.rows(Reading), columns_for(Reading.fields.values()), kind=Reading, wide=True)
    yield Section("All readings", [hint, table])


BATCHES = Sheet(
    "batches",
    "Batches",
    "NR 502.12(15)(a)3.",
    layout=layout,
    rules=[
        batch_records.move_names_its_batch,
        batch_records.batch_is_described,
        operating_standards.pathogen_reduction,
        operating_standards.too_hot,
    ],
)


TEMPERATURES = Sheet(
    "temperatures",
    "Temperatures and turnings",
    "NR 502.12(15)(a)3.",
    short="Temperatures",
    layout=readings_layout,
    rules=[
        batch_records.temperature_record,
        batch_records.future_reading,
        batch_records.reading_names_its_batch,
        class_a.readings_suffice,
    ],
)
