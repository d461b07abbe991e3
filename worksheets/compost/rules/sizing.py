"""TODO The Sizing page: piles, the pad and leachate of NR 502.12(12), and their sizes for (13)(g)."""

from collections.abc import Iterator, Sequence

from core.model.book import Book, has_rows
from core.model.conflicts import reconciled
from core.programs.evidence import Objection, failures, shown_by, upheld
from core.rules.approvals import approved
from core.rules.declaring import rule
from core.rules.verdicts import Status, Verdict, advise, attest, complete, provided, require, when, worst
from core.values.logic import answered, any_of, at_least, equal, less_than, more_than, on_total
from worksheets.compost.calc import materials
from worksheets.compost.calc.drawn import drawn_site, holds_the_piles, within_typed_sizes
from worksheets.compost.calc.duties import owes
from worksheets.compost.calc.pad import is_stored_off_the_pad, piles_on_the_pad, rain_on
from worksheets.compost.calc.piles import pile_volume, piles_hold_the_stock
from worksheets.compost.law import SiteLaw
from worksheets.compost.records.materials import Feedstock, MaterialType
from worksheets.compost.records.sizing import Pad, Surface
from worksheets.compost.rules.applicability import if_owed
from worksheets.compost.rules.drawn import drawn_off_the_pad
from worksheets.compost.rules.stages import every_stage_is_sized
from worksheets.compost.terms import Duty
from worksheets.shared.map.records import Layer, shapes_on
from worksheets.shared.site.facility import Storm
from worksheets.shared.site.windrows import Heap


def _no_pad(book: Book) -> Iterator[Objection]:
    return shown_by(book, book.form(Pad), book.form(Pad).surface.is_(Surface.NONE))


def _not_on_a_pad(book: Book) -> Iterator[Objection]:
    yield from _no_pad(book)
    yield from drawn_off_the_pad(book, piles_on_the_pad(book))
    if any_of(*(each.off_pad for each in book.rows(Feedstock))).value is False:
        for heap in filter(is_stored_off_the_pad, book.rows(Heap)):
            yield from shown_by(book, heap, heap.off_pad, "It is off the pad, but every material is stored on it.")


def _runoff_that_escapes(book: Book) -> Iterator[Objection]:
    yield from _not_on_a_pad(book)
    yield from shown_by(book, book.form(Pad), equal(book.form(Pad).capacity, 0))
    yield from failures(book, "compost.off-pad")


def _as_drawn(book: Book) -> Verdict:
    return require(within_typed_sizes(book), "Correct the map, or the table of piles.")


@rule("compost.pile-sizes", "NR 502.12(13)(g)", "Largest size of each pile")
def pile_sizes(book: Book) -> Verdict:
    piles = book.rows(Heap)
    entries = (entry for heap in piles for entry in (heap.name, heap.stage, pile_volume(book, heap)))
    verdict = complete(has_rows(Heap, piles), *entries)
    if piles:
        verdict = worst(verdict, require(every_stage_is_sized(book), "Give the size of that stage's pile."))
    return if_owed(book, Duty.PLAN, worst(verdict, _as_drawn(book)))


@rule("compost.drawn-piles", "NR 502.12(3) to (7)", "The piles are no larger on the map")
def drawn_piles(book: Book) -> Verdict | None:
    """The tier rests on the typed sizes. Where a plan is owed, its own paragraph on sizes makes this test."""
    is_sized_and_drawn = book.rows(Heap) and shapes_on(book, Layer.WINDROW)
    return _as_drawn(book) if is_sized_and_drawn and not owes(book, Duty.PLAN).value else None


@rule("compost.pile-capacity", "NR 502.12(13)(g)", "The piles hold the material on site")
def pile_capacity(book: Book) -> Verdict | None:
    if (held := piles_hold_the_stock(book)).value is not False and not held.parts:
        return None
    return if_owed(book, Duty.PLAN, require(held, "Add the piles that hold the rest, or correct the volumes on site."))


