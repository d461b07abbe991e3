"""TODO NR 113.07(3)(d)2.: when a field's crop may be harvested, and the field used, after septage."""

from core.model.book import Book, derived, has_happened
from core.rules.verdicts import Status, Verdict, complete, require, worst
from core.values.days import Day
from core.values.logic import claimed
from core.values.quantities import constant
from worksheets.septage.calc.pours import Pour
from worksheets.septage.calc.practice import stabilized
from worksheets.septage.calc.sites import part_held_to
from worksheets.septage.law import SeptageLaw
from worksheets.septage.records.loads import Load, Pathogens, Unloading
from worksheets.septage.records.sites import Harvest, Season, SeptageField
from worksheets.septage.rules.pours import POURS
from worksheets.shared.land.soil import Method


def loads(book: Book, site: SeptageField) -> list[Load]:
    return list(book.where(Load, Load.site, site.id))


def last_loads(book: Book, site: SeptageField) -> list[Load]:
    """Those of the last day, and any that has no date."""
    last = max((row.disposed.or_earliest for row in loads(book, site)), default=None)
    return [row for row in loads(book, site) if row.disposed.value in (last, None)]


@derived
def _aired(book: Book, site: SeptageField) -> list[Load]:
    """The tillage that is entered follows the last day's loads. Earlier ones may have been tilled in at once."""
    if not claimed(has_happened(book, site.worked_in)).value:
        return []
    rows, period = last_loads(book, site), SeptageLaw.of(book).waits.number("aired")
    lay = (row.method.is_(Method.SURFACE) & ~site.worked_in.before(row.disposed.plus(period)) for row in rows)
    return rows if all(each.value for each in lay) else []


def allowed_from(book: Book, site: SeptageField, row: Unloading, wait: str) -> Day | None:
    """The day after the period ends, unless lime lifts it."""
    law = SeptageLaw.of(book)
    may_lift = law.waits.shipped.tagged(wait, "unlimed") and row.pathogens.value is Pathogens.LIME
    if may_lift and isinstance(row, Load) and stabilized(law, row).value:
        return None
    period = "aired-roots" if wait == "roots" and row in _aired(book, site) else wait
    return row.disposed.plus(law.waits.number(period)).plus(constant(1, "days"), law.waits.shipped.rows[period].label)


def _harvest(book: Book, pour: Pour, season: Season) -> Verdict:
    def after(wait: Harvest) -> Verdict:
        if (first := allowed_from(book, pour.site, pour.row, str(wait))) is None:
            return after(Harvest.PLAIN)
        return require(~season.harvested.before(first), f"That crop may not be harvested before {first.text}.")

    if (part := part_held_to(book, pour.site, season)).value:
        return after(part.value)
    longest = after(Harvest.ROOTS)
    return longest if longest.status is Status.MET else worst(after(Harvest.PLAIN), complete(part))


@POURS.rule("septage.harvest-wait", "NR 113.07(3)(d)2.a. to d., f.", "The wait before a harvest")
def harvest_wait(book: Book, pour: Pour) -> Verdict | None:
    seasons = book.where(Season, Season.site, pour.site.id)
    following = (row for row in seasons if (~row.harvested.before(pour.day)).value)
    verdicts = [_harvest(book, pour, row) for row in following]
    return worst(*verdicts) if verdicts else None


@POURS.rule("septage.pathogens", "NR 113.07(3)(d)", "Reduction of pathogens")
def pathogens(book: Book, pour: Pour) -> Verdict | None:
    """The wait before a harvest is part of both options."""
    if (row := pour.logged) is None:
        return None
    chosen = complete(row.pathogens)
    if row.pathogens.value is Pathogens.LIME:
        fix = "Add lime, and start the time again."
        chosen = require(stabilized(pour.law, row), fix, citation="NR 113.07(3)(d)1.b.")
    wait = harvest_wait.check(book, pour)
    return worst(chosen, wait) if wait and wait.status is Status.NOT_MET else chosen
