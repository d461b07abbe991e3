"""Worksheet 3, part B: the land base, and the exemption from the checklist in ATCP 51.16(1)(c)."""

from collections.abc import Iterator
from functools import partial

from core.layout.blocks import Block, Column, Hint, Note, Section, Table, column
from core.model.book import Book, derived
from core.model.fields import FilesField, NumberField, TextField, YesNoField
from core.model.records import Form
from core.programs.evidence import upheld
from core.rules.verdicts import Remedy, Verdict, advise, complete, exemption, flag, provided, require, when, worst
from core.values.logic import Fact, answered, at_least, at_most, equal, less_than, more_than, on_total
from core.values.quantities import Quantity, greatest, least, total
from core.values.units import WHOLE
from worksheets.land.fields import CropField, acres_available, acres_held, is_barred
from worksheets.map.printed import all_fields, or_drawn, spreading_map
from worksheets.site.herd import HerdGroup, Livestock, Species, requested_groups
from worksheets.site.signatures import applicant_signs
from worksheets.siting.animal_units import animal_units, group_units, units_for_thresholds
from worksheets.siting.law import WasteLaw
from worksheets.siting.waste.amounts import more_is_spread
from worksheets.siting.waste.sheet import WORKSHEET_3

LINES = WasteLaw.worksheet_lines
_RATIO_ROWS = {
    Species.DAIRY: "cattle",
    Species.BEEF: "cattle",
    Species.SWINE: "swine",
    Species.POULTRY: "chickens-ducks",
    Species.SHEEP: "sheep-goats",
    Species.GOATS: "sheep-goats",
}


class LandBase(Form, table="land-base", title="Land base"):
    spread = NumberField("Waste applied to land", "%", most=100)
    sold = NumberField("Waste processed and sold as licensed fertilizer", "%", most=100)
    other = NumberField("Waste disposed of in other ways", "%", most=100)
    other_ways = TextField("How the waste that is not spread is disposed of", long=True)
    change = TextField(
        "Why less will be spread than in the last year",
        long=True,
        help="Only if the practice is about to change. It is printed, and sets the log aside for line 2a.",
    )
    acres = NumberField("Cropland now available", "acres", help="Owned, rented, or under a spreading agreement.")
    spreading_map = FilesField("Map of where waste will be spread")
    files_anyway = YesNoField("File the checklist anyway")


def _ratio_for(book: Book, group: HerdGroup) -> Quantity:
    row = "turkeys" if group.livestock is Livestock.TURKEYS else _RATIO_ROWS[group.livestock.species]
    return WasteLaw.of(book).acre_ratios.number(row)


@derived
def required_ratio(book: Book) -> Quantity:
    """The rule gives no way to mix species, so the strictest one present is used."""
    ratios = {ratio.label: ratio for group in requested_groups(book) if (ratio := _ratio_for(book, group)).label}
    strictest = greatest(*ratios.values()) if ratios else Quantity(None)
    return strictest.given(animal_units(book)).named("Ratio for the exemption", "acres/AU")


@derived
def units_spread(book: Book) -> Quantity:
    return (animal_units(book) * book.form(LandBase).spread / WHOLE).named("Animal units whose waste is spread", "AU")


def _acres_entered(book: Book) -> Quantity:
    typed = book.form(LandBase).acres
    return typed.otherwise(acres_available(book)) if book.rows(CropField) else typed


def acres_for_spreading(book: Book) -> Quantity:
    typed, entered = book.form(LandBase).acres, _acres_entered(book)
    return least(typed, acres_available(book)) if typed.value is not None and book.rows(CropField) else entered


def _acres_per(book: Book, units: Quantity, label: str) -> Quantity:
    return (acres_for_spreading(book) / units).named(label, "acres/AU", 2, against=[required_ratio(book)])


@derived
def acre_ratio(book: Book) -> Quantity:
    return _acres_per(book, units_spread(book), "Acres per animal unit")


def whole_herd_ratio(book: Book) -> Quantity:
    return _acres_per(book, animal_units(book), "Acres per animal unit, counting the whole herd")


def weighted_acres(book: Book) -> Quantity:
    need = total(group_units(book, group) * _ratio_for(book, group) for group in requested_groups(book))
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
    whole = on_total([land.spread, land.sold, land.other], "The three shares together", lambda sum: at_most(sum, WHOLE))
    return equal(whole.actual, WHOLE) & share_is_borne_out(book) if whole.value else whole


@derived
def is_exempt(book: Book) -> Fact:
    spreads = more_than(book.form(LandBase).spread, 0)
    if spreads.value is False:
        return _is_small(book) & (~spreads).said("No waste is applied to land.") & _is_accounted_for(book)
    return _is_small(book) & at_least(acre_ratio(book), required_ratio(book)) & share_is_borne_out(book)


def files_checklist(book: Book) -> Fact:
    anyway = book.form(LandBase).files_anyway
    return anyway if anyway.value else ~is_exempt(book)


