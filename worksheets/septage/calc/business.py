"""TODO The business, its vehicles and outlets, and the certification of its logs."""

from core.model.book import Book
from core.values.traced import Traced
from worksheets.septage.records.business import Business
from worksheets.shared.site.people import Applicant


def identity(book: Book) -> list[Traced[str]]:
    business = book.form(Business)
    number = business.registration if business.farmer.value else business.license
    return [book.form(Applicant).legal_name.labelled(f"{Applicant.legal_name.label} (the business)"), number]


def operator_in_charge(book: Book) -> list[Traced[str]]:
    business = book.form(Business)
    return [business.operator] if business.farmer.value else [business.operator, business.certificate]
