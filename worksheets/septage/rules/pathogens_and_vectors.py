"""TODO NR 113.07(3)(d)2.: when a field's crop may be harvested, and the field used, after septage."""

from core.model.book import Book
from core.rules.verdicts import Status, Verdict, complete, require, worst
from core.values.logic import at_most
from worksheets.septage.calc.applications import SeptageApplication
from worksheets.septage.calc.crops import reconciled_harvested_part
from worksheets.septage.calc.lime import is_lime_stabilized
from worksheets.septage.calc.waiting_periods import first_day_allowed
from worksheets.septage.records.loads import Pathogens, Vectors
from worksheets.septage.records.sites import Harvest, Season
from worksheets.septage.rules.logs import APPLICATIONS
from worksheets.shared.land.soil import Method


@APPLICATIONS.rule("septage.vectors", "NR 113.07(3)(e)", "Reduction of vector attraction")
def vectors(book: Book, pour: SeptageApplication) -> Verdict | None:
    if (row := pour.logged) is None:
        return None
    match row.vectors.value:
        case Vectors.INJECTED:
            return require(
                row.method.is_(Method.INJECTED) & ~row.ponded, "Inject it cleanly.", citation="NR 113.07(3)(e)1."
            )
        case Vectors.INCORPORATED:
            hours = pour.law.treatment.number("hours")
            prompt = row.method.is_(Method.INCORPORATED) & at_most(row.hours, hours)
            return require(prompt, f"Incorporate it within {hours}.", citation="NR 113.07(3)(e)2.")
        case Vectors.LIME:
            return require(
                is_lime_stabilized(pour.law, row), "Add lime, and start the time again.", citation="NR 113.07(3)(e)3."
            )
    return complete(row.vectors)


def _harvest(book: Book, pour: SeptageApplication, season: Season) -> Verdict:
    def after(wait: Harvest) -> Verdict:
        if (first := first_day_allowed(book, pour.site, pour.row, str(wait))) is None:
            return after(Harvest.PLAIN)
        return require(~season.harvested.before(first), f"That crop may not be harvested before {first.text}.")

    if (part := reconciled_harvested_part(book, pour.site, season)).value:
        return after(part.value)
    longest = after(Harvest.ROOTS)
    return longest if longest.status is Status.MET else worst(after(Harvest.PLAIN), complete(part))


@APPLICATIONS.rule("septage.harvest-wait", "NR 113.07(3)(d)2.a. to d., f.", "The wait before a harvest")
def harvest_wait(book: Book, pour: SeptageApplication) -> Verdict | None:
    seasons = book.where(Season, Season.site, pour.site.id)
    following = (row for row in seasons if (~row.harvested.before(pour.day)).value)
    verdicts = [_harvest(book, pour, row) for row in following]
    return worst(*verdicts) if verdicts else None


@APPLICATIONS.rule("septage.pathogens", "NR 113.07(3)(d)", "Reduction of pathogens")
def pathogens(book: Book, pour: SeptageApplication) -> Verdict | None:
    """The wait before a harvest is part of both options."""
    if (row := pour.logged) is None:
        return None
    chosen = complete(row.pathogens)
    if row.pathogens.value is Pathogens.LIME:
        fix = "Add lime, and start the time again."
        chosen = require(is_lime_stabilized(pour.law, row), fix, citation="NR 113.07(3)(d)1.b.")
    wait = harvest_wait.check(book, pour)
    return worst(chosen, wait) if wait and wait.status is Status.NOT_MET else chosen
