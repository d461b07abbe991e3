"""The sheets of drawings of a compost site, and the chart of a batch's temperatures."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from core.layout.charts import Chart, DailyChart
from core.layout.drafting import DrawingSheet, TitleBlock
from core.model.book import Book, derived
from core.values.units import FEET_PER_MILE
from worksheets.compost.calc.duties import owes
from worksheets.compost.calc.map_measures import SITE_LAYERS, compost_site
from worksheets.compost.calc.schematics import MOST_IN_A_STAGE, MOST_SECTIONS, Schematic, Sections, SizedPile
from worksheets.compost.calc.site_layout import site_layout
from worksheets.compost.calc.temperatures import DayRecord, temperature_history, temperature_log
from worksheets.compost.law import ProcessLaw, SiteLaw
from worksheets.compost.records.logs import Batch
from worksheets.compost.records.piles import Pad, Surface
from worksheets.compost.terms import Duty
from worksheets.shared.map.printed import map_plan, marks_on
from worksheets.shared.map.records import Layer, footprint, shapes_on
from worksheets.shared.site.facility import site_name
from worksheets.shared.site.people import Applicant, Engineer
from worksheets.shared.site.windrows import Pile, Shape, Stage

_SOME_LEFT_OUT = "Not every pile is drawn. The plan's table of windrows and piles lists them all."


class _Drawing(NamedTuple):
    chart: Chart
    scale: str
    notes: Sequence[str] = ()


@derived
def site_drawings(book: Book) -> Sequence[DrawingSheet]:
    """The site from the map, or else a schematic of it, and then the sections through its piles."""
    piles = list(_sized_piles(book))
    drawings = list(_from_the_map(book)) or ([_schematic(book, piles)] if piles else [])
    if shown := piles[:MOST_SECTIONS]:
        notes = [_SOME_LEFT_OUT] * (len(shown) < len(book.rows(Pile)))
        drawings.append(_Drawing(Sections("Sections through the largest piles", shown), "As dimensioned", notes))
    firm = book.form(Engineer).firm.text if owes(book, Duty.SEAL).is_true else ""
    block = TitleBlock(site_name(book), book.form(Applicant).legal_name.text, firm, book.as_of.text)
    return [
        DrawingSheet(chart.name, chart, block, f"{number} of {len(drawings)}", scale, notes)
        for number, (chart, scale, notes) in enumerate(drawings, 1)
    ]


def _from_the_map(book: Book) -> Iterator[_Drawing]:
    if (ground := compost_site(book)) is None:
        return
    layout, notes = site_layout(book, "Site drawing", ground), ["Dimensions are overall, as measured on the site map."]
    if any(each.look.arrow for each in layout.marks):
        notes.append("Arrows show the direction of flow, and not its path.")
    missing = [book.name(pile) for pile in book.rows(Pile) if footprint(book, pile) is None]
    if _basin(book) and not shapes_on(book, Layer.BASIN):
        missing.insert(0, "the leachate basin or tank")
    notes += [f"Not drawn: {'; '.join(missing)}."] * bool(missing)
    yield _Drawing(layout, "As shown", notes)
    radius = SiteLaw.of(book).land_use_radius
    marks = marks_on(book, list(Layer), [each for each in Layer if each not in SITE_LAYERS])
    around = (radius * FEET_PER_MILE, f"{radius} from the site")
    yield _Drawing(map_plan(book, "Site drawing: land nearby", ground, marks, around), "As shown")


def _sized_piles(book: Book) -> Iterator[SizedPile]:
    for pile in book.rows(Pile):
        stage, shape, count = pile.stage.value, pile.shape.value, pile.count
        length = pile.width if shape is Shape.CONE else pile.length
        has_top = shape is not Shape.TRAPEZOID or pile.top.value is not None
        if stage and shape and has_top and all(each.value for each in (count, length, pile.width, pile.height)):
            number = "1 pile" if count.value == 1 else f"{count.text} piles"
            yield SizedPile(book.name(pile), stage, shape, number, length, pile.width, pile.height, pile.top)


def _basin(book: Book) -> list[str]:
    """What is entered of the basin or tank, a line for each thing."""
    pad = book.form(Pad)
    if not owes(book, Duty.PAD).is_true or not pad.capacity.value:
        return []
    open_area = [f"{pad.basin_area} open to the rain"] if pad.basin_area.value else []
    return ["Leachate basin or tank", f"{pad.capacity} kept free", *open_area]


def _schematic(book: Book, piles: Sequence[SizedPile]) -> _Drawing:
    pad = book.form(Pad)
    has_pad = owes(book, Duty.PAD).is_true and pad.surface.value not in (None, Surface.NONE)
    words = ", ".join([f"Pad: {pad.surface.text.lower()}", *([str(pad.area)] if pad.area.value else [])])
    chart = Schematic("Schematic of the site", piles, words if has_pad else "", _basin(book), pad.collected.is_true)
    notes = ["This schematic shows sizes and the order of the process. It does not show where anything stands."]
    is_crowded = any(sum(each.stage is stage for each in piles) > MOST_IN_A_STAGE for stage in Stage)
    notes += [_SOME_LEFT_OUT] * (is_crowded or len(piles) < len(book.rows(Pile)))
    return _Drawing(chart, "Not to scale", notes)


def daily_chart(book: Book, batch: Batch) -> Chart | None:
    """Each day's range of temperatures, or None for a batch with no reading."""
    log, record = temperature_log(book, batch), temperature_history(book, batch, None)
    return _chart(book, log.days | record.days, record.turned | log.turned)


def own_daily_chart(book: Book, batch: Batch) -> Chart | None:
    """The chart of a batch's own readings, without any that it carries from a parent."""
    log = temperature_log(book, batch)
    return _chart(book, log.days, log.turned)


def _chart(book: Book, records: Mapping[date, DayRecord], turnings: Iterable[date]) -> Chart | None:
    if not (days := {day: (each.low, each.high) for day, each in records.items()}):
        return None
    turned = [day for day in turnings if min(days) <= day <= max(days)]
    legend = "Each day's lowest and highest °F. Dashed: turned. Shaded: no reading."
    return DailyChart("Temperature", days, turned, ProcessLaw.of(book).hot, legend)
