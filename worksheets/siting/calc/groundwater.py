"""TODO ATCP 51.01(39): whether a storage site is susceptible to groundwater contamination."""

from typing import Any

from core.model.book import Book
from core.model.records import inputs
from core.values.logic import Fact, any_of
from core.values.traced import Traced
from worksheets.shared.site.structures import Material, Structure
from worksheets.siting.records.groundwater import Ground
from worksheets.storage.records.construction import Construction, Liner


def is_unlined(book: Book, structure: Structure) -> Fact:
    """Earth left in place is no liner, whatever the material is said to be."""
    in_place = book.where(Construction, Construction.liner, Liner.EARTH)
    own = [record.liner.is_(Liner.EARTH) for record in in_place if record.structure.value == structure.id]
    return any_of(structure.material.is_(Material.UNLINED_EARTH), *own)


def ground_inputs(book: Book, structure: Structure) -> list[Traced[Any]]:
    return [structure.private_well, structure.municipal_well, *inputs(book.slot(Ground, structure))]
