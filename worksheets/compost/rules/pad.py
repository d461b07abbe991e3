"""NR 502.12(12): the pad and the leachate collection of a new or expanded nonexempt site."""

from collections.abc import Iterator, Sequence

from core.model.book import Book
from core.model.conflicts import reconciled
from core.programs.evidence import Objection, failures, shown_by, upheld
from core.rules.approvals import approved
from core.rules.declaring import rule
from core.rules.law import consulted
from core.rules.verdicts import Status, Verdict, advise, attest, provided, require, when
from core.values.logic import Fact, answered, any_of, at_least, equal, less_than, more_than, on_total
from worksheets.compost.calc import materials
from worksheets.compost.calc.drawn import holds_the_piles, is_drawn_off_the_pad
from worksheets.compost.calc.duties import owes
from worksheets.compost.calc.materials import feedstocks
from worksheets.compost.calc.pad import is_stored_off_the_pad, piles_on_the_pad, rain_on
from worksheets.compost.law import SiteLaw
from worksheets.compost.records.materials import Feedstock, MaterialType
from worksheets.compost.records.piles import Pad, Surface
from worksheets.compost.rules.applicability import if_owed
from worksheets.compost.terms import Duty
from worksheets.shared.site.facility import Storm
from worksheets.shared.site.windrows import Pile

_NAMED_FOR_STORAGE_OFF_THE_PAD = (MaterialType.LEAVES, MaterialType.WOOD, MaterialType.SAWDUST)


def _no_pad(book: Book) -> Iterator[Objection]:
    return shown_by(book, book.form(Pad), book.form(Pad).surface.is_(Surface.NONE))


def _not_on_a_pad(book: Book) -> Iterator[Objection]:
    yield from _no_pad(book)
    for pile in piles_on_the_pad(book):
        if is_drawn_off_the_pad(book, pile):
            yield Objection(f"The map shows {book.name(pile)} off the pad.", Fact(True, parts=(pile.name,)))
    if any_of(*(each.off_pad for each in feedstocks(book))).is_false:
        for pile in filter(is_stored_off_the_pad, book.rows(Pile)):
            yield from shown_by(book, pile, pile.off_pad, "It is off the pad, but every material is stored on it.")


def _runoff_that_escapes(book: Book) -> Iterator[Objection]:
    yield from _not_on_a_pad(book)
    yield from shown_by(book, book.form(Pad), equal(book.form(Pad).capacity, 0))
    yield from failures(book, storage_off_the_pad)


@rule("compost.leachate", "NR 502.12(12)(a)", "Leachate is collected and treated")
def leachate(book: Book) -> Verdict:
    """Runoff that touches raw or composting material must go to a basin or tank. What is not used to wet the piles must
    go to a treatment facility that is permitted to take it.
    """
    pad = book.form(Pad)
    collected = upheld(book, pad.collected, _runoff_that_escapes)
    verdict = attest(collected, pad.treated, fix="Drain the pad to a basin or tank, and arrange treatment.")
    return if_owed(book, Duty.PAD, verdict)


@rule("compost.pad", "NR 502.12(12)(b)", "A low-permeability pad")
def pad_material(book: Book) -> Verdict:
    """The site must have a pad of asphalt, concrete, recompacted clay, or another material that DNR has approved."""
    pad = book.form(Pad)
    if pad.surface.is_(Surface.OTHER).is_true:
        granted = approved(book, pad.approved, pad.approval)
        verdict = require(granted, "DNR must approve the material.", otherwise=Status.NEEDS_APPROVAL)
    else:
        verdict = require(~pad.surface.is_(Surface.NONE), "Build one of asphalt, concrete or recompacted clay.")
    return if_owed(book, Duty.PAD, verdict)


@rule("compost.pad-area", "NR 502.12(12)(b)", "The pad holds the piles")
def pad_area(book: Book) -> Verdict:
    """All composting must be on the pad, so it must hold every unfinished pile with its aisles, apart from raw material
    that may be stored off it.
    """
    area = book.form(Pad).area
    fits = holds_the_piles(book, area, piles_on_the_pad(book), "Ground for unfinished piles")
    large_enough = require(fits, lambda: f"Add {fits.gap} of pad.")
    on_it = upheld(book, answered(area), _not_on_a_pad)
    return if_owed(book, Duty.PAD, provided(on_it, large_enough, "Put the piles on a pad, or correct the entries."))


def _materials_of_a_site_with_a_pad(book: Book) -> Sequence[Feedstock]:
    return feedstocks(book) if owes(book, Duty.PAD).is_true else []


@rule("compost.off-pad", "NR 502.12(12)(b)", "Storage off the pad", each=_materials_of_a_site_with_a_pad)
def storage_off_the_pad(book: Book, feedstock: Feedstock) -> Verdict:
    """A raw material may be stored off the pad if its ratio of carbon to nitrogen is over {SiteLaw.off_pad_ratio}:1.
    Leaves, clean chipped wood and clean sawdust may qualify at any ratio, which is for DNR to confirm.
    """
    limit = SiteLaw.of(book).off_pad_ratio
    ratio = materials.credible_ratio(book, feedstock).named("Its C:N", places=1, against=[limit])
    if feedstock.type.is_(*_NAMED_FOR_STORAGE_OFF_THE_PAD).is_true:
        fix = "The rule may allow this material whatever its ratio. Confirm it, or use the pad."
        verdict = require(more_than(ratio, limit), fix, otherwise=Status.NEEDS_APPROVAL)
    else:
        verdict = require(more_than(ratio, limit), "Store it on the pad.")
    verdict = provided(materials.literature_fits(feedstock), verdict, "")
    on_a_pad = upheld(book, ~feedstock.off_pad, _no_pad)
    return when(~on_a_pad, verdict, "It is stored on the pad.")


@rule("compost.leachate-capacity", "NR 502.12(12)(c)", "Leachate capacity for the storm")
def leachate_capacity(book: Book) -> Verdict:
    """The basin or tank must have room for the leachate from the design storm of NR 205.05. Headland counts all of the
    rain that falls on the pad and the open basin.
    """
    pad, depth, lowest = book.form(Pad), book.form(Storm).depth, SiteLaw.of(book).least_storm
    if not owes(book, Duty.PAD).is_false and less_than(depth, consulted(book, lowest)).is_true:
        depth = reconciled(book, depth, lowest, "the lowest depth recalled for any county")
    enough = on_total(
        [pad.area, pad.basin_area], "Pad and basin", lambda area: at_least(pad.capacity, rain_on(area, depth))
    )
    verdict = provided(answered(book.form(Storm).source), require(enough, lambda: f"Add {enough.gap} of capacity."), "")
    return if_owed(book, Duty.PAD, verdict)


@rule("compost.storm-depth", "NR 205.05", "A storm depth that looks low")
def storm_depth(book: Book) -> Verdict | None:
    """This is Headland's own check. No county's design storm is recalled as less than {SiteLaw.least_storm}."""
    low = owes(book, Duty.PAD) & less_than(book.form(Storm).depth, SiteLaw.of(book).least_storm)
    return advise(low, "No county's depth is recalled as this low. Check it against NR 205.05.")
