"""Manure and bedding, worked out per head of the herd requested."""

from collections.abc import Sequence

from core.model.book import Book, derived
from core.model.fields import ChoiceField, ChoicesField, NumberField, TextField, YesNoField
from core.values.choices import Choice, Option
from core.values.logic import YES, Fact, answered, asking_for, at_least, holds, less_than, pick
from core.values.quantities import Quantity, constant, total
from core.values.units import DAYS_PER_YEAR, POUNDS_PER_TON, WHOLE, cubic_feet_in, gallons
from worksheets.shared.site.herd import HerdGroup, Livestock, Species
from worksheets.shared.site.structures import Structure
from worksheets.storage.law import DesignLaw
from worksheets.storage.records.climate import DAYS_IN, Month
from worksheets.storage.records.inflow import Inflow, Stream, WasteKind, evenly
from worksheets.storage.records.vessels import Measure, Storage, measure_of

RATES = DesignLaw.manure.shipped
Animal = RATES.options()
Bedding = DesignLaw.bedding.shipped.options()
HANDBOOK = "NRCS AWMFH, chapter 10"


class Dilution(Option):
    NONE = "excreted", "As excreted"
    INCLUDED = "diluted", "With dilution"


class PerHead(Inflow):
    """A source that follows the head requested on worksheet 1."""

    animal_type = ChoiceField("Animal type", Livestock)
    share = NumberField("Share of that type", "%", most=100)

    @property
    def share_used(self) -> Quantity:
        return self.share.otherwise(WHOLE)

    def head(self, book: Book) -> Quantity:
        if (livestock := self.animal_type.value) is None:
            return Quantity(None, parts=(self.animal_type,))
        head = book.slot(HerdGroup, livestock).head.labelled(livestock.label) * self.share_used / WHOLE
        return head.named(f"Head, {book.name(self)}", "head")


