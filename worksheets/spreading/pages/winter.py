"""A permitted CAFO's winter emergencies, and headland stacks."""

from collections.abc import Iterator, Sequence
from datetime import date

from core.layout.blocks import Block, Hint, Section, Table
from core.layout.columns import columns_for
from core.model.book import Book, folded, has_happened
from core.model.conflicts import reconciled
from core.model.fields import DateField, LinkField, NumberField, TextField, YesNoField
from core.model.records import Record
from core.programs.catalog import Deadline
from core.programs.sheets import Sheet
from core.rules.approvals import approved
from core.rules.verdicts import Status, Verdict, advise, complete, either, require, when, worst
from core.values.days import Day
from core.values.logic import (
    Fact,
    all_of,
    answered,
    any_of,
    at_least,
    at_most,
    claimed,
    holds,
    less_than,
    more_than,
    on_record,
)
from core.values.quantities import Quantity
from core.values.units import INCHES_PER_FOOT
from worksheets.land.applications import winter_of
from worksheets.land.fields import CropField
from worksheets.map.field_distances import farthest_point
from worksheets.map.records import Layer, has_map
from worksheets.spreading.farm import is_cafo
from worksheets.spreading.law import CafoLaw, CroplandLaw
from worksheets.spreading.manure import Source, manure_on
from worksheets.spreading.records import Emergency
from worksheets.spreading.rules.cafo_winter import qualifies, report_due
from worksheets.spreading.weather import wintry_days

WINTER = Sheet("winter", "Emergencies and headland stacks", "NR 243.14(7)(d), NR 243.141", short="Emergencies, stacks")


class Stack(Record, table="headland-stacks", title="Headland stacks"):
    site = TextField("Site", help="The same name each time that the same spot is used.")
    begun = DateField("Begun")
    field = LinkField("Field", CropField)
    removed = DateField("Spread by", help="When the last of it was spread.")
    solids = NumberField("Solids", "%", most=100)
    volume = NumberField("Volume", "ft³")
    wintry = YesNoField("On frost or snow")
    approved = DateField("DNR approved the site")
    sound = YesNoField(
        "Keeps to its approval",
        help="Soil group, number of stacks and the stack's own slope; leachate stays in the stacking area.",
    )
    susceptible = YesNoField(
        "Susceptible site", help="Near a municipal well or direct conduit, or on thin or coarse soil: NR 151.015(18)."
    )
    slope = NumberField("Slope below", "%", most=100)
    saturation = NumberField("To saturation", "ft")
    bedrock = NumberField("To bedrock", "ft")
    well = NumberField("To a well", "ft")
    lake = NumberField("To a lake or karst", "ft", help="Or a quarry.")
    stream = NumberField("To a stream", "ft", help="Or a wetland or surface inlet.")
    channel = NumberField("To a channel", "ft", help="Or a floodplain.")
    tile = NumberField("To a tile line", "ft")
    key = (site, begun)


_DRAWN = {
    Stack.well: (Layer.PRIVATE_WELL, Layer.PUBLIC_WELL, Layer.COMMUNITY_WELL),
    Stack.lake: (Layer.LAKE, Layer.KARST),
    Stack.stream: (Layer.STREAM, Layer.WETLAND),
}


def _separation(book: Book, stack: Stack, entry: NumberField) -> Quantity:
    """A depth or a distance. The stack's field, as it is described and drawn, is a second source for it."""
    typed, field = entry.of(stack), book.follow(stack.field)
    if field is None or typed.value is None:
        return typed
    if entry in _DRAWN:
        most = farthest_point(book, field, _DRAWN[entry], int(typed.value)) if has_map(book) else None
        return reconciled(book, typed, most, "the map, anywhere on its field")
    if entry is Stack.bedrock or entry is Stack.saturation:
        depth = field.bedrock if entry is Stack.bedrock else (field.water_table / INCHES_PER_FOOT).round(2)
        return reconciled(book, typed, depth, "its field's depth") if less_than(depth, typed).value else typed
    return typed


def _solids(book: Book, stack: Stack) -> Quantity:
    """A stack is no drier than the farm's driest manure."""
    known = [manure_on(book, source, stack.begun.value).solids for source in book.rows(Source)]
    if not known or not all(less_than(each, stack.solids).value for each in known):
        return stack.solids
    return reconciled(book, stack.solids, max(known, key=lambda each: each.value or 0), "the driest manure source")


def _wintry(book: Book, stack: Stack) -> Fact:
    if stack.wintry.value is not False or (day := stack.begun.value) is None:
        return stack.wintry
    logged = tuple(days[day] for days in wintry_days(book) if day in days)
    return reconciled(book, stack.wintry, Fact(True, parts=logged) if logged else None, "the log of that day")


def _stacks(book: Book) -> Sequence[Stack]:
    return book.rows(Stack)


def _spread_by(book: Book, stack: Stack) -> Day:
    return stack.begun.plus(CafoLaw.of(book).stacking.number("stay"), "To be spread by")


@WINTER.rule(
    "spreading.emergency",
    "NR 243.14(7)(d)",
    "An emergency qualifies",
    each=lambda book: book.rows(Emergency),
    rests_on=CafoLaw.emergency_report,
)
def emergency(book: Book, row: Emergency) -> Verdict:
    verdict = worst(require(qualifies(book, row), "It excuses no spreading."), complete(row.name, row.ends))
    due = advise(~on_record(row.reported), f"Report it to DNR in writing by {report_due(book, row).text}.")
    return due if due and verdict.status is Status.MET else verdict


