"""NR 502.12(10): the operating standards, apart from par. (b), which is in `handling`."""

from collections.abc import Iterator, Sequence
from datetime import timedelta

from core.model.book import Book, has_rows
from core.programs.evidence import Objection, failures, shown_by, upheld
from core.rules.declaring import rule
from core.rules.verdicts import Status, Verdict, advise, complete, provided, require, worst
from core.values.logic import Fact, all_of, answered, at_least, holds, in_doubt, less_than, more_than
from core.values.quantities import total
from core.values.traced import filled
from worksheets.compost.calc import materials
from worksheets.compost.calc.batches import all_batches, is_running, lineage_is_sound, still_needs
from worksheets.compost.calc.materials import feedstocks
from worksheets.compost.calc.mixes import all_mixes, credible_mix_ratio, materials_in, mix_moisture, mix_ratio, unmixed
from worksheets.compost.calc.piles import finished_on_site
from worksheets.compost.calc.production import compost_volumes
from worksheets.compost.calc.temperatures import reduction_progress, temperature_log
from worksheets.compost.law import ProcessLaw
from worksheets.compost.records.logs import Batch, Move, Outgoing, Receipt
from worksheets.compost.records.materials import Feedstock, Ingredient, Mix
from worksheets.compost.records.standards import Practice
from worksheets.compost.rules import handling, pad, product_quality
from worksheets.compost.rules.applicability import attested_if_owed, if_owed
from worksheets.compost.terms import Duty

_ODOR_LINGERS = timedelta(365)
"""No rule sets it. An odor problem speaks to how the site is run until each season has passed without another."""
_SCREENED_OUT = 3
"""No rule sets it. One part in this many of finished compost may be lost to screening and settling."""


@rule("compost.source-separated", "NR 502.12(10)(a)", "Source separation")
def source_separation(book: Book) -> Verdict:
    """Raw materials must be kept apart from other waste at their source. What will not compost must be sorted out."""
    separated = upheld(book, book.form(Practice).separated, product_quality.contaminated_samples)
    return attested_if_owed(book, Duty.OPERATING_STANDARDS, separated)


@rule("compost.size-reduction", "NR 502.12(10)(c)", "Size reduction")
def size_reduction(book: Book) -> Verdict:
    """Raw materials must be ground or chopped where they need it to compost well."""
    return attested_if_owed(book, Duty.OPERATING_STANDARDS, book.form(Practice).size)


def _anaerobic_batches(book: Book) -> Iterator[Objection]:
    for batch in book.where(Batch, Batch.aerobic, False):
        yield from shown_by(book, batch, ~batch.aerobic)


def _lack_of_air(book: Book) -> Iterator[Objection]:
    yield from _anaerobic_batches(book)
    yield from product_quality.unturned_windrows(book)


@rule("compost.aeration", "NR 502.12(10)(d)", "Mixing and aeration")
def aeration(book: Book) -> Verdict:
    """Piles must be mixed, built and aerated so that they stay aerobic at all times."""
    return attested_if_owed(book, Duty.OPERATING_STANDARDS, upheld(book, book.form(Practice).aerobic, _lack_of_air))


@rule("compost.too-hot", "NR 502.12(10)(d) Note", "Hot enough to need aeration", each=all_batches)
def too_hot(book: Book, batch: Batch) -> Verdict | None:
    """A note to the rule advises aerating a pile whenever it reaches {ProcessLaw.aeration}."""
    count, limit = temperature_log(book, batch).hot_readings, ProcessLaw.of(book).aeration
    return advise(
        holds(count > 0, limit, otherwise=""),
        f"Readings of {limit} or more: {count:,}. Aerate or turn a pile that is this hot.",
    )


def ask_for_its_mix(book: Book, feedstock: Feedstock) -> Verdict:
    """The verdict on a material that is accepted but is in no mix."""
    asked = has_rows(Ingredient, (), material=feedstock.id)
    return require(in_doubt(f"{book.name(feedstock)} is accepted, but is in no mix. Add it to one.", (asked,)))


def _is_below_the_least_ratio(book: Book, feedstock: Feedstock) -> Fact:
    return less_than(materials.credible_ratio(book, feedstock), ProcessLaw.of(book).least_ratio)


def _mixes_and_materials_that_need_one(book: Book) -> Sequence[Mix | Feedstock | None]:
    """A material in no mix goes in as it is, which is lawful only if its own ratio is high enough."""
    if not (mixes := all_mixes(book)):
        return [None]
    return [*mixes, *(each for each in unmixed(book) if not _is_below_the_least_ratio(book, each).is_false)]


