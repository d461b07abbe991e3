"""What the crop records and the log say of an established crop, and of long-term no-till."""

from collections.abc import Iterator, Sequence
from datetime import date

from core.model.book import Book
from core.model.views import derived_of_view
from core.programs.evidence import Objection, shown_by
from core.values.days import Day
from core.values.logic import Fact, asking_for, at_most, claimed
from core.values.quantities import Quantity
from worksheets.shared.land.crops import CropYear, Tillage, follows_sod, is_a
from worksheets.shared.land.soil import Method
from worksheets.spreading.calc.field_conditions import FieldConditions
from worksheets.spreading.records.applications import Application, Handling, Measured, Today

_FIRST_MONTH_UP = 5
"""No rule sets it. Before May, a crop that is sown in spring is not taken to cover the soil without its date."""


def growing(conditions: FieldConditions, year: int, day: Day) -> Fact:
    """Whether the crop records show a perennial or a cover crop standing. If they do not, it is unknown."""
    if (row := conditions.crops.get(year)) is None or day.value is None:
        return Fact(None)
    up, planted = row.cover_crop.value, row.planted.value
    covered = up is not None and up <= day.value and (day.value < planted if planted else day.value.year == up.year)
    perennial = is_a(row.crop, "perennial").value and (
        planted.year < day.value.year if planted else follows_sod(conditions.book, row)
    )
    return Fact(True, parts=(row.crop,)) if covered or perennial else Fact(None)


def _shows_no_crop(book: Book, crop: CropYear, day: date, year: int) -> bool:
    """Whether the year's crop is not yet in, no cover crop is up, and no sod is left from the year before."""
    planted, up = crop.planted.value, crop.cover_crop.value
    if crop.crop.value is None or (up is not None and up <= day):
        return False
    plowed = crop.tillage.value in (Tillage.PLOWED, Tillage.CONTOUR) and day.year == year
    if follows_sod(book, crop) and not plowed:
        return False
    if planted is not None:
        return day <= planted
    return not is_a(crop.crop, "overwintering", "pasture").value and day < date(year, _FIRST_MONTH_UP, 1)


def may_be_bare(conditions: FieldConditions, row: Measured | Today, year: int) -> bool:
    """Whether anything on record suggests that no crop covered the soil on the row's day."""
    crop, day = conditions.crops.get(year), row.date.value
    return row.cover.value == 0 or bool(crop and day is not None and _shows_no_crop(conditions.book, crop, day, year))


def is_tilled(row: Handling) -> Fact:
    """Whether the field was tilled for this application, before it or to incorporate it."""
    return claimed(row.pre_tillage) | claimed(row.method.is_(Method.INCORPORATED))


@derived_of_view
def tilled_rows(conditions: FieldConditions) -> Sequence[tuple[date, int, Application]]:
    """The field's logged applications that were tilled, each with its day and crop year."""
    rows = conditions.book.where(Application, Application.field, conditions.field.id)
    return [(day, conditions.crop_year(day), row) for row in rows if (day := row.date.value) and is_tilled(row).value]


def last_tilled(conditions: FieldConditions, year: int, day: Day, years: Quantity) -> Application | None:
    """A logged application that was tilled by this day, for any of so many crops up to this year's."""
    first, until = year - int(years.value or 1), day.or_latest
    return next((row for on, crop, row in tilled_rows(conditions) if crop > first and on <= until), None)


def signs_of_bare_ground(book: Book, row: Measured | Today, crop: CropYear | None) -> Iterator[Objection]:
    """The records that contradict an established crop. A cover crop that is only missing from them is asked for."""
    yield from shown_by(book, row, at_most(row.cover, 0), "nothing covers the soil.")
    if crop is not None:
        unplanted = crop.planted.value is None
        asked = (crop.cover_crop, crop.planted) if unplanted else (crop.cover_crop,)
        when = "has no planting date" if unplanted else f"is planted on {crop.planted.text}"
        words = f"{crop.title} · {book.name(crop)} {when}, and no cover crop is up by {row.date.text}."
        yield Objection(words, Fact(None, parts=tuple(map(asking_for, asked))))


def signs_of_tillage(book: Book, row: Handling) -> Iterator[Objection]:
    """The objection that a tilled application raises to long-term no-till."""
    return shown_by(book, row, is_tilled(row))
