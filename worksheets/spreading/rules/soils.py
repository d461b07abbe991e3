"""TODO What a field's other records say of its rock, water table and leaching."""

from collections.abc import Iterator

from core.model.book import Book
from core.programs.evidence import Objection, shown_by, upheld
from core.values.logic import Fact, at_most, on_record
from worksheets.shared.land.fields import CropField
from worksheets.spreading.calc.field_conditions import FieldConditions
from worksheets.spreading.records.notices import Case, Standard


def _signs_of_silurian(book: Book, field: CropField) -> Iterator[Objection]:
    yield from shown_by(
        book, field, at_most(field.depression, 0), "it reaches into a closed depression in Silurian bedrock."
    )
    for case in book.where(Case, Case.field, field.id):
        noticed = case.standard.is_(Standard.BEDROCK) & on_record(case.notice)
        yield from shown_by(book, case, noticed, "notice was given under the standard for Silurian bedrock.")


def off_silurian(conditions: FieldConditions) -> Fact:
    return upheld(conditions.book, ~conditions.field.silurian, _signs_of_silurian, conditions.field)
