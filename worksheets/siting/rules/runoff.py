"""ATCP 51.20: runoff management, on worksheet 5."""

from collections.abc import Iterator, Sequence

from core.model.book import Book
from core.programs.evidence import Objection, failures, shown_by, upheld
from core.rules.checking import rule_findings
from core.rules.declaring import rule
from core.rules.verdicts import (
    Status,
    Verdict,
    advise,
    attest,
    complete,
    either,
    flag,
    not_applicable,
    provided,
    require,
    unless,
    when,
    worst,
)
from core.values.logic import YES, Fact, all_of, answered, any_of, at_least, less_than, on_total
from core.values.quantities import Quantity
from worksheets.shared.map.records import Layer
from worksheets.shared.site.people import engineer_named
from worksheets.shared.site.structures import WASTE_KINDS, Kind, Structure, standing
from worksheets.siting.calc.application import permit_covers
from worksheets.siting.calc.runoff import (
    certifying_engineer,
    existing_feed_storage,
    existing_lots,
    feed_storages,
    is_existing_pavement_for_wet_feed,
    is_large_pavement,
    is_paved,
    needs_subsurface_collection,
    new_or_altered_feed_storage,
    new_or_altered_lots,
)
from worksheets.siting.calc.spreading_records import spreading_records
from worksheets.siting.law import RunoffLaw
from worksheets.siting.records.runoff import AnimalLot, Diversion, FeedStorage, ManurePile, Nonpoint, SubLiner
from worksheets.siting.rules.application import are_identified, inventory_is_complete, permit_exemption
from worksheets.siting.rules.drawing import drawn_on
from worksheets.siting.rules.waste_storage import NO_STORAGE, capacity_is_adequate, storage_capacity, storage_reserve
from worksheets.siting.terms import (
    animal_lots,
    holds_high_moisture_feed,
    is_near_water,
    is_unconfined_pile,
    lot_is_near_water,
    lots_counted_as_one,
)
from worksheets.storage.calc.structures import downstream, last_in_line, storages
from worksheets.storage.records.sources import Drainage
from worksheets.storage.rules.capacity import operating_level, stays_below


@rule("siting.runoff-structures-listed", "ATCP 51.20", "The lots and feed storages are listed")
def structures_listed(book: Book) -> Verdict | None:
    """Worksheet 5 must cover each animal lot and feed storage, so Headland asks for every structure's kind."""
    identified = are_identified(book, standing(book))
    return None if identified.is_true else require(identified)


def _against_lot_design(book: Book, lot: Structure) -> Iterator[Objection]:
    return failures(book, lot_conduit, about=lot)


@rule("siting.new-lot", "ATCP 51.20(1)", "New or altered animal lot", each=new_or_altered_lots)
def new_lot(book: Book, structure: Structure) -> Verdict:
    """A new or substantially altered animal lot must be designed to NRCS 635 (January 2002), with the specifications
    attached.
    """
    lot = book.slot(AnimalLot, structure)
    certified = upheld(book, lot.meets_635, _against_lot_design, structure)
    return attest(certified, answered(lot.specifications), fix="Revise the design until it can be certified.")


def _joins_new_lot(book: Book, structure: Structure) -> Fact:
    return any_of(*(lot.is_new_or_altered for lot in lots_counted_as_one(book, structure)))


