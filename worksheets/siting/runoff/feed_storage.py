"""ATCP 51.20(3): feed storage."""

from collections.abc import Iterator, Sequence

from core.layout.blocks import Block, Section
from core.model.book import Book
from core.model.conflicts import reconciled
from core.model.fields import ChoiceField, FilesField, NumberField, YesNoField
from core.model.records import Slot
from core.programs.evidence import upheld
from core.rules.verdicts import Verdict, attest, complete, require, when, worst
from core.values.choices import Option
from core.values.logic import YES, Fact, all_of, at_least, more_than
from core.values.units import SQUARE_FEET_PER_ACRE
from worksheets.site.structures import Kind, Structure, existing, new_or_altered, standing, structure_link
from worksheets.siting.areas import stated_area, surface_drained
from worksheets.siting.law import RunoffLaw
from worksheets.siting.runoff import evidence
from worksheets.siting.runoff.sheet import WORKSHEET_5, Diversion


class SubLiner(Option):
    SOIL = "soil", "Soil, in place or installed"
    MEMBRANE = "membrane", "HDPE, EPDM or PVC membrane"
    CLAY = "geosynthetic-clay", "Geosynthetic clay liner"
    NONE = "none", "None"


class Feed(Slot, table="feed-storage", title="Feed storage"):
    structure = structure_link("Structure", Kind.FEED)
    moisture = NumberField("Wettest feed that it may hold", "%", most=100, help="What is possible, not what is usual.")
    paved = YesNoField("It is paved")
    no_discharge = YesNoField("Significant leachate and polluted runoff are kept from waters of the state")
    collected = YesNoField("Leachate is collected before it leaves")
    contained = YesNoField("Collected leachate is stored and disposed of without discharge")
    specifications = FilesField("Design specifications")
    above_groundwater = NumberField("Top of the floor above groundwater", "ft", help="A drain may be used to gain it.")
    above_bedrock = NumberField("Top of the floor above bedrock", "ft")
    drainfill = YesNoField("Drainfill lies under the floor")
    tile = YesNoField("A tile network carries leakage to storage")
    sub_liner = ChoiceField("Sub-liner", SubLiner)
    soil_thickness = NumberField("Soil liner thickness", "ft")
    fines = NumberField("Soil liner fines", "%", most=100, help="The share that passes a No. 200 sieve.")
    plasticity = NumberField("Soil liner plasticity index")
    membrane = NumberField("Membrane thickness", "mil")
    key = (structure,)


def feed_storages(book: Book) -> Sequence[Structure]:
    return standing(book, Kind.FEED)


_existing, _new_or_altered = existing(Kind.FEED), new_or_altered(Kind.FEED)


def _holds_wet_feed(book: Book, pad: Structure) -> Fact:
    return at_least(book.slot(Feed, pad).moisture, RunoffLaw.of(book).high_moisture)


def is_paved(book: Book, pad: Structure) -> Fact:
    """A no is in conflict with a storage design that has it paved."""
    paved = book.slot(Feed, pad).paved
    drained = paved.value is False and surface_drained(book, pad, "paved")
    return reconciled(book, paved, YES, "its surface in the storage design") if drained else paved


def _contained(book: Book, pad: Structure) -> Fact:
    return upheld(book, book.slot(Feed, pad).contained, evidence.leachate_escapes, pad)


def _is_old_wet_pavement(book: Book, pad: Structure) -> Fact:
    return all_of(pad.is_existing, is_paved(book, pad), _holds_wet_feed(book, pad))


def _is_large_pavement(book: Book, pad: Structure) -> Fact:
    limit = (RunoffLaw.of(book).large_paved_area * SQUARE_FEET_PER_ACRE).named("Largest area without collection", "ft²")
    return more_than(stated_area(book, pad), limit)


def _needs_subsurface(book: Book, pad: Structure) -> Fact:
    return _holds_wet_feed(book, pad) & more_than(stated_area(book, pad), RunoffLaw.of(book).subsurface_area)


def _diverted(book: Book, pad: Structure) -> Verdict:
    return attest(book.slot(Diversion, pad).diverted, fix="Divert surface water away from it.")


@WORKSHEET_5.rule("siting.feed-discharge", "ATCP 51.20(3)(a)", "No discharge from feed storage", each=feed_storages)
def feed_discharge(book: Book, pad: Structure) -> Verdict:
    stated = upheld(book, book.slot(Feed, pad).no_discharge, evidence.feed_discharges, pad)
    return attest(stated, fix="Contain or treat its leachate and runoff.")


@WORKSHEET_5.rule(
    "siting.paved-feed-diversion", "ATCP 51.20(3)(b)1.", "Runoff kept off a paved feed area", each=_existing
)
def paved_feed_diversion(book: Book, pad: Structure) -> Verdict:
    return when(_is_old_wet_pavement(book, pad), _diverted(book, pad))


