"""The day's sheet for the hauler: the fields to keep off, and how much each of the others may take."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from core.model.book import Book
from core.programs.catalog import catalog_of
from core.rules.findings import Finding
from core.values.traced import Traced
from reports.documents.parts import Column, Cover, Form, Part, Prose, Row, Section, Table, Tone, is_entered
from worksheets.shared.land.fields import CropField
from worksheets.shared.land.trial import cited
from worksheets.spreading.calc.manure import unit_today
from worksheets.spreading.calc.today import conditions_asked, handling_asked
from worksheets.spreading.records.applications import Today
from worksheets.spreading.rules.advice import Answer, advice, why


def hauler_sheet(book: Book, findings: Sequence[Finding]) -> Iterator[Part]:
    today, fields = book.form(Today), book.rows(CropField)
    by_answer = {answer: [each for each in fields if advice(book, each).answer is answer] for answer in Answer}
    barred, allowed = (
        by_answer[Answer.NO] + by_answer[Answer.UNKNOWN],
        by_answer[Answer.GO] + by_answer[Answer.CONDITIONS],
    )
    yield Cover(
        "Spreading sheet for the hauler", catalog_of(book).site_name(book), parts=list(_conditions(book, today))
    )
    columns: list[Column[CropField]] = [
        Column("Field", CropField.name.of),
        Column("Why", partial(_why_barred, book), width=4),
    ]
    yield Section("Do not spread", [Table(barred, columns, empty="No field is barred.")])
    yield Section("May be spread", [_allowed(book, allowed)])


def _conditions(book: Book, today: Today) -> Iterator[Part]:
    if today.date.is_blank:
        yield Prose("No date is entered, so no field may be spread on this sheet.", tone=Tone.WARNING)
    else:
        stop = ", and these conditions. Stop at any ponding or runoff, or if the weather changes."
        yield Prose("Good only for ", today.date, stop, tone=Tone.STRONG)
    lines: list[Sequence[Traced[Any]]] = [handling_asked(today), conditions_asked(book, today)[1:]]
    yield Form([Row(*entered) for line in lines if (entered := list(filter(is_entered, line)))])


def _why_barred(book: Book, field: CropField) -> str:
    found = advice(book, field)
    if found.answer is Answer.NO:
        return f"Fails: {cited(found.reasons[0])}"
    return "Not known: entries are lacking or disagree."


def _allowed(book: Book, fields: Sequence[CropField]) -> Table[CropField]:
    unit, of = unit_today(book).value, partial(advice, book)
    most, left = (
        (f"Highest rate ({unit.plural}/acre)", f"Room left ({unit.plural})") if unit else ("Highest rate", "Room left")
    )
    columns: list[Column[CropField]] = [
        Column("Field", CropField.name.of, width=1.15),
        Column(most, lambda field: of(field).rate, numeric=True),
        Column(left, lambda field: of(field).left, numeric=True),
        Column("Conditions", lambda field: " ".join(of(field).conditions) or "None", width=2.7),
        Column("What limits the rate", partial(why, book), width=2.7),
    ]
    return Table(fields, columns, empty="No field may be spread.")
