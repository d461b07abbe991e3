"""The records that bear on each question of the checklist."""

from collections.abc import Iterator

from core.model.book import Book
from core.model.fields import NumberField
from core.programs.evidence import Objection, failures, shown_by
from core.rules.checking import rule_findings
from core.rules.findings import Finding
from core.rules.verdicts import Status
from core.values.logic import answered, at_most, more_than
from core.values.quantities import Quantity
from worksheets.shared.land.fields import CropField, Feature, Leaching, Side, tolerable_loss
from worksheets.shared.law import Standard2005
from worksheets.shared.map.records import Layer
from worksheets.siting.calc.spreading_records import spreading_records
from worksheets.siting.law import RunoffLaw
from worksheets.siting.records.waste_and_nutrients import LandBase
from worksheets.siting.rules.drawing import drawn_on

FOR_ANY_SPREADING = ("1a", "2", "4", "5", "6", "9")
"""The questions that apply wherever any waste is spread."""


def _spreading_failures(book: Book, question: str) -> Iterator[Objection]:
    return failures(book, *spreading_records(book).rules_on_question(question))


def against_yes(book: Book, question: str) -> Iterator[Objection]:
    yield from spreading_records(book).question_denied(question)
    yield from _spreading_failures(book, question)
    if question == "2" and not spreading_records(book).are_kept():
        for field in _fields_held(book):
            yield from shown_by(book, field, more_than(field.soil_loss, tolerable_loss(book, field)))


def against_not_applicable(book: Book, question: str) -> Iterator[Objection]:
    """Objects with each record which shows that the question applies."""
    land = book.form(LandBase)
    if question in FOR_ANY_SPREADING:
        words = f"{land.spread} of the waste is applied to land, so the question applies."
        yield from shown_by(book, land, more_than(land.spread, 0), words)
    for field in _fields_held(book) if land.spread.value != 0 else ():
        yield from _ground_asked_about(book, field, question)
    yield from _spreading_failures(book, question)
    if (
        question == "8a"
        and spreading_records(book).are_kept()
        and any(each.status is Status.MET for each in evidence(book, question))
    ):
        yield Objection("Liquid manure is left on the surface near water.", answered(land.spread))


def _fields_held(book: Book) -> list[CropField]:
    return [field for field in book.rows(CropField) if not field.is_held(book.as_of).is_false]


def _ground_asked_about(book: Book, field: CropField, question: str) -> Iterator[Objection]:
    def near(reach: Quantity, *features: tuple[NumberField, Layer]) -> Iterator[Objection]:
        for entry, layer in features:
            yield from shown_by(book, field, at_most(entry.of(field), reach))
            yield from drawn_on(book, field, layer, within=reach)

    law, water = Standard2005.of(book), RunoffLaw.of(book)
    municipal = (CropField.community_well, Layer.COMMUNITY_WELL)
    wells = ((CropField.private_well, Layer.PRIVATE_WELL), (CropField.public_well, Layer.PUBLIC_WELL), municipal)
    if question == "1b":
        yield from drawn_on(book, field, Layer.STREAM, Layer.LAKE, Layer.WETLAND, Layer.KARST, Layer.BARRED)
        yield from shown_by(book, field, field.features.has(Feature.CHANNELS, Feature.BUFFERED))
        yield from shown_by(book, field, more_than(field.soil_loss, tolerable_loss(book, field)))
    if question == "7":
        yield from shown_by(
            book, field, field.features.has(Feature.CHANNELS, Feature.TO_CONDUIT, Feature.TO_DEPRESSION)
        )
    if question == "1c":
        yield from near(law.setbacks.number("well"), *wells)
    if question == "1d":
        steepest = law.winter.number("contoured" if field.features.has(Feature.CONTOURED).is_true else "slope")
        yield from shown_by(book, field, more_than(field.slope, steepest))
    if question in ("1d", "8b"):
        yield from near(water.lake_distance, (CropField.lake, Layer.LAKE))
        yield from near(water.stream_distance, (CropField.stream, Layer.STREAM))
    if question == "1e" and not field.side.is_(Side.DOWNSLOPE).is_true:
        yield from near(law.setbacks.number("upslope"), (CropField.conduit, Layer.KARST), *wells)
    if question == "1f":
        yield from shown_by(book, field, field.leaching.has(Leaching.PERMEABLE, Leaching.ROCK, Leaching.WET))
        yield from near(law.leaching.number("community"), municipal)


def evidence(book: Book, question: str) -> list[Finding]:
    rules = spreading_records(book).rules_on_question(question)
    found = (finding for rule in rules for finding in rule_findings(book, rule))
    return sorted((each for each in found if each.status is not Status.NOT_APPLICABLE), key=lambda f: f.status.rank)
