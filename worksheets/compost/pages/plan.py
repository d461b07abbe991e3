"""The Plan of operation page: an outline of NR 502.12(13), with a topic for each paragraph."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from core.layout.blocks import Block, Column, Hint, Outline, Prose, Section, Table, Topic
from core.model.book import Book
from core.model.records import Record
from core.rules.checking import rule_findings
from core.values.traced import Traced
from worksheets.compost.calc import materials
from worksheets.compost.calc.closure import closure_cost, needs_estimate
from worksheets.compost.calc.drawings import site_drawings
from worksheets.compost.calc.duties import owes
from worksheets.compost.calc.materials import feedstocks, yearly_tons, yearly_volume
from worksheets.compost.calc.mixes import all_mixes, mix_moisture, mix_ratio
from worksheets.compost.calc.piles import pile_volume, volume_on_site
from worksheets.compost.pages.closure import CLOSURE
from worksheets.compost.pages.folding import duty_sheet
from worksheets.compost.pages.monitoring import sampling_frequency
from worksheets.compost.pages.plan_guidance import must_cover
from worksheets.compost.pages.recipes import RECIPES
from worksheets.compost.pages.sizing import SIZING
from worksheets.compost.records.plan import Narrative
from worksheets.compost.rules import plan
from worksheets.compost.rules.paragraphs import PLAN_PARAGRAPHS, PlanParagraph
from worksheets.compost.terms import Duty
from worksheets.shared.site.windrows import Pile

R = TypeVar("R", bound=Record)


def _figures(book: Book, name: str, rows: Sequence[R], figures: Mapping[str, Callable[[R], Traced[Any]]]) -> Table[R]:
    """A table that only shows what is entered on another page."""

    def shown(heading: str) -> Column[R]:
        return Column(heading, lambda row: figures[heading](row).text, numeric=True)

    return Table(name, rows, [Column(name, book.name, width=2), *map(shown, figures)], empty="None is entered yet.")


def _raw_materials(book: Book) -> Iterator[Block]:
    yield Hint(f"The plan prints these figures. Enter them on the {RECIPES.title} page.")
    yield _figures(
        book,
        "Material",
        feedstocks(book),
        {
            "Carbon (%)": lambda row: materials.carbon(book, row),
            "Nitrogen (%)": lambda row: materials.nitrogen(book, row),
            "Moisture (%)": lambda row: materials.moisture(book, row),
            "pH": lambda row: row.ph,
        },
    )


def _mixes(book: Book) -> Iterator[Block]:
    yield Hint(f"The plan prints each mix with its calculation. Enter the mixes on the {RECIPES.title} page.")
    yield _figures(
        book,
        "Mix",
        all_mixes(book),
        {
            "C:N": lambda row: mix_ratio(book, row),
            "Moisture (%)": lambda row: mix_moisture(book, row),
            "Measured pH": lambda row: row.ph,
        },
    )


def _sizes(book: Book) -> Iterator[Block]:
    yield Hint(f"Enter the piles on the {SIZING.title} page, and any estimate on the {CLOSURE.title} page.")
    yield _figures(
        book,
        "Pile",
        book.rows(Pile),
        {
            "How many": lambda row: row.count,
            "Width (ft)": lambda row: row.width,
            "Height (ft)": lambda row: row.height,
            "Volume (cy)": lambda row: pile_volume(book, row),
        },
    )
    yield volume_on_site(book)
    yield Prose("No closure estimate is needed.") if needs_estimate(book).is_false else closure_cost(book)


def _contents(book: Book) -> Mapping[str, Sequence[Block]]:
    text = book.form(Narrative)
    names = [book.name(each) for each in feedstocks(book)]
    listed = [Prose(f"The materials to be composted are: {', '.join(names)}.")] if names else []
    drawn = [Section(chart.name, [chart]) for chart in site_drawings(book)]
    measured = (text.ratio, text.temperature, text.moisture, text.oxygen, text.ph, text.stability)
    return {
        "a": plan.property_location(book),
        "b": [text.project, text.area_served, *listed, yearly_tons(book), yearly_volume(book)],
        "c": [text.facility, text.routes, text.land_use, text.drawings, text.drawings_show, *drawn],
        "d": [text.preparation],
        "e": list(_raw_materials(book)),
        "f": list(_mixes(book)),
        "g": list(_sizes(book)),
        "h": [*measured, text.aerobic, text.upsets],
        "i": [text.vehicles, text.equipment],
        "j": [text.markets, text.specifications],
        "k": [text.residue, text.disposal],
        "L": [text.pad],
        "m": [*(sampling_frequency(book) if owes(book, Duty.SAMPLING).is_true else ()), text.sampling],
        "n": [text.storm_water],
        "o": [text.zoning],
        "p": [text.amending],
    }


def _topic(book: Book, paragraph: PlanParagraph, blocks: Sequence[Block], points: Sequence[str]) -> Topic:
    is_excused = plan.pad_design in paragraph.rules and not owes(book, Duty.PAD).is_true
    section = Section(
        f"({paragraph.letter}) {paragraph.title}",
        blocks,
        citation=paragraph.citation,
        folded="The site is exempt under sub. (7), and needs no pad." if is_excused else "",
        printed=not paragraph.is_calculated,
    )
    return Topic(
        section, paragraph.status(each for rule in paragraph.rules for each in rule_findings(book, rule)), points
    )


def layout(book: Book) -> Iterator[Block]:
    contents, points = _contents(book), must_cover(book)
    yield Outline([_topic(book, each, contents[each.letter], points[each.letter]) for each in PLAN_PARAGRAPHS])


PLAN = duty_sheet(
    "plan",
    "Plan of operation",
    "NR 502.12(13)",
    waiver=plan.plan_exemption,
    layout=layout,
    is_outline=True,
    rules=[rule for each in PLAN_PARAGRAPHS if not each.is_calculated for rule in each.rules],
)