def _loads_outside_the_mix(book: Book, mix: Mix) -> Iterator[Objection]:
    """A batch is not of this mix once it takes in a material that the mix lacks, and that is rich in nitrogen."""
    listed = materials_in(book, mix)
    unlisted = {
        each.id for each in feedstocks(book) if each not in listed and _is_below_the_least_ratio(book, each).is_true
    }
    for batch in book.rows(Batch) if unlisted else ():
        if batch.mix.text.casefold() == mix.id.casefold():
            for load in book.where(Receipt, Receipt.batch, batch.id):
                if Receipt.material.raw(load) in unlisted:
                    words = f"It went into {book.name(batch)}, whose mix has none of it."
                    yield from shown_by(book, load, Fact(True, parts=(load.batch,)), words)


@rule("compost.carbon-nitrogen", "NR 502.12(10)(e)", "Initial C:N ratio", each=_mixes_and_materials_that_need_one)
def carbon_to_nitrogen(book: Book, mix: Mix | Feedstock | None) -> Verdict:
    """Materials must be mixed so that the ratio of carbon to nitrogen starts at {ProcessLaw.least_ratio}:1 or more."""
    if mix is None:
        return if_owed(book, Duty.OPERATING_STANDARDS, complete(has_rows(Ingredient, [])))
    if isinstance(mix, Feedstock):
        return if_owed(book, Duty.OPERATING_STANDARDS, ask_for_its_mix(book, mix))
    least = ProcessLaw.of(book).least_ratio
    stated = require(at_least(mix_ratio(book, mix), least), "Add a carbon-rich material. The solver finds how much.")
    doubt = "It passes only on a carbon figure that is not credible. Have that material tested."
    capped = require(at_least(credible_mix_ratio(book, mix), least), doubt, otherwise=Status.NEEDS_APPROVAL)
    sound = all_of(
        # A row with no mix's name could belong to any of them.
        answered(*(row.mix for row in book.rows(Ingredient))),
        *map(materials.literature_fits, materials_in(book, mix)),
        upheld(book, answered(mix.name), _loads_outside_the_mix, mix),
    )
    ratio = stated if capped.status is Status.MET else worst(stated, capped)
    verdict = provided(sound, ratio, "List the mix that those batches were made of.")
    return if_owed(book, Duty.OPERATING_STANDARDS, verdict)


@rule("compost.yearly-ratio", "NR 502.12(10)(e)", "A year's materials supply enough carbon")
def enough_carbon_a_year(book: Book) -> Verdict | None:
    """This is Headland's own check. Every mix can reach a C:N ratio of {ProcessLaw.least_ratio}:1 only if all the
    materials expected in a year do so together.
    """
    enough = at_least(materials.yearly_ratio(book), ProcessLaw.of(book).least_ratio)
    if enough.is_blank:
        return None
    fix = "Take in more carbon-rich material, or correct the tons expected per year."
    return if_owed(book, Duty.OPERATING_STANDARDS, require(enough, fix))


@rule("compost.best-ratio", "NR 502.12(10)(e) Note", "C:N above the best range", each=all_mixes)
def best_ratio(book: Book, mix: Mix) -> Verdict | None:
    """A note to the rule advises a ratio of carbon to nitrogen of no more than about
    {ProcessLaw.best_ranges[ratio.high]}:1.
    """
    high = more_than(mix_ratio(book, mix), ProcessLaw.of(book).best_ranges.number("ratio", "high"))
    return advise(high, "This is lawful, but will compost slowly.")


@rule("compost.equipment", "NR 502.12(10)(f)", "Windrows suit the equipment")
def windrows_suit_the_equipment(book: Book) -> Verdict:
    """Windrows must be no larger and no closer together than the site's equipment can work."""
    return attested_if_owed(book, Duty.OPERATING_STANDARDS, book.form(Practice).equipment)


@rule("compost.wetting", "NR 502.12(10)(g)", "Wetting")
def wetting(book: Book) -> Verdict:
    """Piles must be wetted as needed to keep down dust and to compost well."""
    return attested_if_owed(book, Duty.OPERATING_STANDARDS, book.form(Practice).wetted)


@rule("compost.best-moisture", "NR 502.12(10)(g) Note", "Moisture outside the best range", each=all_mixes)
def best_moisture(book: Book, mix: Mix) -> Verdict | None:
    """A note to the rule advises a moisture of {ProcessLaw.best_ranges[moisture.low]} to
    {ProcessLaw.best_ranges[moisture.high]} by weight.
    """
    moisture, best = mix_moisture(book, mix), ProcessLaw.of(book).best_ranges
    too_dry = less_than(moisture, best.number("moisture", "low"))
    too_wet = more_than(moisture, best.number("moisture", "high"))
    return advise(too_dry | too_wet, "This is lawful, but not the best for composting.")


