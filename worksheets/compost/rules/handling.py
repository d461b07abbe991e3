"""NR 502.12(10)(b): how soon a load must be debagged, mixed in and covered."""

from collections.abc import Iterator, Sequence
from datetime import date, time

from core.model.book import Book, has_happened
from core.programs.evidence import Objection, failures, upheld
from core.rules.declaring import rule
from core.rules.logs import Log
from core.rules.verdicts import Status, Verdict, attest, either, provided, require, when, worst
from core.values.days import Day
from core.values.logic import Fact, answered, at_least, at_most, holds
from core.values.quantities import Quantity
from core.values.traced import Traced
from worksheets.compost.calc.duties import owes_on
from worksheets.compost.calc.materials import feedstocks
from worksheets.compost.calc.receipts import days_of_receipts, has_time_left, loads_on, material_type, time_taken
from worksheets.compost.law import ProcessLaw
from worksheets.compost.records.logs import Bags, Receipt
from worksheets.compost.records.materials import MaterialType
from worksheets.compost.records.standards import Practice
from worksheets.compost.rules.applicability import MAKE_IT_TRUE, attested_if_owed, if_owed
from worksheets.compost.terms import FOOD_RESIDUALS, Duty, takes_any

_SAME_DAY_MATERIALS = (MaterialType.FOOD, MaterialType.FISH, MaterialType.MANURE, MaterialType.CARCASSES)
_GRASS_AND_PRODUCE = (MaterialType.GRASS, MaterialType.PRODUCE)
_ATTRACTS_ANIMALS = (*FOOD_RESIDUALS, MaterialType.FISH, MaterialType.CARCASSES)
_NOT_YET = "Enter the date once it is done."


def _days_under_the_operating_standards(book: Book) -> Sequence[date | None]:
    return [day for day in days_of_receipts(book) if owes_on(book, Duty.OPERATING_STANDARDS, day).is_true]


LOADS_WITH_DEADLINES = Log.of_rows(_days_under_the_operating_standards, loads_on)


def _ask_what_it_is(book: Book, load: Receipt) -> Verdict | None:
    """A deadline for other materials has nothing to say of a load, once it is known what the load is."""
    feedstock = book.follow(load.material)
    return None if material_type(book, load) else require(answered(feedstock.type if feedstock else load.material))


def _done_within(book: Book, load: Receipt, day: Day, clock: Traced[time], limit: Quantity) -> Verdict:
    """The verdict on a step that must follow receipt in time. Times are asked for only if the dates leave it open."""
    if load.date.is_blank:
        return require(answered(load.date))
    if day.is_blank:
        if has_time_left(book, load, limit):
            return Verdict(Status.ADVICE, answered(load.date), message=f"{day.label}: due within {limit} of receipt.")
        return require(answered(day))
    taken = time_taken(load, day, clock)
    if taken.is_before_receipt:
        too_early = holds(False, day, clock, otherwise=f"{day.label}: before the load arrived.")
        return require(too_early, "Correct the date or time.")
    if (in_time := at_most(taken.longest, limit)).is_true or (in_time := at_most(taken.shortest, limit)).is_false:
        return provided(has_happened(book, day), require(in_time, f"Handle such loads within {limit}."), _NOT_YET)
    return require(answered(load.time, clock))


def _late_loads(book: Book) -> Iterator[Objection]:
    return failures(book, bags_opened, grass_mixed_in, mixed_in_the_same_day)


@rule("compost.prompt-handling", "NR 502.12(10)(b)", "Prompt handling")
def prompt_handling(book: Book) -> Verdict:
    """Loads must be debagged and mixed in on time, and stored waste must be managed like the piles."""
    return attested_if_owed(book, Duty.OPERATING_STANDARDS, upheld(book, book.form(Practice).prompt, _late_loads))


