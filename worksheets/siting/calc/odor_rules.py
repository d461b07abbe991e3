"""TODO The rules of ATCP 51.14."""

from collections.abc import Iterator
from itertools import combinations

from core.model.book import Book, derived
from core.values.logic import Fact, answered, less_than
from worksheets.shared.law import OdorLaw
from worksheets.shared.site.animal_units import units_for_thresholds
from worksheets.siting.calc.approval import project_of
from worksheets.siting.records.approval import Project
from worksheets.siting.records.odor_records import Cluster, ClusterGap


@derived
def is_small(book: Book) -> Fact:
    project, law, units = project_of(book), OdorLaw.of(book), units_for_thresholds(book)
    new, expanded = less_than(units, law.exempt_new), less_than(units, law.exempt_expanded)
    if project.value is None:
        return answered(project) if not (new | expanded).is_false else expanded
    return new if project.value is Project.NEW else expanded


def cluster_gaps(book: Book) -> Iterator[ClusterGap]:
    """A row for each pair. An import may have named the two either way round, or both."""
    for first, second in combinations(book.rows(Cluster), 2):
        both = [book.slot(ClusterGap, first, second), book.slot(ClusterGap, second, first)]
        yield from [gap for gap in both if not gap.is_blank] or both[:1]
