"""How a septage document names the business, and the certification of its operator-in-charge."""

from core.model.book import Book
from core.values.traced import Traced
from reports.documents.parts import Box, Certification, Worded
from worksheets.septage.calc.business import identity, operator_in_charge
from worksheets.septage.records.business import Business


def business_name(book: Book) -> Traced[str]:
    return identity(book)[0]


def business_facts(book: Book) -> list[Box]:
    """Whether it is a business or a farmer, and its license or registration number."""
    farmer = book.form(Business).farmer
    kind = "Farmer, spreading only the farm's own septic tank" if farmer.value else "Septage business"
    return [*([] if farmer.is_blank else [Box(Worded(kind, [farmer]), "Operates as")]), Box(identity(book)[1])]


def in_charge_certifies(book: Book, line: str, statement: str | Traced[str]) -> Certification:
    signer = operator_in_charge(book)
    return Certification(f"{line}-applicant", "applicant", statement, signer, title="Operator-in-charge")
