"""A field's conditions as the rules see them, worked out once for all of its applications."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from datetime import date
from typing import Any, NamedTuple, TypeVar

from core.model.book import Book, derived
from core.model.conflicts import reconciled
from core.model.fields import NumberField
from core.model.views import View, derived_of_view, derived_property
from core.values.choices import Choice, Choices, Option
from core.values.logic import Fact, answered, at_least, at_most, less_than
from core.values.quantities import Quantity, least, total
from core.values.traced import Traced
from core.values.units import INCHES_PER_FOOT
from worksheets.shared.land.crops import SANDS, CropYear, Needs, crop_year_of, crops_of, needs_of, no_crop
from worksheets.shared.land.fields import CropField, Feature, Leaching, Side
from worksheets.shared.land.soil_tests import SoilSample, SoilTest, earlier_test, soil_test
from worksheets.shared.land.yields import removal_of
from worksheets.shared.law import Agronomy, CafoLaw, CroplandLaw, Standard2005
from worksheets.shared.setbacks import distance_to, farther_than
from worksheets.spreading.calc.farm import is_cafo, is_sited
from worksheets.spreading.calc.field_distances import spread_too_near
from worksheets.spreading.law import Standard2015
from worksheets.spreading.records.farm import Plan

T = TypeVar("T")

BANDS = ("shallow", "middle", "deep")
WELLS = (CropField.community_well, CropField.public_well, CropField.private_well)
_ON_THE_MAP = "the map, for the acres that are spread"


@derived
def _laws(book: Book) -> tuple[CroplandLaw, CafoLaw, Agronomy, Standard2015, Standard2005]:
    return CroplandLaw.of(book), CafoLaw.of(book), Agronomy.of(book), Standard2015.of(book), Standard2005.of(book)


@derived
def _farm(book: Book) -> tuple[Plan, Fact, Fact]:
    return book.form(Plan), is_cafo(book), is_sited(book)


class CropYears(NamedTuple):
    """A run of crop years, and whether the entries that fix it are known."""

    known: Fact
    years: range


class FieldConditions(View):
    """A field's depths, distances, soil tests and crops, with the farm's plan and the rule tables that bind it."""

    def __init__(self, book: Book, field: CropField) -> None:
        super().__init__(book)
        self.field = field
        self.nr151, self.nr243, self.agronomy, self.edition_2015, self.edition_2005 = _laws(book)
        self.plan, self.cafo, self.sited = _farm(book)
        self.crops = crops_of(book, field)

    @derived_property
    def acres(self) -> Quantity:
        """The acres that may be spread."""
        return self.field.usable

    def beyond(self, feature: NumberField, setback: Quantity) -> Fact:
        """Whether the ground that is spread keeps this setback. At exactly the distance, it is within it."""
        distance = self._distance(feature)

        def against_the_map() -> Quantity | None:
            drawn = spread_too_near(self.book, self.field, feature, setback)
            return None if drawn is None else reconciled(self.book, distance, drawn, _ON_THE_MAP)

        return farther_than(setback).is_shown_to_be_kept(distance, against_the_map)

    @derived_of_view
    def _distance(self, feature: NumberField) -> Quantity:
        """The distance to a feature. A channel that is said to be in the field is never taken to be far off."""
        present = feature is CropField.channel and self.has_channels.value
        return feature.of(self.field) if present else distance_to(self.field, feature)

    @derived_property
    def has_channels(self) -> Fact:
        listed = self.has(Feature.CHANNELS, Feature.TO_CONDUIT, Feature.TO_DEPRESSION)
        return at_most(self.field.channel, 0) if self.field.channel.value == 0 else listed

    def has(self, *features: Feature) -> Fact:
        return self.field.features.has(*features)

    @derived_property
    def on_bedrock(self) -> Fact:
        """Whether the field is on Silurian bedrock, as NR 151.015(17) defines it."""
        return self.field.silurian & at_most(self.field.bedrock, self.nr151.depths.number("deep"))

    @derived_property
    def band(self) -> str:
        """The field's depth band in NR 151.075. It is empty where the depth is unknown, or too small for any manure."""
        depth, limit = self.field.bedrock, self.nr151.depths.number
        if not at_least(depth, limit("banned")).value:
            return ""
        return next((band for band in BANDS if at_most(depth, limit(band)).value), "")

    @derived_property
    def is_banded(self) -> Fact:
        """Whether the field is on Silurian bedrock with enough soil to take manure."""
        return self.on_bedrock & at_least(self.field.bedrock, self.nr151.depths.number("banned"))

    @derived_property
    def bedrock_inches(self) -> Quantity:
        return (self.field.bedrock * INCHES_PER_FOOT).named(CropField.bedrock.label, "in")

    @derived_property
    def upslope(self) -> Fact:
        """Whether the field lies upslope of its conduit, as it is taken to unless it is said not to."""
        return Fact(self.field.side.value is not Side.DOWNSLOPE)

    def clear_of_conduits(self, setback: Quantity) -> Fact:
        """Whether it keeps this setback from every direct conduit to groundwater, wells included."""
        return self.beyond(CropField.conduit, setback) & self.clear_of_wells(setback)

    def clear_of_wells(self, setback: Quantity) -> Fact:
        community, public, private = (self.beyond(well, setback) for well in WELLS)
        return community & public & private

    @derived_property
    def near_water(self) -> Fact:
        """Whether the field is in NRCS 590's surface water quality management area."""
        reach = self.edition_2015.setbacks.number
        return ~(self.beyond(CropField.lake, reach("lake")) & self.beyond(CropField.stream, reach("stream")))

    def outside_cafo_water_area(self, times: Quantity | None = None) -> Fact:
        """Whether the field is outside NR 243's surface water quality management area, or so many times its reach."""
        lake, stream, inlet = (
            self.beyond(each, reach if times is None else reach * times)
            for each in (CropField.lake, CropField.stream, CropField.inlet)
            for reach in [self.nr243.water_area.number(each.name)]
        )
        return lake & stream & inlet

    @derived_property
    def near_cafo_water(self) -> Fact:
        return ~self.outside_cafo_water_area()

    @derived_property
    def is_wet(self) -> Fact:
        """Whether the field is W soil, by the map or by its water table."""
        shallow = less_than(self.field.water_table, self.edition_2015.leaching.number("water"))
        return self.field.leaching.has(Leaching.WET) | shallow

    @derived_property
    def leaches(self) -> Fact:
        """Whether the field is P, R or W soil, by the map or by the depths entered."""
        shallow = less_than(self.bedrock_inches, self.edition_2015.leaching.number("bedrock"))
        restriction, texture = self.field.leaching, self.field.texture
        if texture.value in SANDS and restriction.ticked == (Leaching.NONE,):
            permeable = Choices((Leaching.PERMEABLE,), parts=(texture,), origin=restriction.origin)
            restriction = reconciled(self.book, restriction, permeable, "the soil texture")
        return restriction.has(Leaching.PERMEABLE, Leaching.ROCK) | shallow | self.is_wet

    def soil_test(self, day: date | None) -> SoilTest:
        """The test that was known on the day. A later one neither passes nor fails what came before it."""
        today = self.book.as_of.or_latest
        day = day if day and day < today else today
        test = self._typed_test or soil_test(self.book, self.field, day)
        return self.earlier_test if test.day.value and day < test.day.value else test

    @derived_property
    def earlier_test(self) -> SoilTest:
        return earlier_test(self.field)

    @derived_property
    def last_test(self) -> SoilTest:
        """The latest soil test on record, whatever its date."""
        return self._typed_test or soil_test(self.book, self.field, None)

    @derived_property
    def _typed_test(self) -> SoilTest | None:
        """The test typed for a field with no samples, which stands for every day."""
        return (
            None
            if self.book.where(SoilSample, SoilSample.field, self.field.id)
            else soil_test(self.book, self.field, None)
        )

    @property
    def this_year(self) -> int:
        """The crop year that the date of the check falls in."""
        return self.crop_year(self.book.as_of.or_latest)

    def crop_year(self, day: date) -> int:
        return crop_year_of(self.crops, day)

    def entry(self, year: int, pick: Callable[[CropYear], Traced[Any]], kind: Callable[..., T]) -> T:
        """An entry of that year's crop, or a blank that asks for the year's row."""
        found: Any = pick(row) if (row := self.crops.get(year)) else kind(None, parts=(no_crop(self.field, year),))
        entered: T = found
        return entered

    def crop(self, year: int) -> Choice[Option]:
        return self.entry(year, CropYear.crop.of, Choice)

    def figure(self, year: int, pick: Callable[[Needs], Quantity]) -> Quantity:
        return self.entry(year, lambda row: pick(needs_of(self.book, row)), Quantity)

    @derived_of_view
    def allowance(self, year: int) -> Quantity:
        """The nitrogen that this year's crop needs, less its credits."""
        return self.figure(year, lambda needs: needs.allowance)

    def removal(self, years: Sequence[int], *, repeating: bool = False) -> Quantity:
        """The P₂O₅ that the crops of these years remove."""
        rows = self._planned_as(years) if repeating else years
        removed = total(self.entry(year, lambda row: removal_of(self.book, row), Quantity) for year in rows)
        return removed.named(f"P₂O₅ removed, {span(years)}", "lb/acre")

    def p_indexes(self, years: Sequence[int], *, repeating: bool = False) -> list[Quantity]:
        rows = self._planned_as(years) if repeating else years
        return [self.entry(year, CropYear.p_index.of, Quantity) for year in rows]

    def mean_p_index(self, years: Sequence[int], *, repeating: bool = False) -> Quantity:
        mean = total(self.p_indexes(years, repeating=repeating)) / len(years)
        return mean.named(f"Mean P Index, {span(years)}", places=1)

    def _planned_as(self, years: Sequence[int]) -> list[int]:
        """The years whose rows describe these. A coming year past the last one listed repeats the round before."""
        length, last = int(self.field.rotation_years.value or 0), max([self.this_year, *self.crops])
        return [year - length if year > last and year - length in self.crops else year for year in years]

    @derived_of_view
    def rotation(self, year: int) -> CropYears:
        """The round of the rotation that this crop year falls in."""
        return _round(self.field.rotation_start, self.field.rotation_years, year)

    def cafo_period(self, year: int) -> CropYears:
        """NR 243's period for phosphorus: the rotation or, where that is longer, the next years up to the limit."""
        field, most = self.field, self.nr243.phosphorus.number("period")
        length = least(field.rotation_years, most)
        if at_most(field.rotation_years, most).value:
            own = self.rotation(year)
        else:
            own = CropYears(answered(length), range(year, year + int(length.value or 1)))
        if field.cafo_start.value is None:
            return own
        stated = _round(field.cafo_start, length, year)
        if stated.years == own.years or not own.known.value:
            return stated
        start = reconciled(self.book, field.cafo_start, Traced(own.years[0]), "the rotation or the next four years")
        return _round(start, length, year)


@derived
def conditions_of(book: Book, field: CropField) -> FieldConditions:
    return FieldConditions(book, field)


def _round(start: Traced[int], length: Quantity, year: int) -> CropYears:
    """The run of crop years that holds this one. Runs follow one another from the start, in both directions."""
    count = int(length.value or 1)
    first = year - (year - (start.value or year)) % count
    return CropYears(answered(start, length), range(first, first + count))


def span(years: Sequence[int]) -> str:
    return f"{years[0]}–{years[-1]}" if len(years) > 1 else str(years[0])
