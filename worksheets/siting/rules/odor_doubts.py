"""TODO Places where the odor score depends on a reading that the rule does not settle."""

from collections.abc import Sequence

from core.model.book import Book
from core.rules.declaring import rule
from core.rules.verdicts import Verdict, flag
from core.values.logic import Fact, at_least, holds, less_than
from core.values.quantities import constant
from worksheets.shared.law import OdorLaw
from worksheets.siting.calc.odor_score import (
    bands,
    chart_column,
    credits,
    scopes,
    score_of,
    scoring_with,
    separation_score,
)
from worksheets.siting.calc.odor_table_a import scored_structures
from worksheets.siting.records.odor_records import Cluster
from worksheets.siting.rules.odor_rules import is_scored, outcome_of
from worksheets.siting.rules.odor_score import odor_score, scoring
from worksheets.siting.rules.odor_table_a import predicted_odor, unrounded_odor


def _worked_scopes(book: Book) -> Sequence[Cluster | None]:
    return [each for each in scopes(book) if is_scored(book).is_true and not odor_score(book, each).is_blank]


@rule("siting.odor-off-chart", "ATCP 51.14(1)", "A distance past the end of Chart 1", each=_worked_scopes)
def off_chart(book: Book, cluster: Cluster | None) -> Verdict | None:
    """Headland's own check points out a wind-adjusted distance past the end of Chart 1, for which the chart gives no
    score.
    """
    governing = scoring(book, cluster).governing
    assert governing
    end = next((start for start, score in bands(book, chart_column(book, cluster)) if score.is_blank), constant(0))
    short = less_than(odor_score(book, cluster), OdorLaw.of(book).passing_score)
    message = "Chart 1 has no score this far out, so its last one is used. Point this out to the local government."
    return flag(at_least(governing.adjusted, end), message, decisive=short) if end.value else None


@rule("siting.odor-other-neighbor", "ATCP 51.14(1)", "Another neighbor gives a lower score", each=_worked_scopes)
def other_neighbor(book: Book, cluster: Cluster | None) -> Verdict | None:
    """Headland's own check points out a neighbor against whom the facility would score lower than against the one that
    the form calls for.
    """
    worked, score = scoring(book, cluster), odor_score(book, cluster)
    lowest = min(
        (each for each in worked.separations if each.score.value is not None), key=lambda each: each.score.value or 0
    )
    other = score_of(book, lowest.score, credits(book, None), worked.odor).labelled(
        f"Score against {book.name(lowest.neighbor)}"
    )
    message = (
        "The form uses the neighbor with the lowest weighted distance, but the wind multiplier makes another worse."
    )
    return flag(less_than(other, score), message, decisive=Fact(outcome_of(book, other) is not outcome_of(book, score)))


@rule("siting.odor-rounding", "ATCP 51.14(1)", "Rounding would change the result", each=_worked_scopes)
def odor_rounding(book: Book, cluster: Cluster | None) -> Verdict | None:
    """Headland's own check points out a separation score or an outcome that would change if worksheet 2 were rounded
    another way.
    """
    worked, score = scoring(book, cluster), odor_score(book, cluster)
    structures = scored_structures(book, cluster)
    unrounded = scoring_with(book, cluster, [unrounded_odor(book, each) for each in structures])
    whole = scoring_with(book, cluster, [predicted_odor(book, each).round(0) for each in structures])
    readings = [(unrounded.separation, unrounded.odor), (worked.separation, worked.odor.round(0))]
    if whole.governing:
        readings.append((separation_score(book, cluster, whole.governing.adjusted.round(0)), whole.odor))
    others = [score_of(book, separation, credits(book, None), odor) for separation, odor in readings]
    turns = any(not other.is_blank and outcome_of(book, other) is not outcome_of(book, score) for other in others)
    moves = any(separation.value not in (None, worked.separation.value) for separation, _ in readings)
    scores = " or ".join(dict.fromkeys(other.text for other in others if other.text not in ("", score.text)))
    message = f"No rounding rule is known. With unrounded areas or with whole numbers, the score would be {scores}."
    return flag(holds(turns or moves, score, otherwise=""), message, decisive=Fact(turns))
