"""NR 113.11(3)(a)2. and 3m.: the record of each year's crop on a site, and of its other nutrients."""

from core.model.book import Book, has_happened
from core.rules.declaring import rule
from core.rules.verdicts import Verdict, complete, require
from core.values.logic import YES, answered, holds
from worksheets.septage.calc.crops import kind_of, seasons_of
from worksheets.septage.records.sites import Season


@rule("septage.season", "NR 113.11(3)(a)2., 3m.", "A year's crop", each=lambda book: book.rows(Season))
def season_recorded(book: Book, season: Season) -> Verdict:
    """A year's crop must be on record with its kind and its nitrogen from other sources. Headland also checks that a
    site has one row for each year, and that a harvest is past and in that year.
    """
    site, year, harvested = book.follow(season.site), season.year.value, season.harvested
    if site is None or year is None:
        return complete(season.site, season.year)
    once = holds(seasons_of(book, site)[year] is season, season.year, otherwise="That site and year are listed twice.")
    in_that_year = holds(
        harvested.is_blank or harvested.or_earliest.year == year,
        harvested,
        otherwise="The harvest is not in that year.",
    )
    past = YES if harvested.is_blank else has_happened(book, harvested)
    described = YES if season.crop.is_blank else answered(kind_of(season), season.other_n)
    return require(once & in_that_year & past & described, "Correct the row.")
