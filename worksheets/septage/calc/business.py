"""The entries that identify the business and its operator-in-charge. A farmer gives fewer than a licensed business."""

from core.model.book import Book
from core.values.traced import Traced
from worksheets.septage.records.business import Business
from worksheets.shared.site.people import Applicant


def identity(book: Book) -> list[Traced[str]]:
    """The business's name, and its license number or a farmer's registration number."""
    business = book.form(Business)
    number = business.registration if business.farmer.is_true else business.license
    return [book.form(Applicant).legal_name.labelled(f"{Applicant.legal_name.label} (the business)"), number]


def operator_in_charge(book: Book) -> list[Traced[str]]:
    """The operator-in-charge's name and, except for a farmer, certification number."""
    business = book.form(Business)
    return [business.operator] if business.farmer.is_true else [business.operator, business.certificate]
