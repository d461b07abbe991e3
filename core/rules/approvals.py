"""The one test of an approval, a waiver, a permit or a notice."""

from typing import Any

from core.model.book import Book, has_happened
from core.values.days import Day
from core.values.logic import Fact, all_of, on_record
from core.values.traced import Traced


def approved(book: Book, granted: Day, *papers: Traced[Any], by: Day | None = None) -> Fact:
    """Whether it is on record with its papers, dated no later than the check and no later than what it allows.

    `by` is the day of the act that needs it. With no date or no papers on record, there is no approval.
    """
    if granted.value is None:
        return on_record(granted)
    in_time = [] if by is None else [~granted.after(by)]
    return all_of(on_record(granted), has_happened(book, granted), *in_time, *map(on_record, papers))
