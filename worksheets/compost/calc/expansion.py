"""When a site opened and, if it expands, its current operation and the day of the changeover."""

from collections.abc import Sequence
from datetime import date, timedelta

from core.model.book import Book, derived, has_happened
from core.rules.approvals import approved
from core.values.choices import Choice
from core.values.days import Day
from core.values.logic import NO, Fact, answered, holds
from core.values.quantities import Quantity, total
from worksheets.compost.calc.capacity import Excess, excesses
from worksheets.compost.calc.materials import feedstocks
from worksheets.compost.calc.tier import Placement, placement_of, tier_of
from worksheets.compost.records.approvals import Approval
from worksheets.compost.records.logs import Batch, Outgoing, Receipt
from worksheets.compost.records.materials import Feedstock
from worksheets.compost.records.operation import CurrentVolume, Operation
from worksheets.compost.terms import TIERS_WITH_A_PLAN, YARD_RESIDUALS_AND_WOOD, Scope, Tier

ASK_FOR_THE_CHANGEOVER = (
    "Records from before an expansion keep the tier of their day. Describe it on “Which rules apply”."
)
_YEAR = timedelta(365)


def current_volume(book: Book, feedstock: Feedstock) -> Quantity:
    return book.slot(CurrentVolume, feedstock).on_site


@derived
def current_operation(book: Book) -> Scope:
    """The operation until the changeover."""
    volumes = {each: current_volume(book, each) for each in feedstocks(book)}
    return Scope(
        [each for each, volume in volumes.items() if volume.value != 0],
        total(volumes.values()).named("On site until the changeover", "cy", 0),
        book.form(Operation).was_landspread,
    )


@derived
def current_placement(book: Book) -> Placement:
    found, volume = placement_of(book, current_operation(book)), current_operation(book).volume
    known = found.tier.value if volume.value is not None else None
    return found._replace(tier=Choice(known, "Tier until the changeover", (found.tier, volume)))


def expansion_is_described(book: Book) -> Fact:
    """Whether both the changeover and the tier before it are known."""
    return answered(book.form(Operation).changeover, current_placement(book).tier)


def has_changeover(book: Book) -> bool:
    """Whether the site is expanding, and that is described well enough to judge each record by its day."""
    return book.form(Operation).is_expanding and expansion_is_described(book).is_true


def day_before(day: date) -> date:
    return day - timedelta(1)


@derived
def signs_of_earlier_expansion(book: Book) -> Sequence[Excess]:
    """Records from before the changeover that the current operation cannot account for. The earliest is first."""
    stated, room = book.form(Operation).changeover, current_placement(book).capacity
    if stated.value is None:
        return []
    found = excesses(book, room, last=day_before(stated.value)) if room is not None else []
    for each in feedstocks(book):
        volume = current_volume(book, each)
        words = f"It came before the changeover on {stated.text}, and the current operation has none of it."
        for load in book.where(Receipt, Receipt.material, each.id) if volume.value == 0 else ():
            if (day := load.date.value) and day < stated.value:
                found.append(Excess(day, load, ~holds(False, load.date, volume, stated, otherwise=words)))
    return sorted(found, key=lambda each: each.day)


@derived
def changeover(book: Book) -> Day:
    """The date entered, or any earlier day on which the records show that the site outgrew its current tier."""
    if signs := signs_of_earlier_expansion(book):
        return Day(signs[0].day, "First record of the expanded operation", (signs[0].fact,))
    return book.form(Operation).changeover


def operation_began(book: Book) -> Day:
    """The first day of the operation that the list of materials describes."""
    return changeover(book) if has_changeover(book) else first_waste(book)


def is_before_changeover(book: Book, day: date | None) -> bool:
    return has_changeover(book) and day is not None and day < (changeover(book).or_earliest)


def _smaller_operation(book: Book, taken: Sequence[Feedstock]) -> tuple[Scope, Choice[Tier]] | None:
    """The operation that takes only these materials, if it is in another tier and that tier needs no plan."""
    scope = Scope(taken, total(each.on_site for each in taken), book.form(Operation).landspread)
    if not taken or len(taken) == len(feedstocks(book)) or tier_of(book).value is None:
        return None
    tier = placement_of(book, scope).tier
    in_yard = [each for each in feedstocks(book) if each.type.value in YARD_RESIDUALS_AND_WOOD]
    if tier.value in TIERS_WITH_A_PLAN and set(taken) <= set(in_yard) and len(in_yard) < len(feedstocks(book)):
        tier = Choice(Tier.YARD, "Tier")
    return None if tier.value in (None, tier_of(book).value, *TIERS_WITH_A_PLAN) else (scope, tier)


def _taken(book: Book, first: date, last: date) -> list[Feedstock]:
    def came(load: Receipt) -> bool:
        return (day := Receipt.date.raw(load)) is not None and first <= day <= last

    return [each for each in feedstocks(book) if any(map(came, book.where(Receipt, Receipt.material, each.id)))]


@derived
def operation_before_approval(book: Book) -> tuple[Scope, Choice[Tier]] | None:
    """The smaller operation, if any, that the loads from before the plan's approval fit."""
    granted = book.form(Approval).approved.value
    return _smaller_operation(book, _taken(book, date.min, day_before(granted) if granted else date.max))


@derived
def apparent_operation(book: Book) -> tuple[Scope, Choice[Tier]] | None:
    """The smaller operation that the loads show, while nobody has said whether the site is expanding.

    They show one if all those before the plan's approval fit it, or all those of their first twelve months.
    """
    operation = book.form(Operation)
    if operation.expands.is_false or operation.changeover.value:
        return None
    if found := operation_before_approval(book):
        return found
    days = [day for day in book.days(Receipt, Receipt.date) if day]
    if not days or days[-1] - days[0] < _YEAR:
        return None
    return _smaller_operation(book, _taken(book, date.min, day_before(days[0] + _YEAR)))


def changeover_question(book: Book) -> Fact:
    """What must be entered before the records of an expanding site can be judged."""
    operation = book.form(Operation)
    return expansion_is_described(book) if operation.is_expanding else answered(operation.changeover, operation.expands)


def had_plan_in(book: Book, year: int) -> Fact:
    """Whether a plan approval covered any of that year. It reads only that year's loads, as its report does."""
    first, last, operation = date(year, 1, 1), date(year, 12, 31), book.form(Operation)
    in_force = approved(book, book.form(Approval).approved, by=Day(last))
    by_tier = tier_of(book).is_(*TIERS_WITH_A_PLAN)
    if has_changeover(book) and last < operation.changeover.or_earliest:
        kept_within = set(_taken(book, first, last)) <= set(current_operation(book).materials)
        return current_placement(book).tier.is_(*TIERS_WITH_A_PLAN) if kept_within else in_force | by_tier
    if by_tier.is_true and not in_force.is_true and not operation.expands.is_false:
        return NO if _smaller_operation(book, _taken(book, first, last)) else by_tier
    return in_force | by_tier


@derived
def first_waste(book: Book) -> Day:
    """The opening date, or that of a load received before it."""
    opened = book.form(Approval).opened
    first = min(book.rows(Receipt), key=lambda load: Receipt.date.raw(load) or date.max, default=None)
    if first and first.date.value and first.date.value < opened.or_latest:
        return Day(first.date.value, "First load received", (first.date,))
    return opened


def has_opened(book: Book) -> bool:
    """Whether anything shows that the site has taken waste: its opening date, or any operating record."""
    return has_happened(book, book.form(Approval).opened).is_true or any(map(book.rows, (Receipt, Batch, Outgoing)))
