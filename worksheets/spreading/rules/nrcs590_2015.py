"""NRCS 590 of December 2015, which binds every farm through NR 151.07 and NR 151.075(4)."""

from operator import attrgetter

from core.model.book import Book
from core.rules.gates import Gate, GroupGate
from core.rules.verdicts import Status, Verdict, either, require, worst
from core.values.choices import Choice, Choices
from core.values.logic import NO, YES, Fact, all_of, at_least, at_most, claimed, less_than, more_than
from core.values.quantities import Quantity, constant, least, total
from core.values.units import WHOLE
from worksheets.shared.land.crops import CropYear, Practice, Tillage, is_a
from worksheets.shared.land.fields import CropField, Feature
from worksheets.shared.land.soil import Method
from worksheets.spreading.calc.log import MOVE_BACK
from worksheets.spreading.calc.nrcs590 import EDITION
from worksheets.spreading.calc.nrcs590_2015 import clear_of_public_wells
from worksheets.spreading.calc.soils import leaches
from worksheets.spreading.calc.tract import Tract
from worksheets.spreading.law import in_season
from worksheets.spreading.rules.doses import Feeding, Nutrients, Spread, of_manure
from worksheets.spreading.rules.log import FERTILIZER, IN_FALL, MANURE, ON_SURFACE, STRANDED, where
from worksheets.spreading.rules.nrcs590 import commercial_in_fall, is_held_over, keeps_in_fall

NEAR_WATER: Gate[Nutrients] = GroupGate(attrgetter("tract.near_water"))
_THIN: Gate[Spread] = attrgetter("manure.thin")


def thawed(spread: Spread) -> Fact:
    return ~spread.stranded


def clear_of_conduits(tract: Tract) -> Verdict:
    return require(tract.clear_of_conduits(tract.edition_2015.setbacks.number("conduit")), MOVE_BACK)


@MANURE.rule("spreading.2015-conduits", EDITION, "Setback from direct conduits", once_per_group=True)
def conduits(book: Book, dose: Nutrients) -> Verdict:
    return clear_of_conduits(dose.tract)


@MANURE.rule("spreading.2015-public-wells", EDITION, "Setback from public wells")
def public_wells(book: Book, spread: Spread) -> Verdict:
    clear = clear_of_public_wells(spread.tract)
    return require(clear if clear.value else clear | spread.is_treated, MOVE_BACK)


@MANURE.rule(
    "spreading.2015-mapped-area",
    EDITION,
    "Land mapped as draining to a conduit",
    where(lambda tract: tract.has(Feature.MAPPED)),
)
def mapped_area(book: Book, spread: Spread) -> Verdict:
    hours = spread.tract.edition_2015.setbacks.number("mapped")
    return require(spread.worked_in(hours), f"Bury it within {hours}.", duty=True)


def hours_allowed(spread: Spread, hours: Quantity) -> Fact:
    """NR 243.14(2)(b)12. gives a CAFO less time wherever the standard calls for incorporation."""
    in_time, at_cafo = spread.worked_in(hours), spread.worked_in(spread.tract.nr243.general.number("hours"))
    return in_time if at_cafo.value else in_time & (~spread.tract.cafo | at_cafo)


def protects_water(spread: Spread, residue: Quantity, hours: Quantity, other: Fact) -> Verdict:
    worked = hours_allowed(spread, hours)
    covered = spread.granted(more_than(spread.cover, residue))
    guarded = worked | spread.tract.has(Feature.BUFFERED) | covered | other
    if spread.tract.cafo.value:
        hours = least(hours, spread.tract.nr243.general.number("hours"))
    return require(
        guarded,
        f"Incorporate it within {hours}, or keep a buffer or cover.",
        duty=bool(worked.value and not spread.immediate.value),
    )


@MANURE.rule("spreading.2015-near-water", EDITION, "A practice near surface water", NEAR_WATER, thawed)
def near_water(book: Book, spread: Spread) -> Verdict:
    limit = spread.tract.edition_2015.near_water.number
    at_planting = spread.no_till & spread.before_planting(limit("planting"))
    return protects_water(spread, limit("residue"), limit("hours"), spread.established | at_planting)


def _left_thin(dose: Nutrients) -> Fact:
    return dose.manure.thin & dose.on_surface if isinstance(dose, Spread) else NO