@rule("compost.working-area", "NR 502.12(11)(e)", "The piles fit the site")
def working_area(book: Book) -> Verdict | None:
    if not book.rows(Heap):
        return None
    area, drawn = book.form(Pad).working_area, drawn_site(book)
    if drawn is not None and less_than(drawn, area).value:
        area = reconciled(book, area, drawn, "the map")
    fits = holds_the_piles(book, area, book.rows(Heap), "Ground for all piles")
    return if_owed(
        book, Duty.DESIGN_STANDARDS, require(fits, lambda: f"Add {fits.gap}, or build fewer or larger piles.")
    )


@rule("compost.leachate", "NR 502.12(12)(a)", "Leachate is collected and treated")
def leachate(book: Book) -> Verdict:
    pad = book.form(Pad)
    collected = upheld(book, pad.collected, _runoff_that_escapes)
    return if_owed(
        book, Duty.PAD, attest(collected, pad.treated, fix="Drain the pad to a basin or tank, and arrange treatment.")
    )


@rule("compost.pad", "NR 502.12(12)(b)", "A low-permeability pad")
def pad_material(book: Book) -> Verdict:
    pad = book.form(Pad)
    if pad.surface.value is Surface.OTHER:
        granted = approved(book, pad.approved, pad.approval)
        verdict = require(granted, "DNR must approve the material.", otherwise=Status.NEEDS_APPROVAL)
    else:
        verdict = require(~pad.surface.is_(Surface.NONE), "Build one of asphalt, concrete or recompacted clay.")
    return if_owed(book, Duty.PAD, verdict)


@rule("compost.pad-area", "NR 502.12(12)(b)", "The pad holds the piles")
def pad_area(book: Book) -> Verdict:
    area = book.form(Pad).area
    fits = holds_the_piles(book, area, piles_on_the_pad(book), "Ground for unfinished piles")
    verdict = require(fits, lambda: f"Add {fits.gap} of pad.")
    on_it = upheld(book, answered(area), _not_on_a_pad)
    return if_owed(book, Duty.PAD, provided(on_it, verdict, "Put the piles on a pad, or correct the entries."))


def _feedstocks(book: Book) -> Sequence[Feedstock]:
    return book.rows(Feedstock) if owes(book, Duty.PAD).value else []


@rule("compost.off-pad", "NR 502.12(12)(b)", "Storage off the pad", each=_feedstocks)
def off_pad(book: Book, feedstock: Feedstock) -> Verdict:
    limit = SiteLaw.of(book).off_pad_ratio
    ratio = materials.credible_ratio(book, feedstock).named("Its C:N", places=1, against=[limit])
    named = feedstock.type.value in (MaterialType.LEAVES, MaterialType.WOOD, MaterialType.SAWDUST)
    fix = (
        "The rule may allow this material whatever its ratio. Confirm it, or use the pad."
        if named
        else "Store it on the pad."
    )
    verdict = require(more_than(ratio, limit), fix, otherwise=Status.NEEDS_APPROVAL if named else Status.NOT_MET)
    verdict = provided(materials.literature_fits(feedstock), verdict, "")
    on_a_pad = upheld(book, ~feedstock.off_pad, _no_pad)
    return when(~on_a_pad, verdict, "It is stored on the pad.")


@rule("compost.leachate-capacity", "NR 502.12(12)(c)", "Leachate capacity for the storm")
def leachate_capacity(book: Book) -> Verdict:
    pad, depth, lowest = book.form(Pad), book.form(Storm).depth, SiteLaw.of(book).least_storm
    if less_than(depth, lowest).value:
        depth = reconciled(book, depth, lowest, "the lowest depth recalled for any county")
    enough = on_total(
        [pad.area, pad.basin_area], "Pad and basin", lambda area: at_least(pad.capacity, rain_on(area, depth))
    )
    verdict = provided(answered(book.form(Storm).source), require(enough, lambda: f"Add {enough.gap} of capacity."), "")
    return if_owed(book, Duty.PAD, verdict)


@rule("compost.storm-depth", "NR 205.05", "A storm depth that looks low")
def storm_depth(book: Book) -> Verdict | None:
    low = owes(book, Duty.PAD) & less_than(book.form(Storm).depth, SiteLaw.of(book).least_storm)
    return advise(low, "No county's depth is recalled as this low. Check it against NR 205.05.")
