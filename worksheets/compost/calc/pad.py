"""The piles that stand on the pad, the leachate that a storm makes there, and the land that building it disturbs."""

from core.model.book import Book
from core.model.conflicts import reconciled
from core.values.logic import less_than
from core.values.quantities import Quantity, greatest, total
from core.values.units import INCHES_PER_FOOT, SQUARE_FEET_PER_ACRE, gallons
from worksheets.compost.calc.drawn import drawn_pad
from worksheets.compost.calc.duties import owes
from worksheets.compost.calc.piles import listed_piles
from worksheets.compost.records.piles import Pad, Surface
from worksheets.compost.records.standards import Practice
from worksheets.compost.terms import Duty
from worksheets.shared.site.facility import Storm
from worksheets.shared.site.windrows import Pile, Stage


def leachate_volume(book: Book) -> Quantity:
    return rain_on(book.form(Pad).area + book.form(Pad).basin_area, book.form(Storm).depth)


def rain_on(area: Quantity, depth: Quantity) -> Quantity:
    """The gallons that this depth of rain makes on this area."""
    rain = area * depth / INCHES_PER_FOOT
    return gallons(rain.named("Rain on the pad and basin", "ft³", 0)).named("Leachate from the storm", "gal", 0)


def is_stored_off_the_pad(pile: Pile) -> bool:
    return pile.stage.value is Stage.STAGING and pile.off_pad.is_true


def piles_on_the_pad(book: Book) -> list[Pile]:
    return [pile for pile in listed_piles(book, finished=False) if not is_stored_off_the_pad(pile)]


def land_disturbed(book: Book) -> Quantity:
    """The acres disturbed, in conflict with the pad and basin where those alone cover more."""
    pad, entry = book.form(Pad), book.form(Practice).disturbed
    if not owes(book, Duty.PAD).is_true or pad.surface.value is Surface.NONE:
        return entry
    areas = [each for each in (Pad.area.typed(pad), drawn_pad(book)) if each is not None and each.value is not None]
    if not areas:
        return entry
    built = total([greatest(*areas), *([] if pad.basin_area.value is None else [pad.basin_area])])
    acres = (built / SQUARE_FEET_PER_ACRE).named("Pad and basin", "acres", 2)
    return reconciled(book, entry, acres if less_than(entry, acres).is_true else None, "the pad and basin alone")
