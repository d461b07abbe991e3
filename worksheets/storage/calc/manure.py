"""Manure and bedding, worked out per head of the herd requested, and the density of their mix."""

from collections.abc import Sequence
from functools import partial

from core.model.book import Book, derived
from core.values.logic import YES, Fact, answered, asking_for, at_least, less_than, pick
from core.values.quantities import Quantity, constant, total
from core.values.units import DAYS_PER_YEAR, POUNDS_PER_TON, WHOLE, cubic_feet_in, gallons
from worksheets.shared.site.herd import HerdGroup
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.climate import DAYS_IN
from worksheets.storage.calc.streams import HANDBOOK, Stream, evenly
from worksheets.storage.calc.structures import measure_of
from worksheets.storage.law import DesignLaw
from worksheets.storage.records.climate import Month
from worksheets.storage.records.sources import Dilution, Manure, PerHead, WasteKind
from worksheets.storage.records.structures import Measure, Storage


def head_of(book: Book, source: PerHead) -> Quantity:
    """The source's share of the head requested on worksheet 1."""
    if (livestock := source.animal_type.value) is None:
        return Quantity(None, parts=(source.animal_type,))
    head = book.slot(HerdGroup, livestock).head.labelled(livestock.label) * source.share_used / WHOLE
    return head.named(f"Head, {book.name(source)}", "head")


def volume_per_head(book: Book, group: Manure) -> Quantity:
    """The daily volume that was typed, or else the table's."""
    rates = DesignLaw.of(book).manure
    if group.dilution.value is Dilution.INCLUDED:
        return group.volume.otherwise(cubic_feet_in(rates.chosen(group.animal_used, "diluted")).round(3))
    return group.volume.otherwise(rates.chosen(group.animal_used, "volume"))


def weight_per_head(book: Book, group: Manure) -> Quantity:
    """The daily weight that was typed, or else the table's."""
    return group.weight.otherwise(DesignLaw.of(book).manure.chosen(group.animal_used, "weight"))


def bedding_density(book: Book, group: Manure) -> Quantity:
    return group.bedding_density.otherwise(DesignLaw.of(book).bedding.chosen(group.material, "density"))


def _collected_yearly(book: Book, group: Manure, daily_per_head: Quantity) -> Quantity:
    return head_of(book, group) * daily_per_head * DAYS_PER_YEAR * group.collected_used / WHOLE


def manure_volume(book: Book, group: Manure) -> Quantity:
    volume = _collected_yearly(book, group, volume_per_head(book, group))
    return volume.named(f"Manure, {book.name(group)}", "ft³", 0).by(HANDBOOK)


def bedding_volume(book: Book, group: Manure) -> Quantity:
    """The room that a year's bedding takes, which is only a share of its dry volume."""
    volume = constant(0, "ft³").given(group.bedding)
    if group.bedding.value:
        share = DesignLaw.of(book).bedding.chosen(group.material, "share")
        volume = _collected_yearly(book, group, group.bedding) * share / bedding_density(book, group)
    return volume.named(f"Bedding, {book.name(group)}", "ft³", 0).by(HANDBOOK)


def volume_with_bedding(book: Book, group: Manure) -> Quantity:
    return manure_volume(book, group) + bedding_volume(book, group)


def weight_with_bedding(book: Book, group: Manure) -> Quantity:
    pounds = _collected_yearly(book, group, weight_per_head(book, group) + group.bedding)
    return pounds.named(f"Weight with bedding, {book.name(group)}", "lb", 0)


def _collected_on_pasture(group: Manure) -> Quantity:
    """The days' worth of manure that is collected in the grazing months."""
    housed = total(DAYS_IN[month] for month in Month if month not in group.grazing.ticked)
    return DAYS_PER_YEAR * group.collected_used / WHOLE - housed


def _share_collected_in(group: Manure, month: Month) -> Quantity:
    if not (group.grazing.ticked and group.collected_used.value):
        return evenly(month)
    days = DAYS_IN[month]
    if month in group.grazing.ticked:
        days = days * _collected_on_pasture(group) / total(DAYS_IN[each] for each in group.grazing.ticked)
    return days / (DAYS_PER_YEAR * group.collected_used / WHOLE)


def manure_stream(book: Book, group: Manure) -> Stream:
    """A group's manure and bedding: by weight where it is handled as a solid, and by volume elsewhere."""
    first = book.follow(group.storage)
    measure = measure_of(book, first) if first else group.hauled_as_used
    if solid := measure.value is Measure.TONS:
        amount = weight_with_bedding(book, group) / POUNDS_PER_TON
    else:
        amount = gallons(volume_with_bedding(book, group))
    diluted = not solid and group.dilution.value is Dilution.INCLUDED
    yearly = amount.named(book.name(group), measure.value or "", 0)
    return Stream(book.name(group), WasteKind.ANIMAL, measure, yearly, partial(_share_collected_in, group), diluted)


def manure_is_described(book: Book, group: Manure) -> Fact:
    """Whether its rates are complete and confirmed, and its months on pasture fit the share collected."""
    rate_is_typed = not (group.volume.is_blank and group.weight.is_blank)
    # “No” leaves the rates still to be settled, which is a gap and not a failure.
    confirmed = group.confirmed if group.confirmed.is_true else asking_for(group.confirmed)
    fits = at_least(_collected_on_pasture(group), 0) if group.grazing.ticked else YES
    if group.storage.is_answer and less_than(group.collected_used, WHOLE).is_true and not group.grazing.ticked:
        fits = answered(group.grazing)
    return (
        answered(group.name, manure_stream(book, group).yearly, *([group.source] if rate_is_typed else []))
        & confirmed
        & fits.failing_with("More than that share is collected in the months off pasture alone.")
    )


def manure_into(book: Book, structure: Structure) -> Sequence[Manure]:
    return book.where(Manure, Manure.storage, structure.id)


@derived
def density_of(book: Book, structure: Structure) -> Quantity:
    """A stack's density. Unless typed, it is that of its manure and bedding, so that it takes their volume."""
    typed, groups = book.slot(Storage, structure).density, manure_into(book, structure)
    if not groups:
        return typed
    mixed = total(weight_with_bedding(book, each) for each in groups) / total(
        volume_with_bedding(book, each) for each in groups
    )
    return typed.otherwise(mixed.round(2).named(f"Density of the mix, {book.name(structure)}", "lb/ft³"))


def in_unit(book: Book, structure: Structure, cubic_feet: Quantity) -> Quantity:
    """A volume in the unit that this storage is measured in."""
    solid = measure_of(book, structure).is_(Measure.TONS)
    weight = cubic_feet * density_of(book, structure) / POUNDS_PER_TON if solid.is_true else constant(0)
    return pick(solid, weight, gallons(cubic_feet))
