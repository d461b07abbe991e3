"""The plan's summary: what the facility is, how it is regulated, its design, and what an expansion changes."""

from collections.abc import Iterator, Sequence

from core.model.book import Book
from reports.documents.compost.submittal import Submittal, earlier_approval, located, named_facility
from reports.documents.parts import Column, Part, Prose, Section, Table, Worded, column
from reports.documents.sentences import Span, either, if_known, in_a_series, stated
from worksheets.compost.calc.closure import closure_cost, needs_estimate
from worksheets.compost.calc.duties import owes
from worksheets.compost.calc.expansion import current_operation, current_placement, current_volume
from worksheets.compost.calc.live_values import tier_in_words
from worksheets.compost.calc.materials import feedstocks, yearly_tons
from worksheets.compost.calc.mixes import all_mixes, mix_ratio
from worksheets.compost.calc.pad import leachate_volume
from worksheets.compost.calc.piles import finished_on_site, volume_on_site
from worksheets.compost.calc.tier import tier_of
from worksheets.compost.law import ProcessLaw
from worksheets.compost.records.approvals import Approval
from worksheets.compost.records.materials import Feedstock
from worksheets.compost.records.operation import Operation
from worksheets.compost.records.piles import Pad, Surface
from worksheets.compost.records.plan import Letter
from worksheets.compost.terms import Duty


def summary(book: Book, submittal: Submittal) -> Iterator[Part]:
    yield Prose(*_the_facility(book))
    if design := [*_mixes(book), *_pad(book), *_closure(book)]:
        yield Prose(*design)
    yield Prose(*_how_it_is_regulated(book, submittal))
    if book.form(Operation).is_expanding:
        yield from _expansion(book)


def _types(materials: Sequence[Feedstock]) -> Worded:
    kinds = dict.fromkeys(each.type.text.lower() for each in materials if each.type.value)
    return Worded(in_a_series(list(kinds)) or "[materials]", [each.type for each in materials])


def _the_facility(book: Book) -> Iterator[Span]:
    operation = book.form(Operation)
    yield from (named_facility(book, "The facility"), " is ")
    if operation.is_expanding:
        yield Worded("an expanding", [operation.new_or_expanded] if operation.new_or_expanded.is_true else [])
    elif operation.new_or_expanded.is_true and operation.expands.is_false:
        yield Worded("a new", [operation.new_or_expanded, operation.expands])
    else:
        yield either(operation.new_or_expanded, "a", "an existing", "a")
    yield from (" composting site at ", located(book), ". It will compost ", _types(feedstocks(book)))
    yield from if_known(", about ", yearly_tons(book), " a year in all")
    yield from (". At most ", stated(volume_on_site(book), "[volume]"), " of raw and composting material will be ")
    yield "on site at one time"
    if (finished := finished_on_site(book)).value:
        yield from (", with up to ", finished, " of finished compost")
    yield "."


def _mixes(book: Book) -> Iterator[Span]:
    ratios = [mix_ratio(book, each) for each in all_mixes(book)]
    if not ratios or any(each.is_blank for each in ratios):
        return
    lowest = min(ratios, key=lambda each: each.value or 0)
    yield "The mix's initial C:N ratio is " if len(ratios) == 1 else "The lowest initial C:N ratio of any mix is "
    yield lowest
    if owes(book, Duty.OPERATING_STANDARDS).is_true:
        yield from (", against the minimum of ", ProcessLaw.of(book).least_ratio)
    yield ". "


def _pad(book: Book) -> Iterator[Span]:
    pad = book.form(Pad)
    if not owes(book, Duty.PAD).is_true:
        return
    if pad.surface.value not in (None, Surface.NONE):
        material = Worded(pad.surface.text.lower(), [pad.surface])
        yield from ("The pad is of ", material, *if_known(" and covers ", pad.area), ". ")
    yield from if_known(
        *("The design storm makes ", leachate_volume(book), " of leachate, and the basin or tank keeps "),
        *(pad.capacity, " free for it. "),
    )


