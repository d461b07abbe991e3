"""The certification of the operator-in-charge, who signs for a septage business."""

from core.model.book import Book
from core.values.traced import Traced
from reports.documents.parts import Certification
from worksheets.septage.calc.business import operator_in_charge


def in_charge_certifies(book: Book, line: str, statement: str | Traced[str]) -> Certification:
    signer = operator_in_charge(book)
    return Certification(f"{line}-applicant", "applicant", statement, signer, title="Operator-in-charge")
