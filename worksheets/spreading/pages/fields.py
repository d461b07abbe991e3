"""Fields and their soil samples, with the cropland standards that each field meets by itself."""

from collections.abc import Iterator
from typing import Any

from core.layout.blocks import Block, Column, Hint, Section, Table
from core.layout.columns import AskedOf, StandIns, columns_for
from core.model.book import Book
from core.model.fields import Fields
from core.programs.sheets import Sheet
from core.rules.declaring import rules_in
from worksheets.shared.land.fields import CropField, Tenure, WaterOption
from worksheets.shared.land.soil_tests import SoilSample, SoilTest, soil_test
from worksheets.spreading.calc.farm import is_cafo
from worksheets.spreading.pages.fertility import soil_fertility
from worksheets.spreading.pages.spreading_map import spreading_map
from worksheets.spreading.rules import fields as fields_rules

DISTANCES = (
    CropField.community_well,
    CropField.public_well,
    CropField.private_well,
    CropField.conduit,
    CropField.channel,
    CropField.depression,
    CropField.lake,
    CropField.stream,
    CropField.inlet,
    CropField.wetland,
)


def _is_under_agreement(field: CropField) -> bool:
    return field.tenure.value in (Tenure.RENTED, Tenure.AGREEMENT)


ASKED_OF: AskedOf = {
    CropField.agreed_from: _is_under_agreement,
    CropField.agreed_to: _is_under_agreement,
    CropField.ranked: lambda field: field.silurian.value is not False,
    CropField.erosion_exemption: lambda field: field.silurian.value is not False,
    CropField.water_approval: lambda field: field.water_option.value is WaterOption.OTHER,
}


def _details(book: Book, title: str, fields: Fields, stand_ins: StandIns | None = None) -> Table[Any]:
    columns = [Column("Field", book.name, width=1.5), *columns_for(fields, stand_ins, ASKED_OF)]
    return Table(title, book.rows(CropField), columns, wide=True, empty="No field is listed yet.")


def soil_stand_ins(book: Book) -> StandIns:
    """What is shown and printed for a field's soil test where it is not typed: that of its latest samples."""

    def test(field: CropField) -> SoilTest:
        return soil_test(book, field, book.as_of.value)

    return {
        CropField.soil_p: lambda field: field.soil_p.otherwise(test(field).phosphorus),
        CropField.organic_matter: lambda field: field.organic_matter.otherwise(test(field).organic_matter),
        CropField.tested: lambda field: field.tested.otherwise(test(field).day),
        CropField.samples: lambda field: field.samples.otherwise(test(field).samples),
    }


def _soil(book: Book) -> Iterator[Block]:
    yield Hint("Figures in gray come from the latest samples below. Any that you type need the date of their test.")
    stand_ins = soil_stand_ins(book)
    yield _details(
        book, "Soil", [*stand_ins, CropField.soil_group, CropField.leaching, CropField.non_responsive], stand_ins
    )


def layout(book: Book) -> Iterator[Block]:
    basics = columns_for(
        [
            CropField.name,
            CropField.acres,
            CropField.spreadable,
            CropField.slope,
            CropField.texture,
            CropField.tenure,
            CropField.agreed_from,
            CropField.agreed_to,
        ],
        {CropField.spreadable: lambda field: field.usable},
        ASKED_OF,
    )
    hint = Hint(
        "Import fills this page's tables from a list of fields or SnapPlus's Field Data report. "
        "From a soil laboratory's file it takes the fields' names."
    )
    yield Section("Fields", [hint, Table("Fields", book.rows(CropField), basics, kind=CropField, wide=True)])
    ground: Fields = [
        CropField.silurian,
        CropField.bedrock,
        CropField.bedrock_found,
        CropField.water_table,
        CropField.water_table_found,
        CropField.ranked,
        CropField.no_till,
        CropField.erosion_exemption,
    ]
    hint = Hint("Where bedrock or the water table is deep, enter a depth that you are sure it lies below.")
    yield Section("Bedrock and water table", [hint, _details(book, "Bedrock", ground)], citation="NR 151.075")
    hint = Hint(
        "Measure from the edge of the spreadable acres. At exactly a setback's distance, ground is still within it. "
        "Enter what is near, then one distance for everything else: 2,000 ft clears every setback."
    )
    near = _details(
        book, "Distances", [CropField.features, CropField.clear, *DISTANCES[:4], CropField.side, *DISTANCES[4:]]
    )
    yield Section("Features and distances", [hint, near])
    yield Section("Soil", list(_soil(book)), citation="UW-Extension A2100")
    rotation: Fields = [
        CropField.rotation_start,
        CropField.rotation_years,
        CropField.soil_loss,
        CropField.tolerable,
        CropField.p_index,
    ]
    hint = Hint("Soil loss, T and the P Index come from SnapPlus. Each year's P Index is entered with its crop.")
    yield Section("Rotation and erosion", [hint, _details(book, "Rotation", rotation)], citation="NR 151.02, 151.04")
    permit: Fields = [
        CropField.water_option,
        CropField.water_approval,
        CropField.cafo_start,
        CropField.cafo_p_index,
        CropField.high_p_approval,
        CropField.winter_uses,
        CropField.winter_index,
    ]
    hint = Hint("Each is needed only for a field near water, one that tests high, or one that is spread in winter.")
    folded = "The farm holds no WPDES permit." if is_cafo(book).is_false else ""
    yield Section(
        "WPDES permit conditions", [hint, _details(book, "Permit", permit)], citation="NR 243.14", folded=folded
    )
    yield Section("Potash and lime", list(soil_fertility(book)), citation="UW-Extension A2809")
    hint = Hint("Import the laboratory's file here. If its fields are not listed yet, first import it under Fields.")
    samples = Table(
        "Soil samples", book.rows(SoilSample), columns_for(SoilSample.fields.values()), kind=SoilSample, lead=2
    )
    yield Section("Soil samples", [hint, samples])
    yield from spreading_map(book)


FIELDS = Sheet("fields", "Fields", "NR 151.02, NR 151.04", layout=layout, rules=rules_in(fields_rules))
