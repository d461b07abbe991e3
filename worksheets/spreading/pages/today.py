"""Which fields may be spread on a given day, on screen and as a sheet for the hauler."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from core.layout.blocks import Action, Block, Column, Hint, Note, Prose, Rated, Section, Table
from core.layout.columns import columns_for
from core.model.book import Book
from core.model.fields import Field
from core.programs.sheets import Sheet
from core.rules.checking import rule_findings
from core.rules.verdicts import Remedy, Status
from core.values.logic import at_most
from core.values.numbers import with_unit
from core.values.traced import Traced
from worksheets.shared.land.fields import CropField
from worksheets.shared.land.soil import Method
from worksheets.shared.land.trial import cited, why_no_more, why_not
from worksheets.spreading.calc.cover import growing
from worksheets.spreading.calc.field_conditions import conditions_of
from worksheets.spreading.calc.manure import unit_today
from worksheets.spreading.pages.farm import FARM
from worksheets.spreading.records.applications import OF_THE_DAY, Application, Today
from worksheets.spreading.rules.advice import Answer, advice
from worksheets.spreading.rules.plan import BEHIND_EVERY_APPLICATION

_LOOKS = {
    Answer.GO: Status.MET,
    Answer.CONDITIONS: Status.ADVICE,
    Answer.NO: Status.NOT_MET,
    Answer.UNKNOWN: Status.NEEDS_INPUT,
}


def _how(today: Today) -> list[Traced[Any]]:
    method = today.method.value
    lines: list[Traced[Any]] = [today.source, today.method]
    lines += [today.hours, today.before_rain] if method is Method.INCORPORATED else []
    return [
        *lines,
        *([today.depth] if method not in (None, Method.SURFACE) else []),
        today.pre_tillage,
        today.inhibitor,
    ]


def _conditions(book: Book, today: Today) -> list[Traced[Any]]:
    lines: list[Traced[Any]] = [today.date, today.frozen, today.snow]
    lines += [today.melting] if today.snow.value != 0 or today.melting.value else []
    lines += [today.soil, today.soil_temperature, today.rain]
    lines += [today.runoff_forecast] if today.rain.value or today.runoff_forecast.value else []
    return [*lines, *([today.emergency] if book.rows(Today.emergency.to) else [])]


def _across(name: str, today: Today, lines: Sequence[Traced[Any]]) -> Table[Today]:
    """In one row, which leaves room for the answers."""
    return Table(name, [today], columns_for(each.place.field for each in lines if each.place and each.place.field))


def why(book: Book, field: CropField) -> str:
    found = advice(book, field)
    words = why_not(found.reasons) if found.rate.value is None else why_no_more(found.reasons)
    disputed = (each.cause for each in found.reasons if each.status is Status.NEEDS_INPUT and each.is_adverse)
    return f"{next(disputed, '')} {words}".strip()


def _fields(book: Book, fields: Sequence[CropField], empty: str) -> Table[CropField]:
    unit, of = unit_today(book).value, partial(advice, book)
    most, left = (f"At most ({unit.plural}/acre)", f"Left ({unit.plural})") if unit else ("At most per acre", "Left")
    columns: list[Column[CropField]] = [
        Column("Field", book.name, width=1.15),
        Column("Answer", lambda field: Rated(_LOOKS[answer := of(field).answer], answer.label), width=1.3),
        Column(most, lambda field: of(field).rate, numeric=True, width=1.2),
        Column(left, lambda field: of(field).left, numeric=True, width=0.95),
        Column("Conditions", lambda field: " ".join(of(field).conditions), width=2.1),
        Column("The rule that binds", partial(why, book), width=2.7),
    ]
    return Table("Fields today", fields, columns, empty=empty)


def _log_it(book: Book, today: Today) -> Iterator[Block]:
    unit, field = unit_today(book).value, book.follow(today.field)
    yield from (today.field, today.amount.measured_in(unit.plural if unit else ""))
    if field and unit and today.amount.value and today.date.value:
        row, conditions = Application.of({}), conditions_of(book, field)
        shown = {
            each.place.field
            for each in (*_how(today), *_conditions(book, today), today.field, today.amount)
            if each.place
        }
        values: dict[Field[Any, Any], object] = {
            Application.fields[name]: each.raw(today) for name, each in Today.fields.items() if each in shown
        }
        values |= {Application.unit: unit, Application.acres: conditions.acres.value}
        values[Application.established] = bool(
            growing(conditions, conditions.crop_year(today.date.value), today.date).value
        )
        entries = [(row, each, value) for each, value in values.items()]
        amount = with_unit(today.amount.text, unit.plural)
        words = f"Log {amount} on all {conditions.acres.text} acres of {book.name(field)}"
        if not at_most(today.amount, advice(book, field).left).value:
            yield Prose(f"This is not within what {book.name(field)} may take. If it was spread, log it all the same.")
        yield Action(Remedy(words, [*entries, (today, Today.amount, None)]))
        yield Hint("Then add the loads, the weather and any runoff under Applications.")


def layout(book: Book) -> Iterator[Block]:
    today, now = book.form(Today), book.as_of
    fresh = [(today, each, None) for each in OF_THE_DAY]
    start = Action(Remedy(f"Start afresh for {now.text}", [*fresh, (today, Today.date, now.value)]))
    asked = [_across("The day", today, _conditions(book, today)), _across("The manure", today, _how(today))]
    hint = Hint("Any frost counts. Rain is for the next 24 hours; 0 for none. A new date empties its row.")
    afresh = [start] if today.date.value != now.value else []
    yield Section("The day, the manure and how it goes on", [*afresh, hint, *asked])
    hint = Hint(
        "Each rate is for all the spreadable acres, and counts what is logged but not what is planned. "
        "“Reports and signing” prints this for the hauler."
    )
    title = f"Fields on {today.date.text}" if today.date.value else "Fields"
    held_up = any(each.status.is_open for rule in BEHIND_EVERY_APPLICATION for each in rule_findings(book, rule))
    first = [Hint(f"No field gets a go until the plan is in order, under “{FARM.short}”.")] if held_up else []
    yield Section(title, [*first, _fields(book, book.rows(CropField), "No field is listed yet."), hint], key="fields")
    yield Section("When it is spread", list(_log_it(book, today)))


def _in_a_line(book: Book, lines: Sequence[Traced[Any]]) -> str:
    known = (each for each in lines if each.value is not None)
    return " · ".join(f"{each.label}: {with_unit(book.text(each), getattr(each, 'unit', ''))}" for each in known)


def _why_barred(book: Book, field: CropField) -> str:
    found = advice(book, field)
    return (
        f"Fails: {cited(found.reasons[0])}"
        if found.answer is Answer.NO
        else "Not known: entries are lacking or disagree."
    )


def sheet(book: Book) -> Iterator[Block]:
    today, fields = book.form(Today), book.rows(CropField)
    by_answer = {answer: [each for each in fields if advice(book, each).answer is answer] for answer in Answer}
    yield Section(
        f"Good only for {today.date.text or 'a date that is not entered'}, and these conditions",
        [Prose(_in_a_line(book, _how(today))), Prose(_in_a_line(book, _conditions(book, today)[1:]))],
    )
    columns = [Column("Field", book.name), Column("Why", partial(_why_barred, book), width=5)]
    barred = [*by_answer[Answer.NO], *by_answer[Answer.UNKNOWN]]
    yield Section("Do not spread", [Table("Fields barred", barred, columns, empty="No field is barred.")])
    allowed = _fields(book, [*by_answer[Answer.GO], *by_answer[Answer.CONDITIONS]], "None.")
    yield Section("May be spread", [allowed, Note("Stop at any ponding or runoff, or if the weather changes.")])


TODAY = Sheet("today", "May I spread today?", "NR 151.075, NR 243.14, NRCS 590", short="Today", layout=layout)


HAULER = Sheet("hauler", "Spreading sheet for the hauler", layout=sheet)