@WORKSHEET_5.rule(
    "siting.paved-feed-leachate", "ATCP 51.20(3)(b)2.", "Leachate from a large paved area", each=_existing
)
def paved_feed_leachate(book: Book, pad: Structure) -> Verdict:
    feed = book.slot(Feed, pad)
    handled = attest(feed.collected, _contained(book, pad), fix="Collect the leachate, and send it to waste storage.")
    return when(_is_old_wet_pavement(book, pad) & _is_large_pavement(book, pad), handled)


@WORKSHEET_5.rule(
    "siting.feed-design",
    "ATCP 51.20(3)(c)",
    "Feed storage design is attached",
    each=_new_or_altered,
    rests_on=RunoffLaw.feed_specifications,
)
def feed_design(book: Book, pad: Structure) -> Verdict:
    return when(_holds_wet_feed(book, pad), complete(book.slot(Feed, pad).specifications))


@WORKSHEET_5.rule(
    "siting.feed-diversion", "ATCP 51.20(3)(c)1.", "Runoff kept out of feed storage", each=_new_or_altered
)
def feed_diversion(book: Book, pad: Structure) -> Verdict:
    return when(_holds_wet_feed(book, pad), _diverted(book, pad))


@WORKSHEET_5.rule("siting.feed-leachate", "ATCP 51.20(3)(c)2.", "Feed leachate is collected", each=_new_or_altered)
def feed_leachate(book: Book, pad: Structure) -> Verdict:
    return when(_holds_wet_feed(book, pad), attest(book.slot(Feed, pad).collected, fix="Add surface collection."))


@WORKSHEET_5.rule(
    "siting.feed-floor", "ATCP 51.20(3)(c)3.", "Floor above groundwater and bedrock", each=_new_or_altered
)
def feed_floor(book: Book, pad: Structure) -> Verdict:
    feed, least = book.slot(Feed, pad), RunoffLaw.of(book).floor_separation
    gaps = sorted(
        (at_least(gap, least) for gap in (feed.above_groundwater, feed.above_bedrock)), key=lambda gap: gap.margin or 0
    )
    verdicts = (require(gap, f"Raise the floor by {gap.gap}.") for gap in gaps)
    return when(_holds_wet_feed(book, pad), worst(*verdicts))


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


@WORKSHEET_5.rule(
    "siting.feed-subsurface", "ATCP 51.20(3)(c)4.", "Subsurface leachate collection", each=_new_or_altered
)
def feed_subsurface(book: Book, pad: Structure) -> Verdict:
    feed = book.slot(Feed, pad)
    system = attest(
        feed.drainfill, feed.tile, _sub_liner_serves(book, feed), fix="Provide drainfill, tile and a listed sub-liner."
    )
    return when(_needs_subsurface(book, pad), system)


@WORKSHEET_5.rule(
    "siting.feed-leachate-disposal", "ATCP 51.20(3)(c)5.", "Feed leachate is contained", each=_new_or_altered
)
def feed_leachate_disposal(book: Book, pad: Structure) -> Verdict:
    return when(_holds_wet_feed(book, pad), attest(_contained(book, pad), fix="Send it to waste storage."))


def _questions(book: Book, pad: Structure) -> Iterator[Block]:
    feed = book.slot(Feed, pad)
    yield from (pad.area, feed.moisture, feed.paved)
    if feed.paved.value is not False:
        yield from (pad.lake, pad.stream)
    yield from (feed.no_discharge, book.slot(Diversion, pad).diverted)
    if (_is_old_wet_pavement(book, pad) & _is_large_pavement(book, pad)).value:
        yield from (feed.collected, feed.contained)
    if not (pad.is_new_or_altered & _holds_wet_feed(book, pad)).value:
        return
    yield from (feed.specifications, feed.collected, feed.contained, feed.above_groundwater, feed.above_bedrock)
    if _needs_subsurface(book, pad).value:
        yield from (feed.drainfill, feed.tile, feed.sub_liner)
        if feed.sub_liner.value is SubLiner.SOIL:
            yield from (feed.soil_thickness, feed.fines, feed.plasticity)
        elif feed.sub_liner.value is SubLiner.MEMBRANE:
            yield feed.membrane


def feed_sections(book: Book) -> Iterator[Block]:
    if not feed_storages(book):
        yield Section("Feed storage", [], citation="ATCP 51.20(3)", folded="No feed storage is listed.")
    for pad in (*_existing(book), *_new_or_altered(book)):
        title = f"Feed storage: {book.name(pad)} ({pad.stage.text.lower() or 'status not entered'})"
        yield Section(title, list(_questions(book, pad)), citation="ATCP 51.20(3)", key=pad.id)
