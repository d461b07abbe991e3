"""TODO The sheet on which worksheet 5's parts register their rules, and the tests that they share."""

from core.model.book import Book
from core.values.logic import Fact, at_most
from worksheets.shared.site.structures import NearWater
from worksheets.siting.law import RunoffLaw


def is_near_water(book: Book, site: NearWater) -> Fact:
    """The exact distance counts as within."""
    law = RunoffLaw.of(book)
    return at_most(site.lake, law.lake_distance) | at_most(site.stream, law.stream_distance)
