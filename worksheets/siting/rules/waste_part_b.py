"""TODO Worksheet 3, part B: the land base, and the exemption from the checklist in ATCP 51.16(1)(c)."""

from core.model.book import Book, derived
from core.programs.evidence import upheld
from core.rules.declaring import rule
from core.rules.verdicts import Remedy, Verdict, advise, complete, exemption, flag, provided, require, when, worst
from core.values.logic import Fact, answered, at_least, at_most, equal, less_than, more_than, on_total
from core.values.quantities import Quantity, total
from core.values.units import WHOLE
from worksheets.shared.land.fields import CropField, acres_available
from worksheets.shared.law import WasteLaw
from worksheets.shared.map.records import all_fields, or_drawn
from worksheets.shared.site.animal_units import animal_units, group_units, units_for_thresholds
from worksheets.shared.site.herd import requested_groups
from worksheets.siting.calc.waste_part_b import acre_ratio, acres_for_spreading, acres_per, ratio_for, required_ratio
from worksheets.siting.records.waste_part_b import LandBase
from worksheets.siting.rules.waste_amounts import more_is_spread


def whole_herd_ratio(book: Book) -> Quantity:
    return acres_per(book, animal_units(book), "Acres per animal unit, counting the whole herd")


def weighted_acres(book: Book) -> Quantity:
    need = total(group_units(book, group) * ratio_for(book, group) for group in requested_groups(book))
    return (need * book.form(LandBase).spread / WHOLE).named("Acres needed, weighting each species", "acres", 1)


def _is_small(book: Book) -> Fact:
    return less_than(units_for_thresholds(book), WasteLaw.of(book).checklist_size)


@derived
def share_is_borne_out(book: Book) -> Fact:
    """Whether the share applied to land is entered, and the log and the plan spread no more than that."""
    land = book.form(LandBase)
    return upheld(book, answered(land.spread), more_is_spread, land.spread, land.change)


def _is_accounted_for(book: Book) -> Fact:
    land = book.form(LandBase)
    whole = on_total(
        [land.spread, land.sold, land.other], "The three shares together", lambda shares: at_most(shares, WHOLE)
    )
    return equal(whole.actual, WHOLE) & share_is_borne_out(book) if whole.is_true else whole


@derived
def is_exempt(book: Book) -> Fact:
    spreads = more_than(book.form(LandBase).spread, 0)
    if spreads.is_false:
        return _is_small(book) & (~spreads).said("No waste is applied to land.") & _is_accounted_for(book)
    return _is_small(book) & at_least(acre_ratio(book), required_ratio(book)) & share_is_borne_out(book)


def files_checklist(book: Book) -> Fact:
    anyway = book.form(LandBase).files_anyway
    return anyway if anyway.is_true else ~is_exempt(book)


@rule("siting.disposal-shares", "ATCP 51.16(2)", "All waste is accounted for", rests_on=WasteLaw.worksheet_lines)
def disposal_shares(book: Book) -> Verdict:
    """The shares of the waste that are spread, sold and otherwise disposed of must add up to the whole, and other ways
    of disposal must be described.
    """
    land = book.form(LandBase)
    described = answered(land.other_ways) if must_describe(land) else answered()
    return require(
        _is_accounted_for(book) & described, "Make lines 2a, 2b and 2c add up, and agree with what is spread."
    )


def must_describe(land: LandBase) -> bool:
    return bool(land.other.value) or land.spread.value == 0


@rule("siting.land-base", "ATCP 51.16(2)", "Acres and a map for spreading")
def land_base(book: Book) -> Verdict:
    """A facility that spreads waste must state the acres of cropland now available for it, and include a map of that
    land.
    """
    land = book.form(LandBase)
    acres = acres_for_spreading(book)
    some = more_than(acres, 0)
    stated = (
        complete(acres, or_drawn(land.spreading_map, all_fields(book)))
        if not some.is_false
        else require(some, "Waste that is spread needs land.")
    )
    if not land.acres.is_blank and book.rows(CropField):
        remedy = Remedy("Take the acres from the fields", [(land, LandBase.acres, None)])
        listed = at_most(land.acres, acres_available(book))
        stated = worst(stated, require(listed, "The fields listed add up to less.", remedies=lambda: [remedy]))
    verdict = when(more_than(land.spread, 0), stated, "No waste is applied to land.")
    return provided(share_is_borne_out(book), verdict, "Correct line 2a.") if land.spread.value == 0 else verdict


@rule("siting.checklist-exemption", "ATCP 51.16(1)(c)", "Exemption from the nutrient checklist")
def checklist_exemption(book: Book) -> Verdict:
    """A facility under {WasteLaw.checklist_size} needs no checklist if it spreads no waste, or has enough acres for
    each animal unit: {WasteLaw.acre_ratios[cattle].text} for cattle, {WasteLaw.acre_ratios[swine].text} for swine,
    {WasteLaw.acre_ratios[sheep-goats].text} for sheep and goats, {WasteLaw.acre_ratios[chickens-ducks].text} for
    chickens and ducks, or {WasteLaw.acre_ratios[turkeys].text} for turkeys.
    """
    return exemption(is_exempt(book), "The checklist is not required.", "The checklist is required.")


@rule(
    "siting.ratio-divisor",
    "ATCP 51.16(1)(c)",
    "The exemption rests on the form's divisor",
    rests_on=WasteLaw.worksheet_lines,
)
def ratio_divisor(book: Book) -> Verdict | None:
    """Headland's own check points out an exemption that holds only because the form leaves out the animal units whose
    waste is not spread.
    """
    spreads = more_than(book.form(LandBase).spread, 0)
    only_by_share = is_exempt(book) & spreads & less_than(whole_herd_ratio(book), required_ratio(book))
    message = "The exemption holds only if waste that is not spread is left out. Confirm that, or file the checklist."
    return flag(only_by_share, message, decisive=~files_checklist(book))


@rule("siting.mixed-species", "ATCP 51.16(1)(c)", "Acres for mixed species")
def mixed_species(book: Book) -> Verdict | None:
    """Headland's own check points out a mixed herd that misses the strictest ratio of acres, but would be exempt if
    each species had its own.
    """
    enough = at_least(acres_for_spreading(book), weighted_acres(book))
    message = (
        "The acres would do if each species had its own ratio, but the rule gives no such method. File the checklist."
    )
    return advise(_is_small(book) & ~is_exempt(book) & enough, message)
