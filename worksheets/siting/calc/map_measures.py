"""TODO"""

from __future__ import annotations

from typing import TYPE_CHECKING

from core.model.book import Book, derived
from worksheets.shared.map.records import footprints
from worksheets.siting.calc.odor_records import members_of
from worksheets.siting.records.odor_records import Cluster

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry


@derived
def facility(book: Book, cluster: Cluster | None) -> BaseGeometry | None:
    return footprints(book, members_of(book, cluster))
