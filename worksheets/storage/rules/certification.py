"""ATCP 51.18(1) to (3) and (6): the records behind the engineer's certification, and deviations."""

from collections.abc import Sequence

from core.model.book import Book, left_blank
from core.rules.approvals import approved
from core.rules.declaring import rule
from core.rules.verdicts import Verdict, require, unless, worst
from core.values.logic import all_of, answered, any_of
from core.values.quantities import Quantity
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.as_built import liner_of
from worksheets.storage.calc.construction import (
    SEPARATIONS,
    borings_at,
    is_borne_out,
    is_deep_enough,
    karst_is_borne_out,
    liner_fits_material,
)
from worksheets.storage.calc.other_programs import other_programs
from worksheets.storage.calc.soils import separation_on_record
from worksheets.storage.calc.structures import shape_of, storages
from worksheets.storage.records.construction import (
    Boring,
    Construction,
    Deviation,
)


def storages_with_a_record(book: Book) -> Sequence[Structure]:
    return [each for each in storages(book) if shape_of(book, each) or not book.slot(Construction, each).is_blank]


def separations(book: Book, structure: Structure) -> list[Quantity]:
    record = book.slot(Construction, structure)
    return [
        *(separation_on_record(book, structure, each) for each in SEPARATIONS),
        structure.private_well,
        record.karst,
    ]


@rule(
    "siting.storage-record", "ATCP 51.18(2), (3)", "The liner and separations are recorded", each=storages_with_a_record
)
def is_recorded(book: Book, structure: Structure) -> Verdict:
    """Headland's own check is that the liner and the separations from saturation, bedrock, wells and karst are on
    record for the engineer, and agree with the borings and the map.
    """
    unassigned_borings = left_blank(book, Boring, Boring.structure)
    whole = answered(liner_of(book, structure), *separations(book, structure), *unassigned_borings)
    return worst(
        require(whole.said("They are on record.")),
        require(liner_fits_material(book, structure), "Correct the liner, or the material on worksheet 4."),
        require(all_of(*map(is_deep_enough, borings_at(book, structure))), "Correct the boring."),
        require(all_of(*(is_borne_out(book, structure, each) for each in SEPARATIONS))),
        require(karst_is_borne_out(book, structure)),
    )


@rule(
    "siting.design-deviation",
    "ATCP 51.18(6)",
    "A deviation from the filed design",
    each=lambda book: book.rows(Deviation),
)
def deviation(book: Book, row: Deviation) -> Verdict:
    """A facility may not be populated while its storage deviates materially from the filed design or closure plan,
    unless the local government has authorized the deviation.
    """
    days, populated = (row.authorized, row.rectified), other_programs(book).began_populating()
    settled = any_of(*(approved(book, day) for day in days))
    if settled.is_true and populated.is_answer:
        in_time = any_of(*(approved(book, day, by=populated) for day in days))
        if not in_time.is_true:
            # One that was made only after populating began could not have barred it.
            words = f"It was made before populating began on {populated.text}, and settled only afterward."
            settled &= row.made.after(populated).said(false=words)
    fix = "The facility may not be populated until it is rectified, or the local government authorizes it."
    return unless(~row.material, require(settled, fix), "It is not material.")