@rule("siting.lot-phosphorus", "ATCP 51.20(2)(a)", "Phosphorus runoff from an existing lot", each=existing_lots)
def lot_phosphorus(book: Book, structure: Structure) -> Verdict:
    """By the BARNY model, an existing lot must lose less than {RunoffLaw.phosphorus_far} of phosphorus a year. Within
    {RunoffLaw.lake_distance} of a navigable lake or {RunoffLaw.stream_distance} of a navigable stream, it must lose
    less than {RunoffLaw.phosphorus_near}.
    """
    law = RunoffLaw.of(book)
    results = [
        book.slot(AnimalLot, lot).phosphorus
        for lot in lots_counted_as_one(book, structure)
        if lot in existing_lots(book)
    ]

    def below(limit: Quantity) -> Verdict:
        low_enough = on_total(results, "BARNY phosphorus of the joined lots", lambda pounds: less_than(pounds, limit))
        fix = f"Bring it below {limit}, such as by diverting roof water or lengthening the treatment strip."
        return require(low_enough, fix)

    away_from_water = below(law.phosphorus_far).under("ATCP 51.20(2)(a)1.")
    near_water = below(law.phosphorus_near).under("ATCP 51.20(2)(a)2.")
    verdict = either(lot_is_near_water(book, structure), near_water, away_from_water)
    mixed = "It counts as one with a new or altered lot, whose runoff this result may leave out. Give both one status."
    if flagged := flag(_joins_new_lot(book, structure), mixed):
        verdict = worst(verdict, flagged)
    return when(structure.is_existing, provided(answered(book.slot(AnimalLot, structure).barny_run), verdict, ""))


@rule("siting.joined-lots", "ATCP 51.01(3)", "Lots that count as one", each=existing_lots)
def joined_lots(book: Book, structure: Structure) -> Verdict | None:
    """Lots count as one if they drain to the same treatment area, or if the runoff from their treatment areas meets, or
    reaches the same surface water, within {RunoffLaw.lot_convergence} of any of those areas.
    """
    if len(lots_counted_as_one(book, structure)) == 1:
        return None
    message = "Their BARNY results are added. If one run covers them all, enter it once and 0 for the others."
    return advise(answered(book.slot(AnimalLot, structure).joins) & ~_joins_new_lot(book, structure), message)


def _runoff_reaches_conduit(book: Book, lot: Structure) -> Iterator[Objection]:
    yield from drawn_on(book, lot, Layer.KARST)
    yield from spreading_records(book).runoff_admitted()


@rule("siting.lot-conduit", "ATCP 51.20(2)(b)", "No lot runoff to groundwater", each=animal_lots)
def lot_conduit(book: Book, structure: Structure) -> Verdict:
    """Runoff from an animal lot must not reach a direct conduit to groundwater, such as a sinkhole or a well."""
    kept_out = upheld(book, ~book.slot(AnimalLot, structure).to_conduit, _runoff_reaches_conduit, structure)
    return require(kept_out, "Divert or contain the runoff.")


def _feed_discharges(book: Book, pad: Structure) -> Iterator[Objection]:
    leachate = (paved_feed_leachate.id, feed_leachate.id, feed_leachate_disposal.id)
    yield from failures(book, *leachate, about=pad)
    yield from drawn_on(book, pad, Layer.STREAM, Layer.LAKE, Layer.WETLAND, Layer.KARST)


@rule("siting.feed-discharge", "ATCP 51.20(3)(a)", "No discharge from feed storage", each=feed_storages)
def feed_discharge(book: Book, pad: Structure) -> Verdict:
    """Feed storage must be managed so that no significant leachate or polluted runoff reaches waters of the state."""
    stated = upheld(book, book.slot(FeedStorage, pad).no_discharge, _feed_discharges, pad)
    return attest(stated, fix="Contain or treat its leachate and runoff.")


def _diverted(book: Book, pad: Structure) -> Verdict:
    return attest(book.slot(Diversion, pad).diverted, fix="Divert surface water away from it.")


@rule(
    "siting.paved-feed-diversion", "ATCP 51.20(3)(b)1.", "Runoff kept off a paved feed area", each=existing_feed_storage
)
def paved_feed_diversion(book: Book, pad: Structure) -> Verdict:
    """Surface runoff must be diverted from existing pavement that may hold feed of {RunoffLaw.high_moisture} moisture
    or more.
    """
    return when(is_existing_pavement_for_wet_feed(book, pad), _diverted(book, pad))


