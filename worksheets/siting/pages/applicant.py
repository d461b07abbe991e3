"""TODO Application items 1 to 8: who applies, and for what."""

from collections.abc import Iterator

from core.layout.blocks import Block, Section, Table, column
from core.model.book import Book
from core.model.records import inputs
from core.programs.sheets import Sheet
from worksheets.shared.site.animal_units import animal_units
from worksheets.shared.site.facility import Site
from worksheets.shared.site.people import Applicant, Entity, Owner
from worksheets.siting.records.approval import Proposal
from worksheets.siting.rules.applicant import address, identity


def layout(book: Book) -> Iterator[Block]:
    applicant = book.form(Applicant)
    yield Section("1–3. Applicant", [*identity(applicant), applicant.other_names])
    yield Section("4. Contact person", [applicant.contact, applicant.phone, applicant.email])
    yield Section("5. Business address", address(applicant))
    columns = [
        column(Owner.name, width=1.4),
        column(Owner.position),
        column(Owner.phone),
        column(Owner.address, width=2),
    ]
    yield Section(
        "6. Principal owners or officers",
        [Table("Owners", book.rows(Owner), columns, kind=Owner)],
        folded="The applicant is an individual." if applicant.entity.value is Entity.INDIVIDUAL else "",
    )
    yield Section("7. The proposed livestock facility", [book.form(Proposal).project, *inputs(book.form(Site))])
    yield Section("8. Total animal units", [animal_units(book)], citation="From worksheet 1")


APPLICANT = Sheet("applicant", "Applicant and facility", "Appendix A, items 1 to 8", layout=layout, rules=["RULES"])
