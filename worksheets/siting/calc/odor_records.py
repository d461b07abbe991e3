"""TODO What the user enters for worksheet 2."""

from core.model.book import Book
from worksheets.shared.site.structures import Structure, standing
from worksheets.siting.records.odor_records import Cluster, OdorSource


def members_of(book: Book, cluster: Cluster | None) -> list[Structure]:
    """A cluster's structures, scored or not, or with None the whole facility's."""
    return [each for each in standing(book) if not cluster or book.slot(OdorSource, each).cluster.value == cluster.id]