def _leachate_escapes(book: Book, pad: Structure) -> Iterator[Objection]:
    """The storage that the pad drains into does not hold what it receives."""
    for row in book.where(Drainage, Drainage.structure, pad.id):
        if first := book.follow(row.storage):
            for storage in (first, *downstream(book, first)):
                yield from failures(book, stays_below, storage_capacity, about=storage)


def _contained(book: Book, pad: Structure) -> Fact:
    return upheld(book, book.slot(FeedStorage, pad).contained, _leachate_escapes, pad)


@rule(
    "siting.paved-feed-leachate", "ATCP 51.20(3)(b)2.", "Leachate from a large paved area", each=existing_feed_storage
)
def paved_feed_leachate(book: Book, pad: Structure) -> Verdict:
    """Existing pavement of over {RunoffLaw.large_paved_area.text} acre that may hold feed of {RunoffLaw.high_moisture}
    moisture or more must collect its leachate, and keep it from waters of the state.
    """
    feed = book.slot(FeedStorage, pad)
    handled = attest(feed.collected, _contained(book, pad), fix="Collect the leachate, and send it to waste storage.")
    return when(is_existing_pavement_for_wet_feed(book, pad) & is_large_pavement(book, pad), handled)


@rule(
    "siting.feed-design",
    "ATCP 51.20(3)(c)",
    "Feed storage design is attached",
    each=new_or_altered_feed_storage,
    rests_on=RunoffLaw.feed_specifications,
)
def feed_design(book: Book, pad: Structure) -> Verdict:
    """The application must include design specifications for new or substantially altered storage of feed with
    {RunoffLaw.high_moisture} moisture or more.
    """
    return when(holds_high_moisture_feed(book, pad), complete(book.slot(FeedStorage, pad).specifications))


@rule(
    "siting.feed-diversion", "ATCP 51.20(3)(c)1.", "Runoff kept out of feed storage", each=new_or_altered_feed_storage
)
def feed_diversion(book: Book, pad: Structure) -> Verdict:
    """Surface runoff must be diverted from new or substantially altered storage of feed with {RunoffLaw.high_moisture}
    moisture or more.
    """
    return when(holds_high_moisture_feed(book, pad), _diverted(book, pad))


@rule("siting.feed-leachate", "ATCP 51.20(3)(c)2.", "Feed leachate is collected", each=new_or_altered_feed_storage)
def feed_leachate(book: Book, pad: Structure) -> Verdict:
    """New or substantially altered storage of feed with {RunoffLaw.high_moisture} moisture or more must collect its
    leachate before it leaves the structure.
    """
    return when(
        holds_high_moisture_feed(book, pad),
        attest(book.slot(FeedStorage, pad).collected, fix="Add surface collection."),
    )


@rule(
    "siting.feed-floor", "ATCP 51.20(3)(c)3.", "Floor above groundwater and bedrock", each=new_or_altered_feed_storage
)
def feed_floor(book: Book, pad: Structure) -> Verdict:
    """In new or substantially altered storage of feed with {RunoffLaw.high_moisture} moisture or more, the top of the
    floor must be at least {RunoffLaw.floor_separation} above groundwater and bedrock.
    """
    feed, separation = book.slot(FeedStorage, pad), RunoffLaw.of(book).floor_separation
    gaps = sorted(
        (at_least(gap, separation) for gap in (feed.above_groundwater, feed.above_bedrock)),
        key=lambda gap: gap.margin or 0,
    )
    verdicts = (require(gap, f"Raise the floor by {gap.gap}.") for gap in gaps)
    return when(holds_high_moisture_feed(book, pad), worst(*verdicts))


def _sub_liner_serves(book: Book, feed: FeedStorage) -> Fact:
    limit = RunoffLaw.of(book).sub_liners.number
    match feed.sub_liner.value:
        case SubLiner.SOIL:
            plastic = at_least(feed.fines, limit("plastic-fines")) & at_least(feed.plasticity, limit("plasticity"))
            return at_least(feed.soil_thickness, limit("soil-thickness")) & (
                at_least(feed.fines, limit("fines")) | plastic
            )
        case SubLiner.MEMBRANE:
            return at_least(feed.membrane, limit("membrane"))
    return feed.sub_liner.is_(SubLiner.CLAY).resting_on(RunoffLaw.of(book).sub_liners.stands)


