"""The as-built survey. From its first entry it takes the place of the design, and what it lacks is blank."""

from collections.abc import Sequence
from typing import NamedTuple

from core.model.book import Book, derived, has_happened, left_blank
from core.model.fields import NumberField
from core.values.choices import Choice
from core.values.logic import YES, Fact, answered
from core.values.quantities import Quantity, least
from worksheets.shared.site.structures import WASTE_KINDS, Stage, Structure, standing
from worksheets.storage.records.as_built import AsBuilt, BuiltStage, RimShot
from worksheets.storage.records.construction import Construction, Liner
from worksheets.storage.records.earthwork import Earthwork
from worksheets.storage.records.structures import Design, Storage

AS_BUILT = {
    Design.length: AsBuilt.length,
    Design.width: AsBuilt.width,
    Design.diameter: AsBuilt.diameter,
    Design.slope: AsBuilt.slope,
    Design.other_side: AsBuilt.other_side,
    Design.end: AsBuilt.end,
    Design.other_end: AsBuilt.other_end,
    Design.ramps: AsBuilt.ramps,
    Design.sumps: AsBuilt.sumps,
}
"""The entry that measures each dimension. Depth follows from elevations, and solids are a matter of operation."""
LININGS = {Earthwork.liner: AsBuilt.soil_liner, Earthwork.concrete: AsBuilt.concrete}
"""The entry that measures each thickness under the floor."""
SLABS = (Liner.CONCRETE, Liner.COMPOSITE)


def rim_shots(book: Book, structure: Structure) -> Sequence[RimShot]:
    return book.where(RimShot, RimShot.structure, structure.id)


def survey_is_started(book: Book, structure: Structure) -> bool:
    stages = book.where(BuiltStage, BuiltStage.structure, structure.id)
    return bool(rim_shots(book, structure) or stages) or not book.slot(AsBuilt, structure).is_blank


def may_predate_alteration(book: Book, structure: Structure) -> bool:
    """Altered storage may have a survey from when it was first built. One that is said to be so stays so."""
    return structure.stage.value is Stage.ALTERED or book.slot(AsBuilt, structure).of_alteration.is_false


def _is_of_the_proposal(book: Book, structure: Structure) -> Fact:
    return book.slot(AsBuilt, structure).of_alteration if may_predate_alteration(book, structure) else YES


@derived
def has_survey(book: Book, structure: Structure) -> bool:
    """Whether an as-built survey takes the place of its design."""
    return survey_is_started(book, structure) and not _is_of_the_proposal(book, structure).is_false


@derived
def surveyed(book: Book) -> Sequence[Structure]:
    return [each for each in standing(book, *WASTE_KINDS) if has_survey(book, each)]


def nothing_surveyed(book: Book) -> str:
    return "" if surveyed(book) else "No storage has an as-built survey yet. Enter one on the As built page."


@derived
def was_made(book: Book, structure: Structure) -> Fact:
    """Whether someone made the survey, on a day that has come, and since the storage was built and last altered."""
    survey, altered = book.slot(AsBuilt, structure), book.slot(Design, structure).altered
    made = has_happened(book, survey.date) & answered(survey.by) & _is_of_the_proposal(book, structure)
    for event, day in (("built", structure.built), ("altered", altered)):
        if not day.is_blank:
            made &= (~survey.date.before(day)).failing_with(f"It was {event} after the survey.")
    return made


def _measured(
    book: Book, structure: Structure, figure: Quantity, label: str, unit: str, places: int | None = None
) -> Quantity:
    made = was_made(book, structure)
    return (Quantity(None, parts=(made,)) if made.is_false else figure.given(made)).named(label, unit, places)


def built_floor(book: Book, structure: Structure) -> Quantity:
    return _measured(book, structure, book.slot(AsBuilt, structure).floor, "Floor elevation as built", "ft", 2)


@derived
def lowest_rim(book: Book, structure: Structure) -> Quantity:
    """The lowest of the rim shots and any low point that is typed. A shot with no structure may be this one's."""
    typed, shots = book.slot(AsBuilt, structure).rim, [each.elevation for each in rim_shots(book, structure)]
    is_typed = not typed.is_blank or AsBuilt.rim.name in book.slot(AsBuilt, structure).unreadable
    lowest = least(*shots, *[typed] * is_typed) if shots else typed
    lowest = lowest.given(*left_blank(book, RimShot, RimShot.structure))
    return _measured(book, structure, lowest, "Lowest rim elevation as built", "ft", 2)


class TypedSize(NamedTuple):
    """The figures of a storage that has no dimensions."""

    capacity: Quantity
    top_area: Quantity
    surface: Quantity


def size_as_designed(book: Book, structure: Structure, unit: str) -> TypedSize:
    storage = book.slot(Storage, structure)
    return TypedSize(storage.capacity.measured_in(unit), storage.top_area, structure.area)


def typed_size(book: Book, structure: Structure, unit: str) -> TypedSize:
    if not has_survey(book, structure):
        return size_as_designed(book, structure, unit)
    survey = book.slot(AsBuilt, structure)
    return TypedSize(
        _measured(book, structure, survey.capacity.measured_in(unit), "Total capacity as built", unit),
        _measured(book, structure, survey.top_area, "Top area as built", "ft²"),
        _measured(book, structure, survey.surface, "Surface when full as built", "ft²"),
    )


def liner_of(book: Book, structure: Structure) -> Choice[Liner]:
    if not has_survey(book, structure):
        return book.slot(Construction, structure).liner
    made = was_made(book, structure)
    return book.slot(AsBuilt, structure).liner if made.is_true else Choice(None, AsBuilt.liner.label, (made,))


def thickness_of(book: Book, structure: Structure, lining: NumberField) -> Quantity:
    if has_survey(book, structure):
        return LININGS[lining].of(book.slot(AsBuilt, structure))
    return lining.of(book.slot(Earthwork, structure))


def linings_of(book: Book, structure: Structure) -> list[NumberField]:
    """What lies under the floor: the lining that its kind of liner implies, and any that was designed or measured."""
    liner, design = liner_of(book, structure).value, book.slot(Earthwork, structure)
    implied = {Earthwork.liner: liner is Liner.CLAY, Earthwork.concrete: liner in SLABS}
    entered = (
        each for each in LININGS if implied[each] or each.of(design).value or thickness_of(book, structure, each).value
    )
    return [each for each in entered if not (each is Earthwork.liner and liner is Liner.EARTH)]


def has_sump(book: Book, structure: Structure) -> bool:
    return bool(book.slot(AsBuilt, structure).sumps.otherwise(book.slot(Design, structure).sumps).value)


def as_built_notice(book: Book, structure: Structure) -> str:
    """What a page or report says where it gives a surveyed storage's figures. It is empty for any other."""
    if not has_survey(book, structure):
        return ""
    if not was_made(book, structure).is_true:
        needed = "names its surveyor, and is dated after it was built and last altered"
        return f"{book.name(structure)} has no figures until its as-built survey {needed}."
    survey = book.slot(AsBuilt, structure)
    return (
        f"The figures for {book.name(structure)} are as built, in place of its design: "
        f"surveyed on {survey.date.text} by {survey.by.text}."
    )
