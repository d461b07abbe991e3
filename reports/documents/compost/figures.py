"""The plan's tables and calculations: raw materials, mixes, pile sizes, closure cost and leachate."""

from collections.abc import Callable, Iterator

from core.model.book import Book
from core.model.fields import NumberField
from core.values.logic import Comparison
from core.values.quantities import Quantity
from reports.documents.calculations import step, steps_to
from reports.documents.parts import (
    Calculation,
    Cell,
    Column,
    Facts,
    Part,
    Prose,
    Section,
    Table,
    Tone,
    Worded,
    column,
)
from reports.documents.sentences import either, fact, facts_needed, if_known, in_a_series, stated
from worksheets.compost.calc import materials
from worksheets.compost.calc.closure import (
    THRESHOLD_MATERIALS,
    closure_cost,
    item_cost,
    needs_estimate,
    past_threshold,
    proof_needed,
)
from worksheets.compost.calc.duties import owes
from worksheets.compost.calc.materials import feedstocks
from worksheets.compost.calc.mixes import (
    all_mixes,
    credible_mix_ratio,
    ingredients,
    materials_in,
    mix_moisture,
    mix_ratio,
    weight,
)
from worksheets.compost.calc.pad import leachate_volume
from worksheets.compost.calc.piles import finished_on_site, pile_ground, pile_volume, volume_on_site
from worksheets.compost.law import ProcessLaw, SiteLaw
from worksheets.compost.records.materials import Feedstock, Ingredient, Mix
from worksheets.compost.records.piles import Pad, Stock, Surface
from worksheets.compost.records.plan import Cost, Estimate, ProofMethod
from worksheets.compost.terms import Duty
from worksheets.shared.site.facility import Storm
from worksheets.shared.site.windrows import Pile, Shape, Stage

_RATIO = {
    "Dry mass, *": "Wet weight × (100% − moisture)",
    "Carbon": "Sum of dry mass × carbon content",
    "Nitrogen": "Sum of dry mass × nitrogen content",
    "C:N of the mix": "Carbon ÷ nitrogen",
}
_CROSS_SECTIONS: dict[Shape | None, str] = {
    Shape.HALF_ROUND: "Width × height × π ÷ 4",
    Shape.PARABOLA: "Width × height × 2 ÷ 3",
    Shape.TRAPEZOID: "(Width + top width) × height ÷ 2",
    Shape.TRIANGLE: "Width × height ÷ 2",
}
_ON_SITE = {
    "By material": "Sum of the most on site of each material",
    "By pile": "Sum of the staging, active and curing piles",
    "Raw and in process on site": "The larger total, without finished compost",
}


def _figures_from_the_book(book: Book, row: Feedstock) -> str:
    """Names the figures that are published ones, so that none is taken for measured."""
    figures = {
        "moisture": (row.moisture, materials.moisture),
        "carbon": (row.carbon, materials.carbon),
        "nitrogen": (row.nitrogen, materials.nitrogen),
        "density": (row.density, materials.density),
    }
    published = [name for name, (own, used) in figures.items() if own.is_blank and not used(book, row).is_blank]
    return f", for {in_a_series(published) or 'no figure'}"


def raw_materials(book: Book) -> Iterator[Part]:
    def content(field: NumberField, value: Callable[[Book, Feedstock], Quantity]) -> Column[Feedstock]:
        return Column(field.heading, lambda row: value(book, row), numeric=True, width=0.8)

    def source(row: Feedstock) -> Cell:
        published = row.literature.text and f"Literature{_figures_from_the_book(book, row)}: {row.literature.text}"
        return Worded("\n".join(filter(None, [row.source.text, published])), [row.source, row.literature])

    columns: list[Column[Feedstock]] = [
        column(Feedstock.name, width=1.5),
        content(Feedstock.moisture, materials.moisture),
        content(Feedstock.carbon, materials.carbon),
        content(Feedstock.nitrogen, materials.nitrogen),
        column(Feedstock.ph, width=0.5),
        content(Feedstock.density, materials.density),
        Column("Source", source, width=2.6),
    ]
    yield Table(feedstocks(book), columns, caption="Properties of the raw materials", empty="No material is listed.")
    note = "Moisture is by wet weight, and carbon and nitrogen by dry weight."
    if any(each.literature.value for each in feedstocks(book)):
        note += (
            f" Where the literature is named, values that were not measured are from the "
            f"{ProcessLaw.literature.shipped.edition}, and carbon is its nitrogen × its C:N."
        )
    yield Prose(note, tone=Tone.NOTE)


def mixes(book: Book) -> Iterator[Part]:
    if not all_mixes(book):
        yield Prose("[No mix is proposed yet.]")
    for mix in all_mixes(book):
        yield Section(mix.id, list(_mix(book, mix)))