def _near_water_or_drained(tract: Tract) -> Fact:
    return tract.near_water | tract.has(Feature.TILED)


@MANURE.rule(
    "spreading.2015-surface-rate",
    EDITION,
    "Liquid left on the surface near water or over drains",
    ON_SURFACE,
    _THIN,
    where(_near_water_or_drained),
)
def surface_rate(book: Book, spread: Spread) -> Verdict:
    most, days = (spread.tract.edition_2015.near_water.number(row) for row in ("gallons", "interval"))
    watch = "Watch the tile outlets, and stop at any discharge." if spread.tract.has(Feature.TILED).value else ""
    return worst(
        require(at_most(spread.gallons, most), f"At most {most}.")._replace(duty=watch),
        require(spread.is_apart(days, _left_thin), f"Wait {days} after the last."),
    )


@MANURE.rule(
    "spreading.2015-winter-setbacks", EDITION, "Surface water and conduits in winter", STRANDED, once_per_group=True
)
def winter_setbacks(book: Book, dose: Nutrients) -> Verdict:
    tract = dose.tract
    return require(~tract.near_water & tract.clear_of_conduits(tract.edition_2015.setbacks.number("winter")), MOVE_BACK)


def _vulnerable(tract: Tract) -> Fact:
    shallow = tract.field.silurian & at_most(tract.field.bedrock, tract.edition_2015.winter.number("bedrock"))
    return shallow | tract.has(Feature.COMPENSATION)


@MANURE.rule(
    "spreading.2015-late-winter",
    EDITION,
    "No liquid on vulnerable land in February or March",
    where(_vulnerable),
    _THIN,
)
def late_winter(book: Book, spread: Spread) -> Verdict:
    return require(~in_season(spread.day, spread.tract.edition_2015.dates, "first", "last"), "Use another field.")


def this_winter(spread: Spread, amount: str, limit: Quantity, *, liquid: Gate[Spread] = lambda _: YES) -> Verdict:
    counted = of_manure(attrgetter(amount), lambda each: YES if each is spread else each.stranded & liquid(each))
    label = "Liquid manure this winter" if amount == "gallons" else "P₂O₅ this winter"
    return spread.keep_to(spread.total_with(spread.same_winter, counted, label), limit)


def _winter_rates(spread: Spread, gallons: Quantity, phosphate: Quantity) -> Verdict:
    by_volume = either(_THIN(spread), this_winter(spread, "gallons", gallons, liquid=_THIN), require(YES))
    return worst(this_winter(spread, "phosphate", phosphate), by_volume)


@MANURE.rule("spreading.2015-winter-rate", EDITION, "The rate in winter", STRANDED)
def winter_rate(book: Book, spread: Spread) -> Verdict:
    limit = spread.tract.edition_2015.winter.number
    removal = spread.tract.removal([spread.year])
    return worst(_winter_rates(spread, limit("gallons"), limit("phosphate")), this_winter(spread, "phosphate", removal))


def _on_share(spread: Spread, others: list[Nutrients], share: Quantity) -> Fact:
    """Whether it and these others in winter cover no more than this share of the field."""
    acres = of_manure(attrgetter("acres"), lambda each: YES if each is spread else each.stranded)
    covered = total(
        Quantity(None, parts=tuple(each.lacks)) if each.lacks else acres(each) for each in (spread, *others)
    )
    return at_most(covered.named("Ground covered", "acres"), spread.field.acres * share / WHOLE)


def _enough(spread: Spread, practices: list[Fact], low_rate: Verdict) -> Verdict:
    """The low rate is asked for only where the other practices fall one short."""
    needed = spread.tract.edition_2015.winter.number("practices")
    sure, possible = (constant(sum(each.value in kinds for each in practices)) for kinds in ((True,), (True, None)))
    kept = at_least(sure.named("Runoff practices besides a low rate"), needed)
    if kept.value or less_than(possible + 1, needed).value:
        return require(kept, f"Use {needed} runoff practices, or another field.")
    if low_rate.status is Status.MET and at_least(sure + 1, needed).value:
        return low_rate
    unknown = [each for each in practices if each.value is None]
    return (
        require(all_of(*unknown))
        if unknown and (low_rate.status is not Status.NOT_MET or at_least(possible, needed).value)
        else low_rate
    )