class Manure(PerHead, table="herd-manure", title="Manure from the herd"):
    name = TextField("Group", help="Animals of one type whose manure is handled alike.")
    collected = NumberField("Collected", "%", most=100, help="Over the year. What falls on pasture is not collected.")
    grazing = ChoicesField(
        "Months on pasture",
        Month,
        help="All the manure is collected in the other months. Tick all twelve if the share is the same all year.",
    )
    animal = ChoiceField("Rates for", Animal)
    dilution = ChoiceField("Basis", Dilution, help="“With dilution” already includes wash water, rain and runoff.")
    volume = NumberField("Volume", "ft³/day", most=100, help="Per head. Type over the table's figure to replace it.")
    weight = NumberField("Weight", "lb/day", most=1000, help="Per head. Type over the table's figure to replace it.")
    source = TextField("Source of a rate typed")
    confirmed = YesNoField("Rates confirmed", help="By the engineer, as right for this herd.")
    bedding = NumberField("Bedding", "lb/day", most=1000, help="Per head; 0 if none reaches this storage.")
    material = ChoiceField("Bedding material", Bedding)
    bedding_density = NumberField("Bedding's unit weight", "lb/ft³", least=1, most=200)
    hauled_as = ChoiceField("Hauled as", Measure, help="Gallons if it is under 12% solids.")
    key = (name,)

    @property
    def hauled_as_used(self) -> Choice[Measure]:
        swine = self.animal_type.value is not None and self.animal_type.value.species is Species.SWINE
        liquid = swine or self.dilution.value is Dilution.INCLUDED
        return self.hauled_as.otherwise(Choice(Measure.GALLONS if liquid else Measure.TONS))

    @property
    def collected_used(self) -> Quantity:
        return self.collected.otherwise(WHOLE)

    @property
    def animal_used(self) -> Choice[Option]:
        nearest = RATES.rows_tagged(self.animal_type.value or "")
        return self.animal.otherwise(Choice(Animal(nearest[0]), parts=(self.animal_type,))) if nearest else self.animal

    @property
    def dilution_used(self) -> Choice[Dilution]:
        return self.dilution.otherwise(Choice(Dilution.NONE))

    def _tabled(self, book: Book, column: str) -> Quantity:
        animal = self.animal_used
        return (
            DesignLaw.of(book).manure.number(animal.value, column) if animal.value else Quantity(None, parts=(animal,))
        )

    def volume_used(self, book: Book) -> Quantity:
        if self.dilution.value is Dilution.INCLUDED:
            return self.volume.otherwise(cubic_feet_in(self._tabled(book, "diluted")).round(3))
        return self.volume.otherwise(self._tabled(book, "volume"))

    def weight_used(self, book: Book) -> Quantity:
        return self.weight.otherwise(self._tabled(book, "weight"))

    def _of_material(self, book: Book, column: str) -> Quantity:
        if self.material.value is None:
            return Quantity(None, parts=(self.material,))
        return DesignLaw.of(book).bedding.number(self.material.value, column)

    def bedding_density_used(self, book: Book) -> Quantity:
        return self.bedding_density.otherwise(self._of_material(book, "density"))

    def _yearly(self, book: Book, daily: Quantity) -> Quantity:
        return self.head(book) * daily * DAYS_PER_YEAR * self.collected_used / WHOLE

    def manure_volume(self, book: Book) -> Quantity:
        return self._yearly(book, self.volume_used(book)).named(f"Manure, {book.name(self)}", "ft³", 0).by(HANDBOOK)

    def bedding_volume(self, book: Book) -> Quantity:
        volume = self.bedding
        if volume.value:
            volume = self._yearly(book, volume) * self._of_material(book, "share") / self.bedding_density_used(book)
        return volume.named(f"Bedding, {book.name(self)}", "ft³", 0).by(HANDBOOK)

    def cubic_feet(self, book: Book) -> Quantity:
        return self.manure_volume(book) + self.bedding_volume(book)

    def pounds(self, book: Book) -> Quantity:
        pounds = self._yearly(book, self.weight_used(book) + self.bedding)
        return pounds.named(f"Weight with bedding, {book.name(self)}", "lb", 0)

    @property
    def _collected_on_pasture(self) -> Quantity:
        """Days' worth of manure collected in the grazing months."""
        housed = total(DAYS_IN[month] for month in Month if month not in self.grazing.ticked)
        return DAYS_PER_YEAR * self.collected_used / WHOLE - housed

    def _share_in(self, month: Month) -> Quantity:
        if not (self.grazing.ticked and self.collected_used.value):
            return evenly(month)
        days = DAYS_IN[month]
        if month in self.grazing.ticked:
            days = days * self._collected_on_pasture / total(DAYS_IN[each] for each in self.grazing.ticked)
        return days / (DAYS_PER_YEAR * self.collected_used / WHOLE)

    def stream(self, book: Book) -> Stream:
        first = book.follow(self.storage)
        measure = measure_of(book, first) if first else self.hauled_as_used
        if solid := measure.value is Measure.TONS:
            amount = self.pounds(book) / POUNDS_PER_TON
        else:
            amount = gallons(self.cubic_feet(book))
        diluted = not solid and self.dilution.value is Dilution.INCLUDED
        yearly = amount.named(book.name(self), measure.value or "", 0)
        return Stream(book.name(self), WasteKind.ANIMAL, measure, yearly, self._share_in, diluted)

    def is_described(self, book: Book) -> Fact:
        replaced = self.volume.value is not None or self.weight.value is not None
        # “No” leaves the rates still to be settled, which is a gap and not a failure.
        confirmed = self.confirmed if self.confirmed.value else asking_for(self.confirmed)
        fits = at_least(self._collected_on_pasture, 0) if self.grazing.ticked else YES
        if self.storage.value and less_than(self.collected_used, WHOLE).value and not self.grazing.ticked:
            fits = answered(self.grazing)
        return (
            answered(self.name, self.stream(book).yearly, *([self.source] if replaced else []))
            & confirmed
            & holds(fits.value, fits, otherwise="More than that share is collected in the months off pasture alone.")
        )


def manure_into(book: Book, structure: Structure) -> Sequence[Manure]:
    return book.where(Manure, Manure.storage, structure.id)


@derived
def density_of(book: Book, structure: Structure) -> Quantity:
    """Unless it is typed, that of the manure and bedding, so that a stack takes the room of their volumes."""
    typed, groups = book.slot(Storage, structure).density, manure_into(book, structure)
    if not groups:
        return typed
    mixed = total(each.pounds(book) for each in groups) / total(each.cubic_feet(book) for each in groups)
    return typed.otherwise(mixed.round(2).named(f"Density of the mix, {book.name(structure)}", "lb/ft³"))


def in_unit(book: Book, structure: Structure, cubic_feet: Quantity) -> Quantity:
    """A volume in the unit that this storage is measured in."""
    solid = measure_of(book, structure).is_(Measure.TONS)
    weight = cubic_feet * density_of(book, structure) / POUNDS_PER_TON if solid.value else constant(0)
    return pick(solid, weight, gallons(cubic_feet))