def _closure(book: Book) -> Iterator[Span]:
    if owes(book, Duty.PLAN).is_false:
        return
    if (needed := needs_estimate(book)).is_true:
        yield from ("The cost of closure is estimated at ", stated(closure_cost(book), "[cost]"), ".")
    elif needed.is_false:
        yield "The volumes on site do not call for an estimate of the cost of closure."


def _how_it_is_regulated(book: Book, submittal: Submittal) -> Iterator[Span]:
    """The tier, with the circumstances that decide it."""
    operation = book.form(Operation)
    yield from ("The site is ", stated(tier_in_words(tier_of(book)), "[tier, not yet known]"), ". ")
    if operation.new_or_expanded.is_true and owes(book, Duty.PLAN).is_true and not submittal.follows_approval:
        yield "As a new or expanded facility, it needs DNR's approval of its plan before construction. "
    yield from _setting(operation)
    yield from if_known("DNR has said that it regulates the composting under: ", operation.program, ". ")
    yield from if_known("The date of DNR's initial site inspection is ", book.form(Letter).inspected, ". ")
    yield from earlier_approval(book, submittal)
    if not submittal.follows_approval:
        yield from milestones(book)


def milestones(book: Book) -> Iterator[Span]:
    """The dates on which the site is built, licensed and opened, which may be past or planned."""
    steps = book.form(Approval)
    yield from if_known("Construction dates from ", steps.built_from, ". ")
    yield from if_known("The first license is dated ", steps.licensed, ". ")
    yield from if_known("The opening date is ", steps.opened, ".")


def _setting(operation: Operation) -> Iterator[Span]:
    farm, permit, spread = operation.on_farm, operation.permitted_farm, operation.landspread
    permitted = "part of a livestock operation that is permitted under ch. NR 243"
    if farm.is_false and permit.is_false:
        yield Worded(f"It is neither on a farm nor {permitted}. ", [farm, permit])
    else:
        yield either(farm, "It is on a farm. ", "It is not on a farm. ")
        yield either(permit, f"It is {permitted}. ", f"It is not {permitted}. ")
    if farm.is_true:
        yield either(spread, "All its compost is spread on farmland. ", "Not all its compost is spread on farmland. ")
        sold = "the compost that was sold or given away was spread on farmland. "
        yield either(operation.buyers_spread, f"All {sold}", f"Not all {sold}")
    held = "member of the household owns, occupies or leases the site. "
    yield either(operation.household_site, f"A {held}", f"No {held}")


def _expansion(book: Book) -> Iterator[Part]:
    operation, now = book.form(Operation), current_operation(book)
    taken = [each for each in feedstocks(book) if current_volume(book, each).value]
    spread = "compost is spread on farmland."
    exists = Prose(
        Worded("The site already runs. ", [operation.expands] if operation.expands.is_true else []),
        *("It composts ", _types(taken), ", holds at most ", stated(now.volume, "[volume]"), " at one time, and is "),
        *(stated(tier_in_words(current_placement(book).tier), "[tier, not yet known]"), ". "),
        either(operation.was_landspread, f"All its {spread}", f"Not all its {spread}"),
    )
    yield Section("What exists", [exists])
    added = [each.name.text for each in feedstocks(book) if current_volume(book, each).value == 0]
    changes = Prose(
        *("The expanded operation begins on ", stated(operation.changeover, "[date]"), ". The most on site goes "),
        *("from ", stated(now.volume, "[volume]"), " to ", stated(volume_on_site(book), "[volume]"), ". "),
        f"New to the site: {in_a_series(added)}. " if added else "",
        "The rest of this document describes the expanded operation.",
    )
    columns: list[Column[Feedstock]] = [
        column(Feedstock.name, width=2),
        Column("Existing (cy)", lambda each: current_volume(book, each), numeric=True),
        column(Feedstock.on_site, "Proposed (cy)"),
    ]
    table = Table(feedstocks(book), columns, caption="Most on site, before and after the expansion")
    yield Section("What changes", [changes, table])
