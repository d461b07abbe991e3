"""TODO The Feedstocks and mixes page: NR 502.12(10)(e) and (g), and (13)(e) and (f)."""

from collections.abc import Iterator, Sequence

from core.model.book import Book, has_rows
from core.programs.evidence import Objection, shown_by, upheld
from core.rules.declaring import rule
from core.rules.verdicts import Status, Verdict, advise, complete, provided, require, worst
from core.values.logic import Doubt, Fact, all_of, answered, any_of, at_least, less_than, more_than
from core.values.quantities import Quantity
from worksheets.compost.calc import materials
from worksheets.compost.calc.materials import feedstocks, yearly_ratio
from worksheets.compost.calc.mixes import all_mixes, materials_in, mix_moisture, mix_ratio, unmixed
from worksheets.compost.law import ProcessLaw
from worksheets.compost.records.logs import Batch, Receipt
from worksheets.compost.records.materials import Feedstock, Ingredient, Mix
from worksheets.compost.rules.applicability import if_owed
from worksheets.compost.terms import Duty


@rule("compost.feedstock-data", "NR 502.12(13)(e)", "Data for a raw material", each=feedstocks)
def feedstock_data(book: Book, feedstock: Feedstock) -> Verdict:
    chemistry = (value(book, feedstock) for value in (materials.carbon, materials.nitrogen, materials.moisture))
    entered = answered(feedstock.name, *chemistry, feedstock.ph, feedstock.source)
    return if_owed(book, Duty.PLAN, require(entered & materials.literature_fits(feedstock)))


@rule("compost.impossible-carbon", "NR 502.12(13)(e)", "Carbon that is not credible", each=feedstocks)
def impossible_carbon(book: Book, feedstock: Feedstock) -> Verdict | None:
    too_high = more_than(materials.carbon(book, feedstock), ProcessLaw.of(book).credible_carbon)
    return advise(too_high, "No such material holds this much carbon, and it overstates C:N. Enter a measured value.")


def _in_no_mix(book: Book, feedstock: Feedstock) -> Verdict:
    asked = has_rows(Ingredient, (), material=feedstock.id)
    return require(Doubt(f"{book.name(feedstock)} is accepted, but is in no mix. Add it to one.", (asked,)))


def _is_lean(book: Book, feedstock: Feedstock) -> Fact:
    return less_than(materials.credible_ratio(book, feedstock), ProcessLaw.of(book).least_ratio)


def _mixes_and_lean_materials(book: Book) -> Sequence[Mix | Feedstock | None]:
    """A material in no mix goes in as it is, which is lawful only if its own ratio is high enough."""
    mixes = all_mixes(book)
    return [*mixes, *(each for each in unmixed(book) if _is_lean(book, each).value is not False)] if mixes else [None]


def _loads_outside_the_recipe(book: Book, mix: Mix) -> Iterator[Objection]:
    """A batch is not of this mix once it takes in a material that the mix lacks, and that is rich in nitrogen."""
    listed = materials_in(book, mix)
    strangers = {each.id for each in feedstocks(book) if each not in listed and _is_lean(book, each).value}
    for batch in book.rows(Batch) if strangers else ():
        if batch.mix.text.casefold() == mix.id.casefold():
            for load in book.where(Receipt, Receipt.batch, batch.id):
                if Receipt.material.raw(load) in strangers:
                    words = f"It went into {book.name(batch)}, whose mix has none of it."
                    yield from shown_by(book, load, Fact(True, parts=(load.batch,)), words)


@rule("compost.carbon-nitrogen", "NR 502.12(10)(e)", "Initial C:N ratio", each=_mixes_and_lean_materials)
def carbon_to_nitrogen(book: Book, mix: Mix | Feedstock | None) -> Verdict:
    if mix is None:
        return if_owed(book, Duty.OPERATING_STANDARDS, complete(has_rows(Ingredient, [])))
    if isinstance(mix, Feedstock):
        return if_owed(book, Duty.OPERATING_STANDARDS, _in_no_mix(book, mix))
    least = ProcessLaw.of(book).least_ratio
    stated = require(
        at_least(mix_ratio(book, mix, False), least), "Add a carbon-rich material. The solver finds how much."
    )
    doubt = "It passes only on a carbon figure that is not credible. Have that material tested."
    capped = require(at_least(mix_ratio(book, mix, True), least), doubt, otherwise=Status.NEEDS_APPROVAL)
    sound = all_of(
        # A row with no mix's name could belong to any of them.
        answered(*(row.mix for row in book.rows(Ingredient))),
        *map(materials.literature_fits, materials_in(book, mix)),
        upheld(book, answered(mix.name), _loads_outside_the_recipe, mix),
    )
    verdict = stated if capped.status is Status.MET else worst(stated, capped)
    return if_owed(
        book, Duty.OPERATING_STANDARDS, provided(sound, verdict, "List the mix that those batches were made of.")
    )


@rule("compost.yearly-ratio", "NR 502.12(10)(e)", "A year's materials can make the mixes")
def enough_carbon_a_year(book: Book) -> Verdict | None:
    """If every mix reaches the least ratio, then so do all the materials together."""
    enough = at_least(yearly_ratio(book), ProcessLaw.of(book).least_ratio)
    if enough.value is None:
        return None
    fix = "Take in more carbon-rich material, or correct the tons expected a year."
    return if_owed(book, Duty.OPERATING_STANDARDS, require(enough, fix))


def _outside(book: Book, figure: Quantity, row: str) -> Fact:
    best = ProcessLaw.of(book).best_ranges
    return less_than(figure, best.number(row, "low")) | more_than(figure, best.number(row, "high"))


@rule("compost.best-ratio", "NR 502.12(10)(e) Note", "C:N above the best range", each=all_mixes)
def best_ratio(book: Book, mix: Mix) -> Verdict | None:
    high = more_than(mix_ratio(book, mix, False), ProcessLaw.of(book).best_ranges.number("ratio", "high"))
    return advise(high, "This is lawful, but will compost slowly.")


@rule("compost.best-moisture", "NR 502.12(10)(g) Note", "Moisture outside the best range", each=all_mixes)
def best_moisture(book: Book, mix: Mix) -> Verdict | None:
    return advise(
        _outside(book, mix_moisture(book, mix), "moisture"), "This is lawful, but not the best for composting."
    )


def _mixes_and_unmixed(book: Book) -> Sequence[Mix | Feedstock]:
    return [*all_mixes(book), *unmixed(book)]


@rule("compost.mix-data", "NR 502.12(13)(f)", "Data for a mix", each=_mixes_and_unmixed)
def mix_data(book: Book, mix: Mix | Feedstock) -> Verdict:
    """Where the mix's pH is not measured, the range of its ingredients' is the calculation."""
    if isinstance(mix, Feedstock):
        return if_owed(book, Duty.PLAN, _in_no_mix(book, mix))
    of_parts = [each.ph for each in materials_in(book, mix)]
    ph = any_of(answered(mix.ph), answered(*of_parts)) if of_parts else answered(mix.ph)
    named = answered(*(row.mix for row in book.rows(Ingredient)))
    return if_owed(book, Duty.PLAN, complete(mix_ratio(book, mix, False), mix_moisture(book, mix), ph, named))
