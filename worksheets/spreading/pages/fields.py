"""Fields and their soil samples, with the cropland standards that each field meets by itself."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from core.layout.blocks import Block, Column, Hint, Section, Table
from core.layout.columns import StandIns, columns_for
from core.model.book import Book, has_rows
from core.model.fields import ChoicesField, Field, Fields
from core.programs.sheets import Sheet
from core.rules.logs import Log
from core.rules.verdicts import Verdict, complete, not_applicable, require, worst
from core.values.choices import Option
from core.values.logic import YES, Fact, all_of, answered, at_most, claimed, holds, more_than
from core.values.quantities import Quantity
from worksheets.land.crops import CropYear
from worksheets.land.fields import CropField, Evidence, Feature, Leaching, Tenure
from worksheets.land.soil_tests import SoilSample, SoilTest, soil_test
from worksheets.map.printed import spreading_map
from worksheets.site.names import named_once
from worksheets.spreading.farm import is_cafo
from worksheets.spreading.law import CroplandLaw
from worksheets.spreading.rules.log import all_fields
from worksheets.spreading.rules.nrcs590 import EDITION, holds_its_soil, is_tested
from worksheets.spreading.rules.phosphorus import index_within
from worksheets.spreading.soils import off_silurian
from worksheets.spreading.tract import Tract, span, tract_of

FIELDS = Sheet("fields", "Fields", "NR 151.02, NR 151.04")
FIELD_CHECKS = Log[Tract](all_fields, lambda book, field: [(field, tract_of(book, field))], pooled=True)
_rule = partial(FIELDS.adding, FIELD_CHECKS.rule)
F = CropField
DISTANCES = (
    F.community_well,
    F.public_well,
    F.private_well,
    F.conduit,
    F.channel,
    F.depression,
    F.lake,
    F.stream,
    F.inlet,
    F.wetland,
)


@FIELDS.rule("spreading.fields", "NR 151.07", "Fields are listed")
def listed(book: Book) -> Verdict:
    return require(has_rows(CropField, book.rows(CropField)))


@_rule("spreading.field", "NR 151.07", "A field's acres, tenure and soil")
def described(book: Book, tract: Tract) -> Verdict:
    field = tract.field
    leased = [field.agreed_to] if field.tenure.value in (Tenure.RENTED, Tenure.AGREEMENT) else []
    depth = [field.bedrock] if field.silurian.value else []
    once = named_once(book, field, field.name, "fields")
    entered = answered(field.name, field.tenure, *leased, field.slope, field.texture, field.silurian, *depth)
    sized = (more_than(field.acres, 0) & at_most(field.usable, field.acres)).said(lambda: "")
    deep = holds(
        not (
            field.silurian.value
            and tract.on_bedrock.value is False
            and field.bedrock_found.value in (None, Evidence.ASSUMED)
        ),
        field.silurian,
        field.bedrock,
        otherwise="It is marked as Silurian, and its greater depth is only assumed.",
    )
    rock = off_silurian(tract) if field.silurian.value is False else YES
    alone = (_stands_alone(field, F.features, Feature.NONE), _stands_alone(field, F.leaching, Leaching.NONE))
    return require(all_of(entered, sized, once, deep, rock, *alone), "Correct the field's entries.")


def _stands_alone(field: CropField, entry: ChoicesField[Any], none: Option) -> Fact:
    ticks = entry.of(field)
    if none not in ticks.ticked or len(ticks.ticked) == 1:
        return YES
    return holds(False, ticks, otherwise=f"{entry.label}: “{none.label}” is ticked beside another.")


def _in_use(tract: Tract) -> Fact:
    return ~claimed(~tract.field.is_held(tract.book.as_of))


@_rule("spreading.field-tested", EDITION, "A soil test that is current today", _in_use)
def tested(book: Book, tract: Tract) -> Verdict:
    return is_tested(tract, book.as_of)


@_rule("spreading.tolerable-loss", "NR 151.02", "Soil loss is within T", _in_use, rests_on=CroplandLaw.soil_loss)
def tolerable_loss(book: Book, tract: Tract) -> Verdict:
    return holds_its_soil(tract)


def accounting_period(tract: Tract) -> range:
    """This crop year and those before it, back to the first under the plan or the first in which the farm held it."""
    last, field = tract.this_year, tract.field
    begun = None if field.tenure.value is Tenure.OWNED else field.agreed_from.value
    period = int(tract.nr151.p_index.number("period").value or 1)
    first = max(last - period + 1, tract.plan.since.value or last, tract.crop_year(begun) if begun else 0)
    return range(first, last + 1)


@_rule("spreading.p-index-average", "NR 151.04(2)(a)", "Average P Index", _in_use)
def p_index_average(book: Book, tract: Tract) -> Verdict:
    if not (years := accounting_period(tract)):
        return not_applicable("Its accounting period has not begun.")
    mean = tract.mean_p_index(years).given(tract.plan.since).named(f"Mean P Index, {span(years)}", places=1)
    return index_within(mean, tract.nr151.p_index.number("average"), "Lower the rates, or the erosion.")


@_rule("spreading.p-index-year", "NR 151.04(2)(a)", "P Index in each year", _in_use)
def p_index_year(book: Book, tract: Tract) -> Verdict:
    if not accounting_period(tract):
        return not_applicable("Its accounting period has not begun.")
    most = tract.nr151.p_index.number("year")
    yearly = (
        tract.entry(year, CropYear.p_index.of, Quantity).labelled(f"P Index, {year}")
        for year in accounting_period(tract)
    )
    highest_first = sorted(yearly, key=lambda index: -(index.value or 0))
    verdicts = (require(at_most(index, most), "Lower that year's rates, or the erosion.") for index in highest_first)
    return worst(*verdicts, complete(tract.plan.since))


def _details(book: Book, title: str, fields: Fields, stand_ins: StandIns | None = None) -> Table[Any]:
    columns = [Column("Field", book.name, width=1.5), *columns_for(fields, stand_ins)]
    return Table(title, book.rows(CropField), columns, wide=True, empty="No field is listed yet.")


def _soil(book: Book) -> Iterator[Block]:
    def test(field: CropField) -> SoilTest:
        return soil_test(book, field, book.as_of.value)

    def shown(entry: Field[Any, Any], part: str) -> Any:
        return lambda field: entry.of(field).otherwise(getattr(test(field), part))

    parts: dict[Field[Any, Any], str] = {
        F.soil_p: "phosphorus",
        F.organic_matter: "organic_matter",
        F.tested: "day",
        F.samples: "samples",
    }
    yield Hint("Figures in gray come from the latest samples below. Any that you type need the date of their test.")
    stand_ins = {entry: shown(entry, part) for entry, part in parts.items()}
    yield _details(book, "Soil", [*parts, F.soil_group, F.leaching, F.non_responsive], stand_ins)


@FIELDS.layout
def layout(book: Book) -> Iterator[Block]:
    basics = columns_for(
        [F.name, F.acres, F.spreadable, F.slope, F.texture, F.tenure, F.agreed_from, F.agreed_to],
        {F.spreadable: lambda field: field.usable},
    )
    hint = Hint("Import takes a list of fields, or SnapPlus's Field Data report, and fills every table on this page.")
    yield Section("Fields", [hint, Table("Fields", book.rows(CropField), basics, kind=CropField, wide=True)])
    ground: Fields = [
        F.silurian,
        F.bedrock,
        F.bedrock_found,
        F.water_table,
        F.water_table_found,
        F.ranked,
        F.no_till,
        F.erosion_exemption,
    ]
    hint = Hint("Where bedrock or water is deep, any depth that it is surely below will do.")
    yield Section("Bedrock and water table", [hint, _details(book, "Bedrock", ground)], citation="NR 151.075")
    hint = Hint(
        "Measure from the edge of the spreadable acres. At exactly a setback's distance, ground is still within it. "
        "Enter what is near, and one distance that all else is beyond: 2,000 ft clears every setback."
    )
    near = _details(book, "Distances", [F.features, F.clear, *DISTANCES[:4], F.side, *DISTANCES[4:]])
    yield Section("Features and distances", [hint, near])
    yield Section("Soil", list(_soil(book)), citation="UW-Extension A2100")
    rotation: Fields = [F.rotation_start, F.rotation_years, F.soil_loss, F.tolerable, F.p_index]
    hint = Hint("Soil loss, T and the P Index come from SnapPlus. Each year's P Index is entered with its crop.")
    yield Section("Rotation and erosion", [hint, _details(book, "Rotation", rotation)], citation="NR 151.02, 151.04")
    permit: Fields = [
        F.water_option,
        F.water_approval,
        F.cafo_start,
        F.cafo_p_index,
        F.high_p_approval,
        F.winter_uses,
        F.winter_index,
    ]
    hint = Hint("Each is needed only for a field near water, one that tests high, or one that is spread in winter.")
    folded = "The farm holds no WPDES permit." if is_cafo(book).value is False else ""
    yield Section("Under the permit", [hint, _details(book, "Permit", permit)], citation="NR 243.14", folded=folded)
    hint = Hint("Import the laboratory's file here. You will be asked which of its columns is phosphorus.")
    samples = Table(
        "Soil samples", book.rows(SoilSample), columns_for(SoilSample.fields.values()), kind=SoilSample, lead=2
    )
    yield Section("Soil samples", [hint, samples])
    yield from spreading_map(book)