@rule(
    "siting.feed-subsurface", "ATCP 51.20(3)(c)4.", "Subsurface leachate collection", each=new_or_altered_feed_storage
)
def feed_subsurface(book: Book, pad: Structure) -> Verdict:
    """New or substantially altered storage of over {RunoffLaw.subsurface_area} for feed with {RunoffLaw.high_moisture}
    moisture or more must have drainfill, a tile network and a listed sub-liner, to catch what leaks through the floor.
    """
    feed = book.slot(FeedStorage, pad)
    system = attest(
        feed.drainfill, feed.tile, _sub_liner_serves(book, feed), fix="Provide drainfill, tile and a listed sub-liner."
    )
    return when(needs_subsurface_collection(book, pad), system)


@rule(
    "siting.feed-leachate-disposal",
    "ATCP 51.20(3)(c)5.",
    "Feed leachate is contained",
    each=new_or_altered_feed_storage,
)
def feed_leachate_disposal(book: Book, pad: Structure) -> Verdict:
    """Leachate collected from new or substantially altered storage of feed with {RunoffLaw.high_moisture} moisture or
    more must be stored and disposed of without reaching waters of the state.
    """
    return when(holds_high_moisture_feed(book, pad), attest(_contained(book, pad), fix="Send it to waste storage."))


def _clean_water_enters(book: Book, structure: Structure) -> Iterator[Objection]:
    for row in book.where(Drainage, Drainage.storage, structure.id):
        roof = Fact(row.surface.value == "roof", parts=(row.surface,))
        yield from shown_by(book, row, roof, f"This roof drains into {book.name(structure)}.")


def _structures_and_piles(book: Book) -> Sequence[Structure | ManurePile]:
    return [*standing(book, Kind.LOT, Kind.FEED, *WASTE_KINDS), *book.rows(ManurePile)]


@rule("siting.clean-water", "ATCP 51.20(4)", "Clean water diversion", each=_structures_and_piles)
def clean_water(book: Book, site: Structure | ManurePile) -> Verdict:
    """Runoff must be diverted from each lot, waste storage, paved feed storage and manure pile within
    {RunoffLaw.lake_distance} of a navigable lake or {RunoffLaw.stream_distance} of a navigable stream.
    """
    diverted = site.diverted if isinstance(site, ManurePile) else book.slot(Diversion, site).diverted
    applies, near = YES, is_near_water(book, site)
    if isinstance(site, Structure) and site.kind.is_(Kind.FEED).is_true:
        applies = is_paved(book, site)
    elif isinstance(site, Structure) and site.kind.is_(Kind.LOT).is_true:
        near = lot_is_near_water(book, site)
    recommended = advise(
        applies & ~near & ~diverted, "Diversion is good practice, and on one reading required, away from water too."
    )
    if isinstance(site, Structure) and near.is_true:
        diverted = upheld(book, diverted, _clean_water_enters, site)
    return recommended or when(applies & near, attest(diverted, fix="Add diversions, curbs, gutters or drains."))


def _storage_overflows(book: Book) -> Iterator[Objection]:
    yield from spreading_records(book).overflow_admitted()
    yield from failures(book, stays_below, storage_reserve, operating_level)
    yield from spreading_records(book).storage_overfilled()
    # A balance that is unfinished casts doubt on a promise, and says nothing while none is made.
    for finding in rule_findings(book, stays_below) if book.form(Nonpoint).no_overflow.is_true else ():
        if finding.status is Status.NEEDS_INPUT and not finding.is_adverse:
            lacking = tuple(Fact(None, origin=place) for place in finding.missing)
            words = f"The monthly balance of {finding.subject_name} is not yet worked out."
            yield Objection(words, Fact(None, parts=lacking))


