"""NR 113.07(3)(b): whether a site's soil and surroundings suit a method. The request and each load both ask."""

from collections.abc import Iterator

from core.model.book import Book, derived
from core.model.conflicts import reconciled
from core.model.fields import NumberField
from core.programs.evidence import Objection, shown_by, upheld
from core.rules.verdicts import Verdict, either, require, worst
from core.values.days import Day
from core.values.logic import Fact, all_of, at_least, at_most, more_than
from core.values.quantities import Quantity
from core.values.traced import Traced
from core.values.units import INCHES_PER_FOOT
from worksheets.septage.calc.crop_names import NO_CROP, words_in
from worksheets.septage.law import SeptageLaw
from worksheets.septage.records.loads import Load
from worksheets.septage.records.sites import SeptageField
from worksheets.shared.land.soil import Method
from worksheets.shared.setbacks import distance_to, no_closer_than


def _water_on_it(book: Book, site: SeptageField) -> Iterator[Objection]:
    for distance in (site.water, site.dry_run, site.water_table):
        yield from shown_by(book, site, at_most(distance, 0))


def is_dry(book: Book, site: SeptageField, before: Day | None = None) -> Fact:
    """Whether the site is free of ponding, as answered and as its distances and its loads before this day bear out."""
    ponded = (row for row in book.where(Load, Load.ponded, True) if row.site.value == site.id)
    seen = next((row.ponded for row in ponded if before is None or row.disposed.before(before).is_true), None)
    if seen is None or not site.dry.is_true:
        return _is_dry_as_answered(book, site)
    return upheld(book, reconciled(book, site.dry, ~seen, "a load that ponded or ran off there"), _water_on_it, site)


@derived
def _is_dry_as_answered(book: Book, site: SeptageField) -> Fact:
    return upheld(book, site.dry, _water_on_it, site)


def _is_farmland(book: Book, site: SeptageField, crop: Traced[str]) -> Fact:
    if site.farmland.is_true and words_in(crop.text) & NO_CROP:
        return reconciled(book, site.farmland, Fact(False, parts=(crop,)), f"the crop's name, “{crop.text}”")
    return site.farmland


def soil_suits(book: Book, site: SeptageField, on_surface: Fact, crop: Traced[str], day: Day | None = None) -> Verdict:
    """NR 113.07(3)(b)1. to 3.: the soil neither drains too fast nor sheds septage, and is farmland that does not pond.

    The surface layer is part of the deeper one, so its slowest permeability cannot be above the fastest.
    """
    limit, fastest, slowest = SeptageLaw.of(book).soil.number, site.permeability, site.surface_permeability
    if more_than(slowest, fastest).is_true:
        fastest, slowest = (
            reconciled(book, fastest, slowest, "the slowest permeability"),
            reconciled(book, slowest, fastest, "the fastest permeability"),
        )
    retentive = at_most(fastest, limit("fastest")) | more_than(site.water_held, limit("water"))
    open_enough = at_least(slowest, limit("slowest")) | ~on_surface
    return worst(
        require(retentive, "Septage would drain through this soil too fast."),
        require(open_enough, "Inject it or incorporate it."),
        require(_is_farmland(book, site, crop) & is_dry(book, site, day), "Use other ground."),
    )


def is_separated(law: SeptageLaw, site: SeptageField, method: Method, limed: Fact) -> Verdict:
    """NR 113.07(3)(b)12., Table 3: the slope, the depths and the distances for one method. The figure itself passes."""

    def limit(row: str) -> Quantity:
        return law.separations.number(row, method)

    def keeps(*setbacks: tuple[NumberField, str]) -> Verdict:
        kept = (no_closer_than(limit(row)).is_shown_to_be_kept(distance_to(site, feature)) for feature, row in setbacks)
        return require(all_of(*kept), f"{method.label} septage must be kept farther away.")

    water_table = (site.water_table / INCHES_PER_FOOT).named(SeptageField.water_table.label, "ft")
    deep_enough = all_of(at_least(site.bedrock, limit("depth")), at_least(water_table, limit("depth")))

    from_homes = keeps((SeptageField.home, "home"), (SeptageField.willing, "willing"))
    if not from_homes.test.is_true:
        if_limed = keeps((SeptageField.home, "home-limed"), (SeptageField.willing, "willing-limed"))
        from_homes = either(~limed, from_homes, if_limed)

    from_water = if_gentle = keeps((SeptageField.water, "water"), (SeptageField.dry_run, "dry_run"))
    if method is not Method.SURFACE:
        from_water = keeps((SeptageField.water, "water-steep"), (SeptageField.dry_run, "dry-run-steep"))
    if not from_water.test.is_true:
        from_water = either(more_than(site.slope, limit("gentle")), from_water, if_gentle)

    return worst(
        require(at_most(site.slope, limit("slope")), "Use flatter ground, or work it in."),
        require(deep_enough, "Use deeper soil."),
        keeps(
            (SeptageField.community_well, "community_well"),
            (SeptageField.well, "well"),
            (SeptageField.school, "school"),
            (SeptageField.line, "line"),
        ),
        from_homes,
        from_water,
    )