@WORKSHEET_3.rule("siting.disposal-shares", "ATCP 51.16(2)", "All waste is accounted for", rests_on=LINES)
def disposal_shares(book: Book) -> Verdict:
    land = book.form(LandBase)
    described = answered(land.other_ways) if _must_describe(land) else answered()
    return require(
        _is_accounted_for(book) & described, "Make lines 2a, 2b and 2c add up, and agree with what is spread."
    )


def _must_describe(land: LandBase) -> bool:
    return bool(land.other.value) or land.spread.value == 0


@WORKSHEET_3.rule("siting.land-base", "ATCP 51.16(2)", "Acres and a map for spreading")
def land_base(book: Book) -> Verdict:
    land = book.form(LandBase)
    acres = acres_for_spreading(book)
    some = more_than(acres, 0)
    stated = (
        complete(acres, or_drawn(land.spreading_map, all_fields(book)))
        if some.value is not False
        else require(some, "Waste that is spread needs land.")
    )
    if land.acres.value is not None and book.rows(CropField):
        remedy = Remedy("Take the acres from the fields", [(land, LandBase.acres, None)])
        listed = at_most(land.acres, acres_available(book))
        stated = worst(stated, require(listed, "The fields listed add up to less.", remedies=lambda: [remedy]))
    verdict = when(more_than(land.spread, 0), stated, "No waste is applied to land.")
    return provided(share_is_borne_out(book), verdict, "Correct line 2a.") if land.spread.value == 0 else verdict


@WORKSHEET_3.rule("siting.checklist-exemption", "ATCP 51.16(1)(c)", "Exemption from the nutrient checklist")
def checklist_exemption(book: Book) -> Verdict:
    return exemption(is_exempt(book), "The checklist is not required.", "The checklist is required.")


@WORKSHEET_3.rule(
    "siting.ratio-divisor", "ATCP 51.16(1)(c)", "The exemption rests on the form's divisor", rests_on=LINES
)
def ratio_divisor(book: Book) -> Verdict | None:
    spreads = more_than(book.form(LandBase).spread, 0)
    only_by_share = is_exempt(book) & spreads & less_than(whole_herd_ratio(book), required_ratio(book))
    message = "The exemption holds only if waste that is not spread is left out. Confirm that, or file the checklist."
    return flag(only_by_share, message, decisive=~files_checklist(book))


@WORKSHEET_3.rule("siting.mixed-species", "ATCP 51.16(1)(c)", "Acres for mixed species")
def mixed_species(book: Book) -> Verdict | None:
    enough = at_least(acres_for_spreading(book), weighted_acres(book))
    message = (
        "The acres would do if each species had its own ratio, but the rule gives no such method. File the checklist."
    )
    return advise(_is_small(book) & ~is_exempt(book) & enough, message)


def part_b(book: Book) -> Iterator[Block]:
    land = book.form(LandBase)
    lines: list[Block] = [
        animal_units(book).labelled("1. Total animal units"),
        land.spread.labelled("2a. Waste applied to land"),
        land.sold.labelled("2b. Waste processed and sold as licensed fertilizer"),
        land.other.labelled("2c. Waste disposed of in other ways"),
    ]
    if _must_describe(land):
        lines.append(land.other_ways)
    if land.change.value or share_is_borne_out(book).value is False:
        lines.append(land.change)
    if land.spread.value == 0:
        lines.append(Note("Lines 3 to 5 do not apply, because no waste is applied to land."))
    else:
        lines += [
            land.spreading_map,
            units_spread(book).labelled("3. Animal units whose waste is spread (1 × 2a)"),
            _acres_entered(book).labelled("4. Cropland now available"),
            acre_ratio(book).labelled("5. Acres per animal unit (4 ÷ 3)"),
            *([whole_herd_ratio(book)] if less_than(land.spread, WHOLE).value else []),
            required_ratio(book),
        ]
        if len({_ratio_for(book, group).value for group in requested_groups(book)}) > 1:
            lines += [weighted_acres(book), Hint("With mixed species, the strictest ratio decides the exemption.")]
    lines.append(is_exempt(book).named(f"6. Under {WasteLaw.of(book).checklist_size} and at or above the ratio"))
    if is_exempt(book).value or land.files_anyway.value:
        lines.append(land.files_anyway)
    yield Section("Part B. Land base", lines, citation="ATCP 51.16(1)(c)")
    yield from spreading_map(book)
    if land.spread.value != 0 and (fields := book.rows(CropField)):
        columns: list[Column[CropField]] = [
            Column("Field", lambda field: field.name, width=1.4),
            column(CropField.acres),
            column(CropField.spreadable, cell=lambda field: field.usable),
            column(CropField.tenure, width=1.4),
            column(CropField.agreed_to, width=1.2),
            Column("Available acres", partial(acres_held, book), numeric=True, footer=acres_available(book)),
        ]
        behind: list[Block] = [Table("Fields available", fields, columns)]
        if barred := ", ".join(book.name(field) for field in fields if is_barred(book, field).value):
            behind.append(Note(f"Left out, because NR 151.075(3) or (9) allows no manure there: {barred}."))
        yield Section("Part B. Fields behind line 4", behind)
    yield applicant_signs(book, "worksheet-3", "Worksheet 3, parts A and B: waste, storage and land base.")
