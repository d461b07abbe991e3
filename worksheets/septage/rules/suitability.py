"""NR 113.07(3)(b): whether a site's soil and surroundings suit a method. The request and each load both ask."""

from collections.abc import Iterator

from core.model.book import Book
from core.model.conflicts import reconciled
from core.programs.evidence import Objection, shown_by, upheld
from core.rules.verdicts import Verdict, either, require, worst
from core.values.days import Day
from core.values.logic import Fact, all_of, at_least, at_most, more_than
from core.values.traced import Traced
from core.values.units import INCHES_PER_FOOT
from worksheets.septage.calc.crop_names import NO_CROP, words_in
from worksheets.septage.law import SeptageLaw
from worksheets.septage.records.loads import Load
from worksheets.septage.records.sites import SeptageField
from worksheets.shared.land.soil import Method

S = SeptageField


def _water_on_it(book: Book, site: S) -> Iterator[Objection]:
    for gap in (site.water, site.dry_run, site.water_table):
        yield from shown_by(book, site, at_most(gap, 0))


def is_dry(book: Book, site: S, before: Day | None = None) -> Fact:
    """The answer, against the site's distances and against any load that ponded there, or did before this day."""
    ponded = (row for row in book.where(Load, Load.ponded, True) if row.site.value == site.id)
    seen = next((row.ponded for row in ponded if before is None or row.disposed.before(before).value), None)
    answer = site.dry
    if seen is not None and answer.value:
        answer = reconciled(book, answer, ~seen, "a load that ponded or ran off there")
    return upheld(book, answer, _water_on_it, site)


def _is_farmland(book: Book, site: S, crop: Traced[str]) -> Fact:
    if site.farmland.value and words_in(crop.text) & NO_CROP:
        return reconciled(book, site.farmland, Fact(False, parts=(crop,)), f"the crop's name, “{crop.text}”")
    return site.farmland


def soil_suits(book: Book, site: S, on_surface: Fact, crop: Traced[str], day: Day | None = None) -> Verdict:
    """The top 6 in are part of the top 36, so their slowest permeability cannot be above the fastest."""
    limit, fastest, slowest = SeptageLaw.of(book).soil.number, site.permeability, site.surface_permeability
    if more_than(slowest, fastest).value:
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


def is_separated(law: SeptageLaw, site: S, method: Method, limed: Fact) -> Verdict:
    def clear(rows: dict[str, str]) -> Verdict:
        far = (at_least(site.to(getattr(S, name)), law.separations.number(row, method)) for name, row in rows.items())
        return require(all_of(*far), f"{method.label} septage must be kept farther away.")

    table = law.separations.number
    water_table = (site.water_table / INCHES_PER_FOOT).named(S.water_table.label, "ft")
    deep = all_of(*(at_least(depth, table("depth", method)) for depth in (site.bedrock, water_table)))
    gentle = clear({"water": "water", "dry_run": "dry_run"})
    steep = gentle if method is Method.SURFACE else clear({"water": "water-steep", "dry_run": "dry-run-steep"})
    plain = clear({"home": "home", "willing": "willing"})
    return worst(
        require(at_most(site.slope, table("slope", method)), "Use flatter ground, or work it in."),
        require(deep, "Use deeper soil."),
        clear({name: name for name in ("community_well", "well", "school", "line")}),
        plain if plain.test.value else either(~limed, plain, clear({"home": "home-limed", "willing": "willing-limed"})),
        steep if steep.test.value else either(more_than(site.slope, table("gentle", method)), steep, gentle),
    )
