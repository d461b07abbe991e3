"""NR 113.07(3)(d) and (e): each load on a field needs one option to reduce pathogens, and one to keep off vectors."""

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

_ADD_LIME = "Add lime, and start the time again."


@APPLICATIONS.rule("septage.pathogens", "NR 113.07(3)(d)", "Reduction of pathogens")
def pathogens(book: Book, application: SeptageApplication) -> Verdict | None:
    """Pathogens must be reduced either by the site restrictions, or by lime that holds the load at pH
    {SeptageLaw.treatment[ph]} or more for {SeptageLaw.treatment[minutes]}. Under either option, the wait before a
    harvest must be kept.
    """
    if (load := application.logged) is None:
        return None
    option = complete(load.pathogens)
    if load.pathogens.is_(Pathogens.LIME).is_true:
        option = require(is_lime_stabilized(application.book, load), _ADD_LIME, citation="NR 113.07(3)(d)1.b.")
    wait = harvest_wait.check(book, application)
    return worst(option, wait) if wait and wait.status.is_open else option


@APPLICATIONS.rule("septage.harvest-wait", "NR 113.07(3)(d)2.a. to d., f.", "The wait before a harvest")
def harvest_wait(book: Book, application: SeptageApplication) -> Verdict | None:
    """After an application, any harvest must wait {SeptageLaw.waits[any-crop]}, turf without lime stabilization
    {SeptageLaw.waits[turf]}, and food that touches the soil {SeptageLaw.waits[touching]}. Food from below ground must
    wait {SeptageLaw.waits[roots]}, or {SeptageLaw.waits[aired-roots]} if the septage lay on the surface for
    {SeptageLaw.waits[aired]} or longer.
    """
    seasons = book.where(Season, Season.site, application.site.id)
    harvested_since = (season for season in seasons if season.harvested.before(application.day).is_false)
    verdicts = [_wait_for_one_harvest(book, application, season) for season in harvested_since]
    return worst(*verdicts) if verdicts else None


def _wait_for_one_harvest(book: Book, application: SeptageApplication, season: Season) -> Verdict:
    """A harvest of unknown kind passes only after the longest wait, and fails only within the shortest."""

    def waited_for(part: Harvest) -> Verdict:
        if (first_day := first_day_allowed(book, application.site, application.load, str(part))) is None:
            return waited_for(Harvest.PLAIN)
        fix = f"That crop may not be harvested before {first_day.text}."
        return require(~season.harvested.before(first_day), fix)

    part = reconciled_harvested_part(book, application.site, season)
    if part.value:
        return waited_for(part.value)
    longest = waited_for(Harvest.ROOTS)
    return longest if longest.status is Status.MET else worst(waited_for(Harvest.PLAIN), complete(part))


@APPLICATIONS.rule("septage.vectors", "NR 113.07(3)(e)", "Reduction of vector attraction")
def vectors(book: Book, application: SeptageApplication) -> Verdict | None:
    """To keep off vectors, a load must be injected with little left on the surface, incorporated within
    {SeptageLaw.treatment[hours]}, or held by lime at pH {SeptageLaw.treatment[ph]} or more for
    {SeptageLaw.treatment[minutes]}.
    """
    if (load := application.logged) is None:
        return None
    match load.vectors.value:
        case Vectors.INJECTED:
            injected = load.method.is_(Method.INJECTED) & ~load.ponded
            return require(injected, "Inject it cleanly.", citation="NR 113.07(3)(e)1.")
        case Vectors.INCORPORATED:
            hours = application.law.treatment.number("hours")
            incorporated = load.method.is_(Method.INCORPORATED) & at_most(load.hours, hours)
            return require(incorporated, f"Incorporate it within {hours}.", citation="NR 113.07(3)(e)2.")
        case Vectors.LIME:
            return require(is_lime_stabilized(application.book, load), _ADD_LIME, citation="NR 113.07(3)(e)3.")
    return complete(load.vectors)
