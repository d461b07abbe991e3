"""The records that can contradict each answer about the farm."""

from collections.abc import Iterator

from core.model.book import Book, has_happened
from core.model.records import Record
from core.programs.evidence import Objection, failures, shown_by
from core.values.logic import Fact, any_of, claimed, holds, less_than, more_than
from worksheets.shared.land.crops import crop_year_of
from worksheets.shared.land.fields import CropField
from worksheets.shared.law import CroplandLaw
from worksheets.shared.site.facility import Permit
from worksheets.shared.site.herd import Unlisted, entered_groups
from worksheets.shared.site.structures import Kind, standing
from worksheets.spreading.calc.farm import holds_siting
from worksheets.spreading.calc.siting_application import siting_application
from worksheets.spreading.calc.winter import is_in_water_area
from worksheets.spreading.records.farm import Plan
from worksheets.spreading.records.records import ReportYear
from worksheets.spreading.records.winter import Stack
from worksheets.storage.rules.capacity import stays_below

_RATES = ("soil-test", "soil-loss", "nitrogen", "phosphorus", "fertilizer-nitrogen", "fertilizer-phosphorus")


def permits_held(book: Book) -> Iterator[Objection]:
    for permit in book.rows(Permit):
        yield from shown_by(book, permit, permit.in_force)


def permits_not_held(book: Book) -> Iterator[Objection]:
    """Each permit listed, if none of them can be in force."""
    lapsed = {permit: ~(permit.in_force & has_happened(book, permit.issued)) for permit in book.rows(Permit)}
    if all(fact.value for fact in lapsed.values()):
        for permit, fact in lapsed.items():
            yield from shown_by(book, permit, fact)


def signs_of_livestock(book: Book) -> Iterator[Objection]:
    for group in entered_groups(book):
        yield from shown_by(book, group, more_than(group.head, 0) | more_than(group.head_today, 0))
    others = book.form(Unlisted)
    yield from shown_by(book, others, any_of(more_than(others.veal, 0), more_than(others.horses, 0)))
    yield from permits_held(book)
    for structure in standing(book, Kind.HOUSING, Kind.LOT) if holds_siting(book) else ():
        yield from shown_by(book, structure, structure.kind.is_(Kind.HOUSING, Kind.LOT))


def against_the_plan(book: Book, field: CropField | None = None) -> Iterator[Objection]:
    """A past year's report is not held to the state of the fields today. With a field, no other one counts."""
    plan, this_year = book.form(Plan), crop_year_of({}, book.as_of.or_latest)
    to_come = holds((plan.since.value or 0) > this_year, plan.since, otherwise="")
    yield from shown_by(book, plan, to_come, f"Its first crop year, {plan.since.text}, has not begun.")
    if book.form(ReportYear).year.value is None:
        yield from failures(book, "spreading.field-tested", "spreading.tolerable-loss", about=field)
    yield from failures(book, *(f"spreading.{name}" for name in _RATES), about=field)


def against_the_bedrock_plan(book: Book, field: CropField | None = None) -> Iterator[Objection]:
    return failures(book, "spreading.bedrock-verified", "spreading.bedrock-ranked", about=field)


def fields_on_a_bank(book: Book, only: CropField | None = None) -> Iterator[Objection]:
    setback = CroplandLaw.of(book).tillage_setback
    for field in [only] if only else book.rows(CropField):
        near = less_than(field.stream, setback) | less_than(field.lake, setback)
        if near.value and field.is_held(book.as_of).value is not False:
            yield from shown_by(book, field, near)


def signs_of_overflow(book: Book) -> Iterator[Objection]:
    yield from siting_application(book).overflow_admitted()
    yield from failures(book, "spreading.stock-fits", stays_below.id)


def piles_near_water(book: Book) -> list[tuple[Record, Fact]]:
    """Each pile and standing stack, and whether it lies unconfined in a water quality management area."""
    piles = siting_application(book).piles_near_water()
    stacks = (each for each in book.rows(Stack) if not claimed(~each.removed.after(book.as_of)).value)
    return [*piles, *((stack, is_in_water_area(book, stack)) for stack in stacks)]


def against_no_piles(book: Book) -> Iterator[Objection]:
    for record, near in piles_near_water(book):
        yield from shown_by(book, record, near, "It lies in one.")


def signs_of_runoff(book: Book) -> Iterator[Objection]:
    return siting_application(book).lot_runoff()


def signs_of_bare_banks(book: Book) -> Iterator[Objection]:
    return siting_application(book).bare_banks_admitted()