@WINTER.rule("spreading.stack", "NR 243.141(1) to (3)", "A stack's approval, solids and stay", each=_stacks)
def stack_allowed(book: Book, stack: Stack) -> Verdict:
    limit = CafoLaw.of(book).stacking.number
    last_day = stack.removed if stack.removed.value else book.as_of
    solids = _solids(book, stack)
    return when(
        is_cafo(book),
        worst(
            either(
                ~_wintry(book, stack),
                require(more_than(solids, limit("dry")), "Only drier manure may be stacked outside winter."),
                require(at_least(solids, limit("winter")), "Store it instead."),
            ),
            require(approved(book, stack.approved, by=stack.begun), "Have DNR approve the site first."),
            require(~last_day.after(_spread_by(book, stack)), f"Spread it within {limit('stay')}."),
            require(stack.sound & answered(stack.site), "Correct the stack, or move it."),
            require(~claimed(~has_happened(book, stack.removed, stack.begun)), "Correct the dates."),
        ),
    )


def is_in_water_area(book: Book, stack: Stack) -> Fact:
    reach = CafoLaw.of(book).stack_water_area.number
    near = (at_most(_separation(book, stack, each), reach(each.name)) for each in _DRAWN)
    thin = (less_than(_separation(book, stack, each), reach("soil")) for each in (Stack.saturation, Stack.bedrock))
    return any_of(*near, *thin, stack.susceptible)


@WINTER.rule(
    "spreading.stack-water-area", "NR 243.141(3)(e), NR 151.08(3)", "No stack near water or wells", each=_stacks
)
def stack_water_area(book: Book, stack: Stack) -> Verdict:
    return require(~is_in_water_area(book, stack), "Use a site outside the water quality management area.")


def _has_rested(book: Book, stack: Stack, rest: Quantity) -> Fact:
    """The table does not say which years, so the site rests by the calendar and from winter to winter."""
    same = [each.begun for each in _stacks(book) if folded(each.site.text) == folded(stack.site.text)]
    begun = stack.begun.value or date.min
    earlier = [day for each in same if (day := each.value) and winter_of(day) < winter_of(begun)]
    years = [min(begun.year - day.year, winter_of(begun) - winter_of(day)) for day in earlier]
    rested = all(each >= (rest.value or 0) for each in years)
    words = f"A site may be used only once in {rest}."
    return holds(rested, stack.begun, rest, otherwise=words) & answered(stack.site, *same)


def _site(book: Book, stack: Stack, column: str) -> Verdict:
    table = CafoLaw.of(book).stack_sites
    apart = (Stack.saturation, Stack.bedrock, Stack.well, Stack.lake, Stack.stream, Stack.channel, Stack.tile)
    return require(
        all_of(
            *(at_most(each.of(stack), table.number(each.name, column)) for each in (Stack.volume, Stack.slope)),
            *(at_least(_separation(book, stack, each), table.number(each.name, column)) for each in apart),
            _has_rested(book, stack, table.number("rest", column)),
        ),
        "Use another site, or a smaller stack.",
    )


@WINTER.rule("spreading.stack-site", "NR 243.141(3), NRCS 313 Table 9", "A stack's site", each=_stacks)
def stack_site(book: Book, stack: Stack) -> Verdict:
    wet = at_most(_solids(book, stack), CafoLaw.of(book).stacking.number("dry"))
    return when(is_cafo(book), either(wet, _site(book, stack, "wet"), _site(book, stack, "dry")))


@WINTER.rule("spreading.stack-bedrock", "NR 151.075(7)", "No winter stack on thin soil", each=_stacks)
def stack_bedrock(book: Book, stack: Stack) -> Verdict:
    field = book.follow(stack.field)
    thin = at_most(_separation(book, stack, Stack.bedrock), CroplandLaw.of(book).thin_soil.number("winter"))
    silurian = field.silurian if field else answered(stack.field)
    return require(~(thin & _wintry(book, stack) & silurian), "Use a site on deeper soil.")


def winter_deadlines(book: Book) -> Iterator[Deadline]:
    for row in book.rows(Emergency):
        if row.approved.value:
            title = f"Report the emergency in writing: {book.name(row)}"
            yield Deadline(title, "NR 243.14(7)(d)", "Operator", report_due(book, row), row.reported)
    for stack in _stacks(book):
        if stack.begun.value and is_cafo(book).value:
            yield Deadline(
                f"Spread the stack: {stack.site.text}",
                "NR 243.141(1)",
                "Operator",
                _spread_by(book, stack),
                stack.removed,
            )


@WINTER.layout
def layout(book: Book) -> Iterator[Block]:
    hint = Hint("Name the emergency in each application that it covers. Table 5 then limits the field and the rate.")
    emergencies = Table(
        "Winter emergencies", book.rows(Emergency), columns_for(Emergency.fields.values()), kind=Emergency
    )
    no_permit = "The farm holds no WPDES permit." if is_cafo(book).value is False and not emergencies.rows else ""
    yield Section(
        "Emergency spreading of liquid manure", [hint, emergencies], citation="NR 243.14(7)(d)", folded=no_permit
    )
    stacks = Table("Headland stacks", _stacks(book), columns_for(Stack.fields.values()), kind=Stack, wide=True, lead=2)
    yield Section(
        "Headland stacks", [Hint("One row for each time that a site is used."), stacks], citation="NR 243.141"
    )