@LOADS_WITH_DEADLINES.rule("compost.bags", "NR 502.12(10)(b)", "Bags opened in time")
def bags_opened(book: Book, load: Receipt) -> Verdict | None:
    """Bags must be opened within {ProcessLaw.clocks[bags]} of receipt, except compostable bags of leaves or brush."""
    bags = load.bags.value
    if bags is None:
        return require(answered(load.bags))
    if bags is Bags.NONE:
        return None
    if bags is Bags.COMPOSTABLE and material_type(book, load) in (MaterialType.LEAVES, MaterialType.BRUSH):
        return None
    return _done_within(book, load, load.opened, load.opened_at, ProcessLaw.of(book).clocks.number("bags"))


@LOADS_WITH_DEADLINES.rule("compost.grass", "NR 502.12(10)(b)1.", "Grass and preserved produce mixed in")
def grass_mixed_in(book: Book, load: Receipt) -> Verdict | None:
    """Grass clippings and the residuals of canning or freezing produce must be mixed in within
    {ProcessLaw.clocks[grass]} of receipt, or within {ProcessLaw.clocks[odorous]} if odor is a problem.
    """
    if material_type(book, load) not in _GRASS_AND_PRODUCE:
        return _ask_what_it_is(book, load)
    clocks = ProcessLaw.of(book).clocks
    with_odor = _done_within(book, load, load.mixed, load.mixed_at, clocks.number("odorous"))
    without_odor = _done_within(book, load, load.mixed, load.mixed_at, clocks.number("grass"))
    if with_odor.status is Status.MET and not load.odor.is_false:
        return with_odor
    return either(load.odor, with_odor, without_odor)


@LOADS_WITH_DEADLINES.rule(
    "compost.same-day", "NR 502.12(10)(b)2.", "Food, fish, manure and carcasses mixed in and covered"
)
def mixed_in_the_same_day(book: Book, load: Receipt) -> Verdict | None:
    """Carcasses, fish, manure and food residuals other than those of canning or freezing produce must be mixed in on
    the day that they arrive, and covered with at least {ProcessLaw.cover} of compost or another suitable material.
    """
    if material_type(book, load) not in _SAME_DAY_MATERIALS:
        return _ask_what_it_is(book, load)
    if load.mixed.is_blank and not load.date.is_blank and not book.as_of.after(load.date).is_true:
        return Verdict(
            Status.ADVICE, answered(load.date), message="Mix it in and cover it before the site closes today."
        )
    is_same_day = None if load.date.is_blank or load.mixed.is_blank else load.date.value == load.mixed.value
    on_the_day = holds(is_same_day, load.mixed, load.date, otherwise=f"Mixed in on {load.mixed.text}.")
    cover = ProcessLaw.of(book).cover
    verdict = worst(
        require(on_the_day, "Mix such loads in on the day that they arrive."),
        require(at_least(load.cover, cover), f"Cover such loads with {cover} of compost or wood chips."),
    )
    return provided(has_happened(book, load.mixed), verdict, _NOT_YET)


def attracts_animals(book: Book) -> Fact:
    """Whether the site composts anything that dogs and wild animals are to be kept from."""
    return takes_any(book, *_ATTRACTS_ANIMALS).said(false="No food or carcasses are composted.")


def _food_left_open(book: Book) -> Iterator[Objection]:
    for feedstock in feedstocks(book):
        if feedstock.type.is_(*_ATTRACTS_ANIMALS).is_true:
            yield from failures(book, mixed_in_the_same_day, about=feedstock)


@rule("compost.animal-access", "NR 502.12(10)(b)3.", "Dogs and wild animals")
def animal_access(book: Book) -> Verdict:
    """Dogs and wild animals must be kept from carcasses and food residuals."""
    kept_out = attest(upheld(book, book.form(Practice).animals, _food_left_open), fix=MAKE_IT_TRUE)
    return if_owed(book, Duty.OPERATING_STANDARDS, when(attracts_animals(book), kept_out))