def _mix(book: Book, mix: Mix) -> Iterator[Part]:
    rows, ratio, moisture = ingredients(book, mix.id), mix_ratio(book, mix), mix_moisture(book, mix)
    least, has_minimum = ProcessLaw.of(book).least_ratio, owes(book, Duty.OPERATING_STANDARDS).is_true
    yield Prose(
        *(Worded(mix.id, [row.mix for row in rows]), " has a C:N ratio of ", stated(ratio, "[ratio]")),
        *(" and a moisture content of ", stated(moisture, "[moisture]"), ". ", _acidity(book, mix)),
        *(if_known(" The least C:N ratio that sub. (10)(e) allows is ", least, ".") if has_minimum else ()),
    )
    columns: list[Column[Ingredient]] = [
        column(Ingredient.material, width=2),
        Column(Ingredient.weight.heading, lambda row: weight(book, row), numeric=True),
        *([column(Ingredient.volume)] if any(row.volume.value for row in rows) else []),
    ]
    yield Table(rows, columns, caption=f"Ingredients of {mix.id}")
    steps = [step(moisture, "Sum of wet weight × moisture, ÷ total wet weight"), *steps_to([ratio], _RATIO)]
    if (capped := credible_mix_ratio(book, mix)).value != ratio.value:
        steps.append(step(capped, f"The same, with no material's carbon above {ProcessLaw.of(book).credible_carbon}"))
    yield Calculation(steps, "Moisture and C:N ratio")


def _acidity(book: Book, mix: Mix) -> Worded:
    if not mix.ph.is_blank:
        return Worded(f"Its measured pH is {mix.ph.text}.", [mix.ph])
    each_ph = [each.ph for each in materials_in(book, mix)]
    known = [each.value for each in each_ph if each.value is not None]
    if not known or len(known) < len(each_ph):
        return Worded("Its pH is not yet known.", [mix.ph])
    words = f"Its pH is not measured, and is taken to lie in its ingredients' range of {min(known)} to {max(known)}."
    return Worded(words, [mix.ph, *each_ph])


def largest_sizes(book: Book) -> Iterator[Part]:
    piles, stock, area = book.rows(Pile), book.form(Stock), book.form(Pad).working_area
    finished = finished_on_site(book)
    typed = [stock.finished] if stock.finished.value == finished.value else []
    yield Prose(
        *("The site will hold at most ", stated(volume_on_site(book), "[volume]"), " of raw and composting material"),
        *(" and ", Worded("[volume]" if finished.is_blank else str(finished), [finished, *typed])),
        " of finished compost.",
        *if_known(" Its working area is ", area, "."),
    )
    yield Table(piles, _pile_columns(book), caption="Largest windrows and piles", empty="No pile is listed.")
    if skipped := stock.skipped.ticked:
        stages = " ".join(f"{each.label}." for each in skipped)
        yield Prose("Some stages have no pile of their own. ", Worded(stages, [stock.skipped]))
    steps = []
    for pile in piles:
        is_cone = pile.shape.value is Shape.CONE
        formulas = {
            "Cross-section": _CROSS_SECTIONS.get(pile.shape.value, "Width × height"),
            "Volume, *": "Width² × height × π ÷ 12 × number" if is_cone else "Cross-section × length × number",
        }
        steps += [
            each._replace(label=f"{each.label}, {book.name(pile)}") if each.label == "Cross-section" else each
            for each in steps_to([pile_volume(book, pile)], formulas)
        ]
    yield Calculation([*steps, *steps_to([volume_on_site(book)], _ON_SITE)], "Volume on site")


def _pile_columns(book: Book) -> list[Column[Pile]]:
    def shape(row: Pile) -> Cell:
        if row.shape.value is Shape.TRAPEZOID:
            return Worded(f"{row.shape.text}, top {row.top}", [row.shape, row.top])
        return row.shape

    def stage(row: Pile) -> Cell:
        if row.stage.value is Stage.STAGING and not row.off_pad.is_blank and owes(book, Duty.PAD).is_true:
            return Worded(
                f"{row.stage.text}, {'off' if row.off_pad.is_true else 'on'} the pad", [row.stage, row.off_pad]
            )
        return row.stage

    return [
        column(Pile.name, width=1.6),
        Column("Stage", stage, width=1.1),
        Column("Shape", shape, width=1.3),
        column(Pile.count, width=0.7),
        Column(
            Pile.length.heading,
            lambda row: "" if row.shape.value is Shape.CONE else row.length,
            numeric=True,
            width=0.7,
        ),
        *(column(field, width=0.7) for field in (Pile.width, Pile.height, Pile.aisle)),
        Column("Ground with aisles (ft²)", lambda row: pile_ground(book, row), numeric=True),
    ]


