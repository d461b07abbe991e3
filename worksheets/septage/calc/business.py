"""TODO The business, its vehicles and outlets, and the certification of its logs."""

from core.model.book import Book
from core.values.traced import Traced
from worksheets.septage.records.loads import Business
from worksheets.shared.site.people import Applicant

NOT_A_FARMER = "Correct the log, or answer no to being a farmer and enter the business's license."


def identity(book: Book) -> list[Traced[str]]:
    business = book.form(Business)
    number = business.registration if business.farmer.value else business.license
    return [book.form(Applicant).legal_name.labelled(f"{Applicant.legal_name.label} (the business)"), number]