def _unstable_compost(book: Book) -> Iterator[Objection]:
    yield from product_quality.cold_batches(book)
    yield from product_quality.samples_with_pathogens(book)
    yield from product_quality.unstable_samples(book)
    yield from product_quality.unturned_windrows(book)


@rule("compost.stabilized", "NR 502.12(10)(h)1.", "Stabilized product")
def stabilized(book: Book) -> Verdict:
    """Finished compost must be stable enough that its pathogens are reduced and it does not heat up again."""
    stable = upheld(book, book.form(Practice).stable, _unstable_compost)
    return attested_if_owed(book, Duty.OPERATING_STANDARDS, stable)


@rule("compost.sharps", "NR 502.12(10)(h)2.", "No sharp particles")
def no_sharp_particles(book: Book) -> Verdict:
    """Finished compost must hold nothing sharp that could hurt those who handle it."""
    free_of_sharps = upheld(book, book.form(Practice).sharps, product_quality.contaminated_samples)
    return attested_if_owed(book, Duty.OPERATING_STANDARDS, free_of_sharps)


def _harmful_compost(book: Book) -> Iterator[Objection]:
    yield from product_quality.toxic_samples(book)
    yield from product_quality.samples_with_pathogens(book)


@rule("compost.toxins", "NR 502.12(10)(h)3.", "No toxins or pathogens")
def no_toxins_or_pathogens(book: Book) -> Verdict:
    """Finished compost must not hold enough toxins or pathogens to harm health or the environment."""
    harmless = upheld(book, book.form(Practice).toxins, _harmful_compost)
    return attested_if_owed(book, Duty.OPERATING_STANDARDS, harmless)


@rule("compost.pathogen-reduction", "NR 502.12(10)(h) Note", "Pathogen reduction", each=all_batches)
def pathogen_reduction(book: Book, batch: Batch) -> Verdict:
    """A note to the rule advises {ProcessLaw.hot} or more to reduce pathogens. That is on {ProcessLaw.process[days]}
    with {ProcessLaw.process[turnings]} turnings in a windrow, or for {ProcessLaw.process[hours]} without a break in a
    static pile or vessel.
    """
    done = reduction_progress(book, batch, None).done
    if done.is_false:
        words = still_needs(book, batch) if is_running(book, batch) else "The record does not show it."
        return Verdict(Status.ADVICE, done, message=words)
    return provided(lineage_is_sound(book, batch), require(done), "Correct the merges and splits.")


def _compost_piling_up(book: Book) -> Iterator[Objection]:
    """More is made and not sent out than the site has room for. Compost of an unknown amount may all have left."""
    finished = [
        batch
        for batch in book.rows(Batch)
        if batch.finished.after(book.as_of).is_false and not book.where(Move, Move.source, batch.id)
    ]
    if not finished or not (room := finished_on_site(book)).value:
        return
    made = total(filled(compost_volumes(book, finished)))
    sent = total(compost_volumes(book, [row for row in book.rows(Outgoing) if not row.date.after(book.as_of).is_true]))
    left = (made - made / _SCREENED_OUT - sent).named("Compost made and not in the ledger, after screening", "cy", 0)
    words = f"{left} is made and not in the ledger, even after losses to screening. The site has room for {room}."
    if (excess := more_than(left, room)).is_true:
        yield Objection(words, excess)


@rule("compost.marketing", "NR 502.12(10)(i)", "Storage and marketing")
def marketing(book: Book) -> Verdict:
    """Finished compost must be stored as briefly as it can be, and marketed so that it does not pile up."""
    marketed = upheld(book, book.form(Practice).marketed, _compost_piling_up)
    return attested_if_owed(book, Duty.OPERATING_STANDARDS, marketed)


def _nuisances(book: Book) -> Iterator[Objection]:
    since = book.as_of.or_latest - _ODOR_LINGERS
    for load in book.where(Receipt, Receipt.odor, True):
        if load.date.or_latest >= since:
            yield from shown_by(book, load, load.odor)
    yield from _anaerobic_batches(book)
    yield from failures(book, handling.grass_mixed_in, handling.mixed_in_the_same_day, pad.leachate)


@rule("compost.nuisance", "NR 502.12(10)(j)", "Nuisance-free operation")
def no_nuisance(book: Book) -> Verdict:
    """The site must be run without nuisance, and in a way that is sound for the environment.

    A farm or household is excused from sub. (10), but its own tier asks the same.
    """
    return attested_if_owed(book, Duty.NO_NUISANCE, upheld(book, book.form(Practice).nuisance, _nuisances))
