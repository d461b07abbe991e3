"""TODO"""

from core.model.book import Book, has_happened
from core.rules.declaring import rule
from core.rules.verdicts import Verdict, complete, require
from core.values.logic import answered, holds
from worksheets.septage.calc.crops import kind_of, seasons_of
from worksheets.septage.records.sites import Season


@rule("septage.season", "NR 113.11(3)(a)2., 3m.", "A year's crop", each=lambda book: book.rows(Season))
def season(book: Book, row: Season) -> Verdict:
    site = book.follow(row.site)
    if site is None or row.year.value is None:
        return complete(row.site, row.year)
    once = holds(
        seasons_of(book, site)[row.year.value] is row, row.year, otherwise="That site and year are listed twice."
    )
    dated = holds(
        row.harvested.value is None or row.harvested.value.year == row.year.value,
        row.harvested,
        otherwise="The harvest is not in that year.",
    )
    past = has_happened(book, row.harvested) if row.harvested.value else answered()
    return require(
        once & dated & past & answered(*((kind_of(row), row.other_n) if row.crop.value else ())), "Correct the row."
    )
