"""The records that bear on each answer of the Standards page."""

from collections.abc import Iterator, Sequence
from datetime import timedelta

from core.model.book import Book
from core.programs.evidence import Objection, failures, shown_by
from core.values.logic import Fact, more_than
from core.values.quantities import Quantity, total
from core.values.units import POUNDS_PER_TON
from worksheets.compost.calc.piles import finished_on_site
from worksheets.compost.records.location import Feature, Separation
from worksheets.compost.records.logs import Batch, Move, Outgoing, Receipt
from worksheets.compost.records.materials import Feedstock, MaterialType
from worksheets.compost.records.piles import Stock
from worksheets.compost.rules import quality
from worksheets.compost.terms import FOOD_RESIDUALS
from worksheets.shared.map.records import Layer, ground_of, shapes_on

ATTRACTIVE = (*FOOD_RESIDUALS, MaterialType.FISH, MaterialType.CARCASSES)
"""The materials that dogs and wild animals are to be kept from."""
ODOR_LINGERS = timedelta(365)
"""No rule sets it. An odor problem speaks to how the site is run until each season has passed without another."""
SCREENED_OUT = 3
"""No rule sets it. One part in this many of finished compost may be lost to screening and settling."""


def _too_near(book: Book, *features: str) -> Iterator[Objection]:
    for feature in features:
        yield from failures(book, "compost.distance", about=book.slot(Separation, Feature(feature)))


def _drawn_under_the_site(book: Book, *layers: Layer) -> Iterator[Objection]:
    if (site := ground_of(shapes_on(book, Layer.PAD, Layer.WINDROW))) is not None:
        for shape in shapes_on(book, *layers):
            if (outline := shape.outline.value) and outline.geometry.intersects(site.buffer(-1)):
                yield from shown_by(book, shape, Fact(True, parts=(shape.layer,)), "The site is drawn over it.")


def _anaerobic_batches(book: Book) -> Iterator[Objection]:
    for batch in book.where(Batch, Batch.aerobic, False):
        yield from shown_by(book, batch, ~batch.aerobic)


def harm_to_surface_water(book: Book) -> Iterator[Objection]:
    yield from failures(
        book, "compost.leachate", "compost.leachate-capacity", "compost.floodplain", "compost.runoff-area"
    )
    yield from _too_near(book, "stream", "lake")
    yield from _drawn_under_the_site(book, Layer.STREAM, Layer.LAKE)


def harm_to_wetlands(book: Book) -> Iterator[Objection]:
    return _drawn_under_the_site(book, Layer.WETLAND)


def harm_to_groundwater(book: Book) -> Iterator[Objection]:
    yield from failures(book, "compost.pad", "compost.pad-area", "compost.off-pad", "compost.leachate")
    yield from _too_near(book, "groundwater", "private-well", "public-well")
    yield from _drawn_under_the_site(book, Layer.KARST)


def late_loads(book: Book) -> Iterator[Objection]:
    return failures(book, "compost.bags", "compost.grass", "compost.same-day")


def food_left_open(book: Book) -> Iterator[Objection]:
    for feedstock in book.rows(Feedstock):
        if feedstock.type.value in ATTRACTIVE:
            yield from failures(book, "compost.same-day", about=feedstock)


def lack_of_air(book: Book) -> Iterator[Objection]:
    yield from _anaerobic_batches(book)
    yield from quality.unturned_windrows(book)


def unstable_compost(book: Book) -> Iterator[Objection]:
    yield from quality.cold_batches(book)
    yield from quality.samples_with_pathogens(book)
    yield from quality.unstable_samples(book)
    yield from quality.unturned_windrows(book)


def harmful_compost(book: Book) -> Iterator[Objection]:
    yield from quality.toxic_samples(book)
    yield from quality.samples_with_pathogens(book)


def _yards(book: Book, rows: Sequence[Batch | Outgoing]) -> list[Quantity]:
    density = book.form(Stock).density
    return [row.yards.otherwise(row.tons * POUNDS_PER_TON / density) for row in rows]


def compost_piling_up(book: Book) -> Iterator[Objection]:
    """More is made and not sent out than the site has room for. Compost of an unknown amount may all have left."""
    done = [
        batch
        for batch in book.rows(Batch)
        if batch.finished.after(book.as_of).value is False and not book.where(Move, Move.source, batch.id)
    ]
    if not done or not (room := finished_on_site(book)).value:
        return
    made = total(each for each in _yards(book, done) if each.value is not None)
    sent = total(_yards(book, [row for row in book.rows(Outgoing) if not row.date.after(book.as_of).value]))
    left = (made - made / SCREENED_OUT - sent).named("Compost made and not in the ledger, after screening", "cy", 0)
    words = f"{left} is made and not in the ledger, even after losses to screening. The site has room for {room}."
    if (excess := more_than(left, room)).value:
        yield Objection(words, excess)


def nuisances(book: Book) -> Iterator[Objection]:
    since = book.as_of.or_latest - ODOR_LINGERS
    for load in book.where(Receipt, Receipt.odor, True):
        if (load.date.value or since) >= since:
            yield from shown_by(book, load, load.odor)
    yield from _anaerobic_batches(book)
    yield from failures(book, "compost.grass", "compost.same-day", "compost.leachate")


def work_left_undone(book: Book) -> Iterator[Objection]:
    return failures(book, "compost.inspection-work")


def lack_of_room(book: Book) -> Iterator[Objection]:
    return failures(book, "compost.working-area", "compost.pad-area", "compost.pile-capacity")
