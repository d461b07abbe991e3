"""TODO Table B and the four boxes: from predicted odors to the odor score."""

from core.model.book import Book, derived
from core.values.quantities import Quantity
from worksheets.siting.calc.odor_score import Scoring, credits, score_of, scoring_with
from worksheets.siting.calc.odor_table_a import scored_structures
from worksheets.siting.records.odor_records import Cluster
from worksheets.siting.rules.odor_table_a import predicted_odor


@derived
def scoring(book: Book, cluster: Cluster | None) -> Scoring:
    return scoring_with(book, cluster, [predicted_odor(book, each) for each in scored_structures(book, cluster)])


@derived
def odor_score(book: Book, cluster: Cluster | None) -> Quantity:
    worked = scoring(book, cluster)
    return score_of(book, worked.separation, credits(book, None), worked.odor)
