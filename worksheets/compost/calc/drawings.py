"""The drawings of a compost site, from the site map, and the chart of a batch's temperatures."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date

from core.layout.charts import Chart, DailyChart
from core.model.book import Book, derived
from core.values.units import FEET_PER_MILE
from worksheets.compost.calc.map_measures import compost_site
from worksheets.compost.calc.temperatures import DayRecord, temperature_history, temperature_log
from worksheets.compost.law import ProcessLaw, SiteLaw
from worksheets.compost.records.logs import Batch
from worksheets.shared.map.printed import map_plan, marks_on
from worksheets.shared.map.records import Layer


@derived
def site_drawings(book: Book) -> Sequence[Chart]:
    if (ground := compost_site(book)) is None:
        return []
    radius = SiteLaw.of(book).land_use_radius
    others = [each for each in Layer if each not in (Layer.WINDROW, Layer.PAD)]
    around = (radius * FEET_PER_MILE, f"{radius} from the site")
    close = ground.buffer(ground.length / 40)
    return [
        map_plan(book, "Site drawing", close, marks_on(book, list(Layer), [*others, Layer.WINDROW])),
        map_plan(book, "Site drawing: land nearby", ground, marks_on(book, list(Layer), others), around),
    ]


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