def _steep(tract: Tract) -> Fact:
    return more_than(tract.field.slope, tract.edition_2015.winter.number("slope"))


@MANURE.rule(
    "spreading.2015-winter-practices",
    EDITION,
    "Runoff practices in winter",
    STRANDED,
    where(lambda tract: _steep(tract) | tract.has_channels),
)
def winter_practices(book: Book, spread: Spread) -> Verdict:
    tract, limit = spread.tract, spread.tract.edition_2015.winter.number
    ticked: Choices[Practice] = spread.of_crop(CropYear.practices.of, Choices)
    tillage: Choice[Tillage] = spread.of_crop(CropYear.tillage.of, Choice)
    recent = spread.runs(int(limit("interval").value or 0))
    practices = [
        ticked.has(Practice.STRIPS),
        ticked.has(Practice.RESIDUE) & tillage.is_(Tillage.NONE),
        ticked.has(Practice.HALF) & _on_share(spread, spread.same_winter, limit("half")),
        ticked.has(Practice.QUARTER) & all_of(*(_on_share(spread, run, limit("quarter")) for run in recent)),
        ~_steep(tract) & tract.beyond(CropField.channel, limit("channel")),
        less_than(spread.field.slope, limit("slope")) & tillage.is_(Tillage.CONTOUR),
    ]
    verdict = _enough(spread, practices, _winter_rates(spread, limit("low-gallons"), limit("low-phosphate")))
    if verdict.status is Status.MET and _steep(tract).value:
        return Verdict(Status.ADVICE, _steep(tract), message="The plan must show that no flatter field can be reached.")
    return verdict


def takes_up_nitrogen(spread: Spread) -> Fact:
    """A crop that the row claims, and that the records put in doubt, is asked about and not taken to be absent."""
    held = is_held_over(spread)
    return held | spread.established if spread.row.established.value else held


@MANURE.rule("spreading.2015-fall-nitrogen", EDITION, "Fall manure on soil that leaches", IN_FALL, where(leaches))
def fall_nitrogen(book: Book, spread: Spread) -> Verdict:
    law, row = spread.tract.edition_2015, spread.row
    limit, held = law.leaching.number, takes_up_nitrogen(spread)
    waited = in_season(spread.day, law.dates, "wait") | spread.granted(less_than(row.soil_temperature, limit("cold")))
    aired = spread.method.is_(Method.SURFACE) | (spread.incorporated & at_least(row.hours, limit("surface")))
    slowed, thick = claimed(row.inhibitor) | aired, more_than(spread.manure.solids, limit("thin"))
    fix = "Wait for October or cold soil. Thin manure also needs an inhibitor, or three days on the surface."
    on_wet = [(thick | slowed | held | waited, limit("higher")), (YES, limit("lower"))]
    on_others = [(held & (thick | (waited & slowed)), limit("higher")), (waited & (thick | slowed), limit("lower"))]
    return either(~spread.tract.is_wet, keeps_in_fall(spread, on_others, fix), keeps_in_fall(spread, on_wet, fix))


def _limits_commercial(tract: Tract) -> Fact:
    law = tract.edition_2015
    shallow = at_most(tract.field.bedrock, law.leaching.number("commercial-bedrock"))
    return leaches(tract) | shallow | ~tract.beyond(CropField.community_well, law.setbacks.number("community"))


@FERTILIZER.rule(
    "spreading.2015-fall-fertilizer",
    EDITION,
    "Fall fertilizer on soil that leaches",
    IN_FALL,
    lambda feeding: more_than(feeding.nitrogen, 0),
    where(_limits_commercial),
)
def fall_fertilizer(book: Book, feeding: Feeding) -> Verdict:
    wanting = less_than(feeding.soil_test.phosphorus, feeding.tract.edition_2015.phosphorus.number("balance"))
    blended = (more_than(feeding.phosphate, 0) & wanting) | claimed(more_than(feeding.row.potash, 0))
    needed = blended | is_a(feeding.tract.crop(feeding.year), "overwintering")
    return worst(
        commercial_in_fall(feeding, feeding.tract.edition_2015.leaching.number("commercial")),
        require(needed, "Only a fall-seeded crop, or a blend that the crop needs, may have it."),
    )
