"""TODO ATCP 51.20(3): feed storage."""

from collections.abc import Sequence

from core.model.book import Book
from core.programs.evidence import upheld
from core.rules.declaring import rule
from core.rules.verdicts import Verdict, attest, complete, require, when, worst
from core.values.logic import Fact, all_of, at_least, more_than
from core.values.units import SQUARE_FEET_PER_ACRE
from worksheets.shared.site.structures import Kind, Structure, standing
from worksheets.siting.calc.areas import stated_area
from worksheets.siting.calc.runoff_feed_storage import existing_rename, is_paved, new_or_altered_rename
from worksheets.siting.law import RunoffLaw
from worksheets.siting.records.runoff_feed_storage import Feed, SubLiner
from worksheets.siting.records.runoff_sheet import Diversion
from worksheets.siting.rules.runoff_evidence import feed_discharges, leachate_escapes


def feed_storages(book: Book) -> Sequence[Structure]:
    return standing(book, Kind.FEED)


def holds_wet_feed(book: Book, pad: Structure) -> Fact:
    return at_least(book.slot(Feed, pad).moisture, RunoffLaw.of(book).high_moisture)


def _contained(book: Book, pad: Structure) -> Fact:
    return upheld(book, book.slot(Feed, pad).contained, leachate_escapes, pad)


def is_old_wet_pavement(book: Book, pad: Structure) -> Fact:
    return all_of(pad.is_existing, is_paved(book, pad), holds_wet_feed(book, pad))


def is_large_pavement(book: Book, pad: Structure) -> Fact:
    limit = (RunoffLaw.of(book).large_paved_area * SQUARE_FEET_PER_ACRE).named("Largest area without collection", "ft²")
    return more_than(stated_area(book, pad), limit)


def needs_subsurface(book: Book, pad: Structure) -> Fact:
    return holds_wet_feed(book, pad) & more_than(stated_area(book, pad), RunoffLaw.of(book).subsurface_area)


def _diverted(book: Book, pad: Structure) -> Verdict:
    return attest(book.slot(Diversion, pad).diverted, fix="Divert surface water away from it.")


@rule("siting.feed-discharge", "ATCP 51.20(3)(a)", "No discharge from feed storage", each=feed_storages)
def feed_discharge(book: Book, pad: Structure) -> Verdict:
    """Feed storage must be managed so that no significant leachate or polluted runoff reaches waters of the state."""
    stated = upheld(book, book.slot(Feed, pad).no_discharge, feed_discharges, pad)
    return attest(stated, fix="Contain or treat its leachate and runoff.")


@rule("siting.paved-feed-diversion", "ATCP 51.20(3)(b)1.", "Runoff kept off a paved feed area", each=existing_rename)
def paved_feed_diversion(book: Book, pad: Structure) -> Verdict:
    """Surface runoff must be diverted from existing pavement that may hold feed of {RunoffLaw.high_moisture} moisture
    or more.
    """
    return when(is_old_wet_pavement(book, pad), _diverted(book, pad))


@rule("siting.paved-feed-leachate", "ATCP 51.20(3)(b)2.", "Leachate from a large paved area", each=existing_rename)
def paved_feed_leachate(book: Book, pad: Structure) -> Verdict:
    """Existing pavement of over {RunoffLaw.large_paved_area.text} acre that may hold feed of {RunoffLaw.high_moisture}
    moisture or more must collect its leachate, and keep it from waters of the state.
    """
    feed = book.slot(Feed, pad)
    handled = attest(feed.collected, _contained(book, pad), fix="Collect the leachate, and send it to waste storage.")
    return when(is_old_wet_pavement(book, pad) & is_large_pavement(book, pad), handled)


@rule(
    "siting.feed-design",
    "ATCP 51.20(3)(c)",
    "Feed storage design is attached",
    each=new_or_altered_rename,
    rests_on=RunoffLaw.feed_specifications,
)
def feed_design(book: Book, pad: Structure) -> Verdict:
    """The application must include design specifications for new or substantially altered storage of feed with
    {RunoffLaw.high_moisture} moisture or more.
    """
    return when(holds_wet_feed(book, pad), complete(book.slot(Feed, pad).specifications))


@rule("siting.feed-diversion", "ATCP 51.20(3)(c)1.", "Runoff kept out of feed storage", each=new_or_altered_rename)
def feed_diversion(book: Book, pad: Structure) -> Verdict:
    """Surface runoff must be diverted from new or substantially altered storage of feed with {RunoffLaw.high_moisture}
    moisture or more.
    """
    return when(holds_wet_feed(book, pad), _diverted(book, pad))


@rule("siting.feed-leachate", "ATCP 51.20(3)(c)2.", "Feed leachate is collected", each=new_or_altered_rename)
def feed_leachate(book: Book, pad: Structure) -> Verdict:
    """New or substantially altered storage of feed with {RunoffLaw.high_moisture} moisture or more must collect its
    leachate before it leaves the structure.
    """
    return when(holds_wet_feed(book, pad), attest(book.slot(Feed, pad).collected, fix="Add surface collection."))


@rule("siting.feed-floor", "ATCP 51.20(3)(c)3.", "Floor above groundwater and bedrock", each=new_or_altered_rename)
def feed_floor(book: Book, pad: Structure) -> Verdict:
    """In new or substantially altered storage of feed with {RunoffLaw.high_moisture} moisture or more, the top of the
    floor must be at least {RunoffLaw.floor_separation} above groundwater and bedrock.
    """
    feed, separation = book.slot(Feed, pad), RunoffLaw.of(book).floor_separation
    gaps = sorted(
        (at_least(gap, separation) for gap in (feed.above_groundwater, feed.above_bedrock)),
        key=lambda gap: gap.margin or 0,
    )
    verdicts = (require(gap, f"Raise the floor by {gap.gap}.") for gap in gaps)
    return when(holds_wet_feed(book, pad), worst(*verdicts))


def _sub_liner_serves(book: Book, feed: Feed) -> Fact:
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


@rule("siting.feed-subsurface", "ATCP 51.20(3)(c)4.", "Subsurface leachate collection", each=new_or_altered_rename)
def feed_subsurface(book: Book, pad: Structure) -> Verdict:
    """New or substantially altered storage of over {RunoffLaw.subsurface_area} for feed with {RunoffLaw.high_moisture}
    moisture or more must have drainfill, a tile network and a listed sub-liner, to catch what leaks through the floor.
    """
    feed = book.slot(Feed, pad)
    system = attest(
        feed.drainfill, feed.tile, _sub_liner_serves(book, feed), fix="Provide drainfill, tile and a listed sub-liner."
    )
    return when(needs_subsurface(book, pad), system)


@rule("siting.feed-leachate-disposal", "ATCP 51.20(3)(c)5.", "Feed leachate is contained", each=new_or_altered_rename)
def feed_leachate_disposal(book: Book, pad: Structure) -> Verdict:
    """Leachate collected from new or substantially altered storage of feed with {RunoffLaw.high_moisture} moisture or
    more must be stored and disposed of without reaching waters of the state.
    """
    return when(holds_wet_feed(book, pad), attest(_contained(book, pad), fix="Send it to waste storage."))