def closure(book: Book) -> Iterator[Part]:
    needed = needs_estimate(book)
    yield Prose(
        either(
            needed,
            "A volume on site exceeds its threshold, so the plan includes an estimate of the cost of closure.",
            "No volume on site exceeds its threshold, so no estimate of the cost of closure is needed.",
            "Whether an estimate of the cost of closure is needed is not yet known.",
        ),
        " The volumes below include finished compost, shared among the materials in proportion. Food residuals count "
        "toward both of the last two thresholds.",
    )
    thresholds: list[Column[Comparison]] = [
        Column("On site at one time", lambda row: row.limit.label, width=2.6),
        Column("Volume (cy)", lambda row: Worded(row.actual.shown(row.limit), [row.actual]), numeric=True),
        Column("Threshold (cy)", lambda row: row.limit, numeric=True),
        Column("Result", lambda row: either(row, "Exceeded", "Not exceeded", "Not known"), width=0.8),
    ]
    rows = [past_threshold(book, row) for row in THRESHOLD_MATERIALS]
    yield Table(rows, thresholds, caption="Thresholds for a closure estimate")
    if not needed.is_false:
        yield from _estimate(book, book.form(Estimate))


def _estimate(book: Book, estimate: Estimate) -> Iterator[Part]:
    columns: list[Column[Cost]] = [
        column(Cost.item, width=2),
        column(Cost.quantity, width=0.8),
        column(Cost.unit, width=0.6),
        column(Cost.price, width=0.9),
        Column("Cost ($)", item_cost, numeric=True),
        column(Cost.source, width=1.8),
    ]
    yield Table(book.rows(Cost), columns, caption="Estimated cost of closure", empty="No cost is listed.")
    whole = "a third party's cost of removing all waste, compost and equipment when that would cost the most."
    if not estimate.whole.is_blank:
        yield Prose(either(estimate.whole, f"The estimate is {whole}", f"The estimate is not {whole}"))
    is_account = estimate.method.value is ProofMethod.ACCOUNT
    rates = [estimate.inflation, *([estimate.earnings] if is_account else [])]
    yield Facts(facts_needed(estimate.dated, estimate.method, *rates))
    formulas = {
        "Items": "Sum of quantity × unit cost",
        "Closure cost, with contingency": f"Items, plus {SiteLaw.of(book).contingency}",
        "Proof of financial responsibility": "Closure cost, plus a year's inflation"
        + ", less a year's return" * is_account,
    }
    yield Calculation(
        list(steps_to([closure_cost(book), proof_needed(book)], formulas)), "Proof of financial responsibility"
    )


def pad_and_leachate(book: Book) -> Iterator[Part]:
    pad, storm, leachate = book.form(Pad), book.form(Storm), leachate_volume(book)
    approval = facts_needed(pad.approved, pad.approval) if pad.surface.value is Surface.OTHER else []
    yield Prose("The leachate is taken as all the rain that the design storm drops on the pad and the open basin.")
    yield Facts([fact(pad.surface), *approval, *facts_needed(pad.area, pad.basin_area, storm.depth, storm.source)])
    formulas = {
        "Rain on the pad and basin": "(Pad area + open area of the basin) × rainfall, with none soaking in",
        "Leachate from the storm": "The same volume, in gallons",
    }
    yield Calculation(list(steps_to([leachate], formulas)), "Leachate from the design storm")
    yield Prose(
        *("The basin or tank keeps ", stated(pad.capacity), " free, against the ", stated(leachate, "[volume]")),
        *(" that the storm makes. ", _stored_off_the_pad(book)),
    )
    runoff, unused = "runoff that touches raw or composting material", "leachate that is not used on the piles"
    yield Prose(
        either(
            pad.collected,
            f"All {runoff} goes to the basin or tank. ",
            f"Not all {runoff} goes to a basin or tank. ",
            f"[Where {runoff} goes.] ",
        ),
        either(
            pad.treated,
            f"All {unused} goes to a permitted treatment facility.",
            f"Not all {unused} goes to a permitted treatment facility.",
            f"[Where {unused} goes.]",
        ),
    )


def _stored_off_the_pad(book: Book) -> Worded:
    answers = [each.off_pad for each in feedstocks(book)]
    if outside := [book.name(each) for each in feedstocks(book) if each.off_pad.is_true]:
        return Worded(f"These raw materials are stored off the pad: {in_a_series(outside)}.", answers)
    is_known = answers and all(each.is_false for each in answers)
    return Worded("Every raw material is stored on the pad.", answers) if is_known else Worded("", [])
