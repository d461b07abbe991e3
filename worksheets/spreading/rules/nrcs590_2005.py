"""NRCS 590 of September 2005, which binds a farm that is sited under ATCP 51."""

from core.model.book import Book
from core.rules.verdicts import Verdict, either, one_of, require, worst
from core.values.choices import Choice
from core.values.days import Day
from core.values.logic import NO, YES, Fact, all_of, at_least, at_most, claimed, less_than, more_than, on_record
from worksheets.shared.land.crops import CropYear, Tillage, is_a
from worksheets.shared.land.fields import CropField, Feature
from worksheets.shared.land.soil import grade_of
from worksheets.spreading.calc.log import MOVE_BACK
from worksheets.spreading.calc.soils import leaches
from worksheets.spreading.calc.tract import Tract
from worksheets.spreading.law import in_season
from worksheets.spreading.rules.doses import Feeding, Nutrients, Spread
from worksheets.spreading.rules.log import FERTILIZER, IN_FALL, MANURE, ON_SURFACE, SITED, STRANDED, where
from worksheets.spreading.rules.nrcs590 import commercial_in_fall, keeps_in_fall
from worksheets.spreading.rules.nrcs590_2015 import (
    NEAR_WATER,
    hours_allowed,
    protects_water,
    takes_up_nitrogen,
    thawed,
    this_winter,
)

EDITION = "NRCS 590 (2005)"


def _liquid(spread: Spread) -> Fact:
    solids = spread.manure.solids
    return (
        spread.liquid
        if solids.value is None
        else less_than(solids, spread.tract.edition_2005.near_water.number("liquid"))
    )


@MANURE.rule(
    "spreading.2005-wells", f"{EDITION} V.A.2.a", "Setback from drinking water wells", SITED, once_per_group=True
)
def wells(book: Book, dose: Nutrients) -> Verdict:
    tract = dose.tract
    return require(tract.clear_of_wells(tract.edition_2005.setbacks.number("well")), MOVE_BACK)


def _above_a_conduit(tract: Tract) -> Fact:
    """The side on which the field lies is recorded only for the conduit, so it is taken to be upslope of any well."""
    feet = tract.edition_2005.setbacks.number("upslope")
    return (tract.upslope & ~tract.beyond(CropField.conduit, feet)) | ~tract.clear_of_wells(feet)


@MANURE.rule(
    "spreading.2005-upslope", f"{EDITION} V.A.2.a", "Upslope of a direct conduit", SITED, where(_above_a_conduit)
)
def upslope(book: Book, spread: Spread) -> Verdict:
    in_time = hours_allowed(spread, spread.tract.edition_2005.setbacks.number("hours"))
    return require(in_time & ~spread.stranded, "Inject it, or incorporate it promptly.", duty=True)


@MANURE.rule("spreading.2005-winter-site", f"{EDITION} V.A.2.b", "The field in winter", SITED, STRANDED)
def winter_site(book: Book, spread: Spread) -> Verdict:
    tract, slope, limit = spread.tract, spread.field.slope, spread.tract.edition_2005.winter.number
    tillage: Choice[Tillage] = spread.of_crop(CropYear.tillage.of, Choice)
    contoured = tract.has(Feature.CONTOURED) & ~claimed(tillage.is_(Tillage.PLOWED))
    gentle = at_most(slope, limit("slope")) | (contoured & at_most(slope, limit("contoured")))
    return worst(require(gentle, "Use a flatter field."), require(~tract.near_water, MOVE_BACK))


@MANURE.rule("spreading.2005-winter-rate", f"{EDITION} V.A.2.b(3)", "The rate in winter, for siting", SITED, STRANDED)
def winter_rate(book: Book, spread: Spread) -> Verdict:
    gallons = spread.tract.edition_2005.winter.number("gallons")
    by_volume = either(_liquid(spread), this_winter(spread, "gallons", gallons, liquid=_liquid), require(YES))
    return worst(this_winter(spread, "phosphate", spread.tract.removal([spread.year]).given(gallons)), by_volume)


def _left_liquid(dose: Nutrients) -> Fact:
    return _liquid(dose) & dose.on_surface if isinstance(dose, Spread) else NO


@MANURE.rule(
    "spreading.2005-surface-rate",
    f"{EDITION} V.A.3, Table 1",
    "Liquid left on the surface near water",
    SITED,
    NEAR_WATER,
    ON_SURFACE,
    _liquid,
    thawed,
)
def surface_rate(book: Book, spread: Spread) -> Verdict:
    law, grade = spread.tract.edition_2005, grade_of(spread.field.texture)
    bare, covered = (law.surface_rates.chosen(grade, column) for column in ("bare", "covered"))
    cover, days = (
        spread.granted(at_least(spread.cover, law.near_water.number("residue"))),
        law.near_water.number("interval"),
    )
    with_cover = worst(require(at_most(spread.gallons, covered), f"At most {covered}."), require(cover))
    without = require(at_most(spread.gallons, bare), f"At most {bare}.")
    return worst(
        one_of(with_cover, without) if cover.value is not False else without,
        require(spread.is_apart(days, _left_liquid), f"Wait {days} after the last."),
    )


@MANURE.rule(
    "spreading.2005-near-water",
    f"{EDITION} V.A.3.b",
    "A practice near surface water, for siting",
    SITED,
    NEAR_WATER,
    thawed,
)
def near_water(book: Book, spread: Spread) -> Verdict:
    limit = spread.tract.edition_2005.near_water.number
    # The year's own crop is no cover crop.
    up: Day = spread.of_crop(CropYear.cover_crop.of, Day)
    standing = on_record(up) & ~up.after(spread.day) & spread.granted(spread.day.before(spread.planted))
    cover_crop = spread.established & standing
    return protects_water(spread, limit("residue"), limit("hours"), cover_crop)


def _restricts_nitrogen(tract: Tract) -> Fact:
    return leaches(tract) | ~tract.beyond(CropField.community_well, tract.edition_2005.leaching.number("community"))


@MANURE.rule(
    "spreading.2005-fall-nitrogen",
    f"{EDITION} V.B.2, V.B.3",
    "Fall manure on land that leaches, for siting",
    SITED,
    IN_FALL,
    where(_restricts_nitrogen),
)
def fall_nitrogen(book: Book, spread: Spread) -> Verdict:
    law, row = spread.tract.edition_2005, spread.row
    limit = law.leaching.number
    cold = spread.granted(at_most(row.soil_temperature, limit("cold")))
    higher = cold | all_of(_liquid(spread), claimed(row.inhibitor)) | takes_up_nitrogen(spread)
    ways = [(higher, limit("higher")), (in_season(spread.day, law.dates, "wait"), limit("lower"))]
    return keeps_in_fall(spread, ways, "Wait until after September 15 or for cold soil, or use an inhibitor.")


@FERTILIZER.rule(
    "spreading.2005-fall-fertilizer",
    f"{EDITION} V.B.1.a",
    "Fall fertilizer on land that leaches, for siting",
    SITED,
    IN_FALL,
    lambda feeding: more_than(feeding.nitrogen, 0),
    where(_restricts_nitrogen),
)
def fall_fertilizer(book: Book, feeding: Feeding) -> Verdict:
    seeded = is_a(feeding.tract.crop(feeding.year), "overwintering")
    return worst(
        commercial_in_fall(feeding, feeding.tract.edition_2005.leaching.number("commercial")),
        require(seeded, "Only a fall-seeded crop may have it."),
    )
