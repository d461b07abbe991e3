"""NR 113.07(3)(b) and (c): the ground on which septage may be applied.

Most paragraphs are checked twice: for the site as it is described, and for each load by the method that it used.
"""

from collections.abc import Iterator

from core.model.book import Book, derived
from core.programs.evidence import Objection, shown_by, upheld
from core.rules.declaring import rule
from core.rules.verdicts import Verdict, attest, complete, require, worst
from core.values.logic import YES, Fact, at_most
from worksheets.septage.calc.applications import SeptageApplication
from worksheets.septage.calc.crop_names import names_sludge
from worksheets.septage.calc.crops import seasons_of
from worksheets.septage.calc.lime import is_lime_stabilized
from worksheets.septage.law import SeptageLaw
from worksheets.septage.records.sites import SeptageField, all_sites
from worksheets.septage.rules.logs import APPLICATIONS, on_frozen_or_snow_covered_ground, on_the_surface
from worksheets.septage.rules.suitability import is_separated, soil_suits
from worksheets.shared.land.soil import Method


@rule("septage.site-soil", "NR 113.07(3)(b)1. to 3., NR 113.09(1)(b)", "A site's soil", each=all_sites)
def site_soil(book: Book, site: SeptageField) -> Verdict:
    """A site must be farmland that does not pond, with a permeability of at most {SeptageLaw.soil[fastest]} unless its
    soil holds more than {SeptageLaw.soil[water]} of water. For surface spreading, the top of the soil must have a
    permeability of at least {SeptageLaw.soil[slowest]}.
    """
    return soil_suits(book, site, site.methods.has(Method.SURFACE), site.crop)


@APPLICATIONS.rule("septage.load-soil", "NR 113.07(3)(b)1. to 3.", "Soil for the method used")
def load_soil(book: Book, application: SeptageApplication) -> Verdict:
    """A load must go on farmland that does not pond, with a permeability of at most {SeptageLaw.soil[fastest]} unless
    the soil holds more than {SeptageLaw.soil[water]} of water. If it is left on the surface, the top of the soil must
    have a permeability of at least {SeptageLaw.soil[slowest]}.
    """
    return soil_suits(book, application.site, application.on_surface, application.crop.name, application.day)


@APPLICATIONS.rule("septage.ground-fit", "NR 113.07(3)(b)5.", "Saturated soil, rain and standing water")
def ground_fit(book: Book, application: SeptageApplication) -> Verdict | None:
    """Septage may not be applied to saturated soil, in the rain, or on standing water."""
    if (load := application.logged) is None:
        return None
    return require(load.fit, "Wait for the field to drain.")


@rule(
    "septage.site-limits",
    "NR 113.07(3)(b)7., 13.",
    "A site's sludge, protected species and historic sites",
    each=all_sites,
    rests_on=SeptageLaw.site_limits,
)
def site_limits(book: Book, site: SeptageField) -> Verdict:
    """A site must not have had treatment plant sludge in this crop year or the last, and its use must not be likely to
    harm a protected species or a historic site.
    """
    return attest(upheld(book, site.unburdened, _recent_sludge, site), fix="Use other ground.")


def _recent_sludge(book: Book, site: SeptageField) -> Iterator[Objection]:
    last_year = book.as_of.or_earliest.year - 1
    for year, season in seasons_of(book, site).items():
        if year >= last_year:
            yield from shown_by(book, season, names_sludge(season.other_nutrients))


@APPLICATIONS.rule(
    "septage.load-site-limits",
    "NR 113.07(3)(b)7., 13.",
    "Sludge, protected species and historic sites",
    rests_on=SeptageLaw.site_limits,
)
def load_site_limits(book: Book, application: SeptageApplication) -> Verdict:
    """A load may not go on a field that had treatment plant sludge in the same crop year or the one before, or where it
    is likely to harm a protected species or a historic site.
    """
    seasons, years = seasons_of(book, application.site), (application.year - 1, application.year)
    sludge = (names_sludge(seasons[year].other_nutrients) for year in years if year in seasons)
    return attest(application.site.unburdened, *(~each for each in sludge if each.is_true), fix="Use other ground.")


@rule("septage.site-separations", "NR 113.07(3)(b)12., Table 3", "Separations for each method", each=all_sites)
def site_separations(book: Book, site: SeptageField) -> Verdict:
    """For each method asked for, a site must meet Table 3: its slope, its depth to bedrock and groundwater, and its
    distances from wells, homes, schools, water, dry runs and property lines.

    The shorter distances for lime stabilized septage are allowed here. Each load is then held to its own.
    """
    by_method = (is_separated(SeptageLaw.of(book), site, method, YES) for method in site.methods.ticked)
    return worst(*by_method, complete(site.methods))


@APPLICATIONS.rule("septage.load-separations", "NR 113.07(3)(b)12., Table 3", "Separations for the method used")
def load_separations(book: Book, application: SeptageApplication) -> Verdict:
    """A load must keep to Table 3's slope, depths and distances for the method used. Septage that is not incorporated
    within {SeptageLaw.treatment[hours]} counts as surface spread, and only a load shown to be lime stabilized has the
    shorter distances to homes.
    """
    if (method := application.method.value) is None:
        return complete(application.method)
    stabilized = application.relies_on_lime
    if (load := application.logged) and not stabilized.is_false:
        stabilized &= is_lime_stabilized(application.book, load)
    if stabilized.is_blank:
        return is_separated(application.law, application.site, method, stabilized)
    return _separations_of_like_loads(book, application.site, method, stabilized.is_true)


@derived
def _separations_of_like_loads(book: Book, site: SeptageField, method: Method, stabilized: bool) -> Verdict:
    """The verdict is the same for all of a site's loads that have this method and treatment."""
    return is_separated(SeptageLaw.of(book), site, method, Fact(stabilized))


@APPLICATIONS.rule(
    "septage.snow-lanes", "NR 113.07(3)(c)5.", "Lanes in deep snow", on_frozen_or_snow_covered_ground, on_the_surface
)
def snow_lanes(book: Book, application: SeptageApplication) -> Verdict | None:
    """Before septage is spread on more than {SeptageLaw.winter[snow]} of snow, lanes must be plowed across the
    slope.
    """
    if (load := application.logged) is None:
        return None
    shallow = at_most(load.snow, application.law.winter.number("snow"))
    return require(shallow | load.lanes, "Plow lanes across the slope first.")
