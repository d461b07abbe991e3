"""TODO Application items 15 and 16, the WPDES exemption from worksheets 3 to 5, and the applicant's signature."""

from collections.abc import Iterator

from core.layout.blocks import Block, Hint, Note, Section, Table, column
from core.model.book import Book
from core.programs.sheets import Sheet
from worksheets.shared.site.facility import Permit
from worksheets.shared.site.people import Applicant
from worksheets.shared.site.signatures import applicant_signs
from worksheets.siting.records.approval import Ordinance
from worksheets.siting.records.filing import Enclosures
from worksheets.siting.rules.filing import permit_covers


def waived_sheet(book: Book, sheet: Sheet) -> Iterator[Block]:
    assert sheet.waiver
    yield Section(
        "Exempt under a WPDES permit",
        [
            Note("The operator holds a WPDES permit for this facility, for at least the animal units requested."),
            Note("A copy is enclosed in place of this worksheet's details."),
            *(permit.copy for permit in book.rows(Permit) if permit.copy.value),
        ],
        citation=sheet.waiver.citation,
    )
    yield applicant_signs(book, sheet.key, "The statement that the enclosed WPDES permit stands in for this worksheet.")


def layout(book: Book) -> Iterator[Block]:
    applicant, ordinance = book.form(Applicant), book.form(Ordinance)
    other_laws = (
        "Other laws may apply to this facility, although they are no grounds for a siting decision. They include those "
        "on soil conservation and runoff, agrichemicals, animal disease and carcasses, vehicle weights, shorelands and "
        "floodplains, water and air pollution, high-capacity wells, spills, buildings and erosion."
    )
    yield Section("15. Other laws", [Note(other_laws)])
    columns = [
        column(field, width=1.5 if field in (Permit.number, Permit.copy) else 1) for field in Permit.fields.values()
    ]
    yield Section(
        "16. Worksheets and WPDES permit",
        [
            Note(
                "Worksheets 1 to 5 are part of the application. A WPDES permit may stand in for worksheets 3, 4 and 5."
            ),
            Table("WPDES permits", book.rows(Permit), columns, kind=Permit, empty="No WPDES permit."),
            permit_covers(book).named("The permit stands in for worksheets 3, 4 and 5"),
            book.form(Enclosures).files,
        ],
        citation="ATCP 51.16(4), 51.18(7), 51.20(10)",
    )
    optional = Hint("Optional: Headland says so if either is more than the State allows.")
    yield Section("Fee and copies", [optional, ordinance.fee, ordinance.duplicates], citation="ATCP 51.30(3), (4)")
    yield Section("Applicant or authorized representative", [applicant.signer, applicant.signer_title], printed=False)
    yield applicant_signs(
        book,
        "application",
        "The application and its attachments, as complete and accurate to the best of my knowledge.",
    )


FILING = Sheet(
    "filing",
    "WPDES permit and filing",
    "Appendix A, items 15 and 16",
    short="Permit and filing",
    layout=layout,
    rules=["RULES"],
)
