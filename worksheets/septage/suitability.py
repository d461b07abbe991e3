"""NR 113.07(3)(b): whether a site's soil and surroundings suit a method. The request and each load both ask."""

from core.logic import Fact, all_of, at_least, at_most, more_than
from core.units import INCHES_PER_FOOT
from core.verdicts import Verdict, either, require, worst
from worksheets.land.soil import Method
from worksheets.septage.law import SeptageLaw
from worksheets.septage.sites import SeptageField

S = SeptageField


def soil_suits(law: SeptageLaw, site: S, on_surface: Fact) -> Verdict:
    limit = law.soil.number
    retentive = at_most(site.permeability, limit("fastest")) | more_than(site.water_held, limit("water"))
    open_enough = at_least(site.surface_permeability, limit("slowest")) | ~on_surface
    return worst(
        require(retentive, "Septage would drain through this soil too fast."),
        require(open_enough, "Inject it or incorporate it."),
        require(site.farmland & site.dry, "Use other ground."),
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