def overflow_is_in_question(book: Book) -> bool:
    """Whether the facility has waste storage, or anything entered speaks of some."""
    return bool(storages(book) or book.form(Nonpoint).no_overflow.is_answer or list(_storage_overflows(book)))


@rule("siting.no-overflow", "ATCP 51.20(5)", "Waste storage does not overflow")
def no_overflow(book: Book) -> Verdict:
    """Waste storage must be designed, built and kept so that it does not overflow."""
    if not overflow_is_in_question(book):
        return provided(inventory_is_complete(book), not_applicable(NO_STORAGE), "List every structure.")
    stated = upheld(book, book.form(Nonpoint).no_overflow, _storage_overflows)
    promised = attest(stated, fix="Add capacity, or change how it is emptied.")
    capacities = (capacity_is_adequate(book, structure) for structure in last_in_line(book))
    adequate = all_of(*(verdict.test for verdict in capacities if verdict.status is not Status.MET))
    return provided(adequate, promised, "The capacity on worksheet 4 does not bear this out.")


def _unlisted_piles(book: Book) -> Iterator[Objection]:
    records = spreading_records(book)
    yield from records.unlisted_stacks(pile.name.text for pile in book.rows(ManurePile))
    for admission in records.pile_near_water_admitted():
        if not any(failures(book, unconfined_pile)):
            yield admission


@rule("siting.piles-listed", "ATCP 51.20(6)", "Manure piles are listed")
def piles_listed(book: Book) -> Verdict:
    """Headland's own check asks that every manure pile outside storage be listed, so that each can be tested."""
    stated = upheld(book, book.form(Nonpoint).piles_listed, _unlisted_piles)
    return attest(stated, fix="List every pile, so that each can be checked.")


@rule(
    "siting.unconfined-pile", "ATCP 51.20(6)", "No unconfined pile near water", each=lambda book: book.rows(ManurePile)
)
def unconfined_pile(book: Book, pile: ManurePile) -> Verdict:
    """No unconfined manure pile that holds at least {RunoffLaw.pile_volume} and is at least {RunoffLaw.pile_depth} deep
    may lie within {RunoffLaw.lake_distance} of a navigable lake or {RunoffLaw.stream_distance} of a navigable stream.
    """
    away = require(~is_near_water(book, pile), "Move the pile farther from the water, or confine it.")
    return unless(~is_unconfined_pile(book, pile), away, "It is confined, or too small to count as a pile.")


def _livestock_reach_water(book: Book) -> Iterator[Objection]:
    yield from spreading_records(book).bare_banks_admitted()
    for lot in standing(book, Kind.LOT):
        yield from drawn_on(book, lot, Layer.STREAM, Layer.LAKE)


@rule("siting.stream-access", "ATCP 51.20(7)", "Livestock access to surface water")
def stream_access(book: Book) -> Verdict:
    """Livestock must be kept from surface water wherever they would strip its banks of vegetation. Proper crossings are
    allowed.
    """
    stated = upheld(book, book.form(Nonpoint).banks_protected, _livestock_reach_water)
    return attest(stated, fix="Fence the banks, or limit access to proper crossings.")


@rule("siting.runoff-engineer", "ATCP 51.20(8)", "The engineer who certifies worksheet 5")
def runoff_engineer(book: Book) -> Verdict:
    """Worksheet 5 must name the qualified engineer or engineering practitioner who signs it."""
    return engineer_named(certifying_engineer(book))


@rule("siting.runoff-permit-exemption", "ATCP 51.20(10)", "WPDES exemption from worksheet 5")
def runoff_permit_exemption(book: Book) -> Verdict:
    """A WPDES permit for the same facility, and for at least the animal units requested, stands in for the runoff
    standards if a copy is enclosed.
    """
    covers = permit_covers(book)
    if covers.is_true:
        covers = covers.resting_on(RunoffLaw.of(book).permit_exemption)
    return permit_exemption(covers, "worksheet 5")
