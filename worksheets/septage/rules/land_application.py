"""TODO"""

from collections.abc import Iterator
from operator import attrgetter

from core.model.book import Book, derived
from core.programs.evidence import Objection, shown_by, upheld
from core.rules.declaring import rule
from core.rules.verdicts import Verdict, attest, complete, require, worst
from core.values.logic import NO, Fact, at_most
from worksheets.septage.calc.applications import SeptageApplication
from worksheets.septage.calc.crop_names import names_sludge
from worksheets.septage.calc.crops import seasons_of
from worksheets.septage.calc.lime import is_lime_stabilized
from worksheets.septage.law import SeptageLaw
from worksheets.septage.records.sites import SeptageField, all_sites
from worksheets.septage.rules.logs import APPLICATIONS, on_frozen_or_snow_covered_ground
from worksheets.septage.rules.suitability import is_separated, soil_suits
from worksheets.shared.land.soil import Method


def is_unburdened(book: Book, site: SeptageField) -> Fact:
    return upheld(book, site.unburdened, _recent_sludge, site)


def _recent_sludge(book: Book, site: SeptageField) -> Iterator[Objection]:
    assert book.as_of.value
    for year, row in seasons_of(book, site).items():
        if year >= book.as_of.value.year - 1:
            yield from shown_by(book, row, names_sludge(row.other_nutrients))


@APPLICATIONS.rule("septage.load-soil", "NR 113.07(3)(b)1. to 3.", "Soil for the method used")
def load_soil(book: Book, pour: SeptageApplication) -> Verdict:
    return soil_suits(book, pour.site, pour.on_surface, pour.crop.name, pour.day)


@APPLICATIONS.rule(
    "septage.load-site-limits",
    "NR 113.07(3)(b)7., 13.",
    "Sludge, protected species and historic sites",
    rests_on=SeptageLaw.site_limits,
)
def load_site_limits(book: Book, pour: SeptageApplication) -> Verdict:
    seasons = seasons_of(book, pour.site)
    sludge = (names_sludge(seasons[year].other_nutrients) for year in (pour.year - 1, pour.year) if year in seasons)
    return attest(pour.site.unburdened, *(~each for each in sludge if each.value), fix="Use other ground.")


@derived
def _separated(book: Book, site: SeptageField, method: Method, limed: bool | None) -> Verdict:
    return is_separated(SeptageLaw.of(book), site, method, Fact(limed))


@APPLICATIONS.rule("septage.load-separations", "NR 113.07(3)(b)12., Table 3", "Separations for the method used")
def load_separations(book: Book, pour: SeptageApplication) -> Verdict:
    if pour.method.value is None:
        return complete(pour.method)
    limed = pour.limed
    if (row := pour.logged) and limed.value is not False:
        limed &= is_lime_stabilized(pour.law, row)
    if limed.value is None:
        return is_separated(pour.law, pour.site, pour.method.value, limed)
    return _separated(book, pour.site, pour.method.value, limed.value)


@APPLICATIONS.rule("septage.ground-fit", "NR 113.07(3)(b)5.", "Saturated soil, rain and standing water")
def ground_fit(book: Book, pour: SeptageApplication) -> Verdict | None:
    return require(row.fit, "Wait for the field to drain.") if (row := pour.logged) else None


@APPLICATIONS.rule(
    "septage.snow-lanes",
    "NR 113.07(3)(c)5.",
    "Lanes in deep snow",
    on_frozen_or_snow_covered_ground,
    attrgetter("on_surface"),
)
def snow_lanes(book: Book, pour: SeptageApplication) -> Verdict | None:
    if (row := pour.logged) is None:
        return None
    return require(at_most(row.snow, pour.law.winter.number("snow")) | row.lanes, "Plow lanes across the slope first.")


def _asked(site: SeptageField, method: Method) -> Fact:
    return site.methods.has(method)


@rule("septage.site-soil", "NR 113.07(3)(b)1. to 3., NR 113.09(1)(b)", "A site's soil", each=all_sites)
def site_soil(book: Book, site: SeptageField) -> Verdict:
    return soil_suits(book, site, _asked(site, Method.SURFACE), site.crop)


@rule(
    "septage.site-limits",
    "NR 113.07(3)(b)7., 13.",
    "A site's sludge, protected species and historic sites",
    each=all_sites,
    rests_on=SeptageLaw.site_limits,
)
def site_limits(book: Book, site: SeptageField) -> Verdict:
    return attest(is_unburdened(book, site), fix="Use other ground.")


@rule("septage.site-separations", "NR 113.07(3)(b)12., Table 3", "Separations for each method", each=all_sites)
def site_separations(book: Book, site: SeptageField) -> Verdict:
    """The shorter distances for limed septage are allowed here. Each load is then held to its own."""
    by_method = (is_separated(SeptageLaw.of(book), site, method, ~NO) for method in site.methods.ticked)
    return worst(*by_method, complete(site.methods))
