"""The page that says which fields may be spread on a given day."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from core.layout.blocks import Action, Block, Column, Hint, Prose, Rated, Section, Table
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
from worksheets.spreading.calc.cover import growing
from worksheets.spreading.calc.field_conditions import conditions_of
from worksheets.spreading.calc.manure import unit_today
from worksheets.spreading.calc.today import conditions_asked, handling_asked
from worksheets.spreading.pages.farm import FARM
from worksheets.spreading.records.applications import OF_THE_DAY, Application, Today
from worksheets.spreading.rules.advice import Answer, advice, why
from worksheets.spreading.rules.plan import BEHIND_EVERY_APPLICATION

_LOOKS = {
    Answer.GO: Status.MET,
    Answer.CONDITIONS: Status.ADVICE,
    Answer.NO: Status.NOT_MET,
    Answer.UNKNOWN: Status.NEEDS_INPUT,
}


def _across(name: str, today: Today, lines: Sequence[Traced[Any]]) -> Table[Today]:
    """In one row, which leaves room for the answers."""
    fields = [each.place.field for each in lines if each.place and each.place.field]
    return Table(name, [today], columns_for(fields), grid=True)


def _fields(book: Book) -> Table[CropField]:
    unit, of = unit_today(book).value, partial(advice, book)
    most, left = (
        (f"Highest rate ({unit.plural}/acre)", f"Room left ({unit.plural})") if unit else ("Highest rate", "Room left")
    )
    columns: list[Column[CropField]] = [
        Column("Field", book.name, width=1.15),
        Column("Answer", lambda field: Rated(_LOOKS[answer := of(field).answer], answer.label), width=1.3),
        Column(most, lambda field: of(field).rate, numeric=True, width=1.2),
        Column(left, lambda field: of(field).left, numeric=True, width=0.95),
        Column("Conditions", lambda field: " ".join(of(field).conditions), width=2.1),
        Column("Limiting rule", partial(why, book), width=2.7),
    ]
    return Table("Fields today", book.rows(CropField), columns, empty="No field is listed yet.")


def _log_it(book: Book, today: Today) -> Iterator[Block]:
    unit, field = unit_today(book).value, book.follow(today.field)
    yield from (today.field, today.amount.measured_in(unit.plural if unit else ""))
    if field and unit and today.amount.value and today.date.value:
        row, conditions = Application.of({}), conditions_of(book, field)
        shown = {
            each.place.field
            for each in (*handling_asked(today), *conditions_asked(book, today), today.field, today.amount)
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
    asked = [
        _across("The day", today, conditions_asked(book, today)),
        _across("The manure", today, handling_asked(today)),
    ]
    hint = Hint(
        "Any frost counts. Rain is for the next 24 hours; 0 for none. Changing the date clears the weather and soil."
    )
    afresh = [start] if today.date.value != now.value else []
    yield Section("The day, the manure and how it goes on", [*afresh, hint, *asked])
    hint = Hint(
        "Each rate is for all the spreadable acres, and counts what is logged but not what is planned. "
        "“Reports and signing” prints this for the hauler."
    )
    title = f"Fields on {today.date.text}" if today.date.value else "Fields"
    held_up = any(each.status.is_open for rule in BEHIND_EVERY_APPLICATION for each in rule_findings(book, rule))
    first = (
        [Hint(f"No field is cleared for spreading until the plan is in order, under “{FARM.short}”.")]
        if held_up
        else []
    )
    yield Section(title, [*first, _fields(book), hint], key="fields")
    yield Section("When it is spread", list(_log_it(book, today)))


TODAY = Sheet("today", "May I spread today?", "NR 151.075, NR 243.14, NRCS 590", short="Today", layout=layout)
