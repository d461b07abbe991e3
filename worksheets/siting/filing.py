"""Application items 15 and 16, the WPDES exemption from worksheets 3 to 5, and the applicant's signature."""

from collections.abc import Iterator

from core.layout.blocks import Block, Hint, Note, Section, Table, column
from core.model.book import Book, derived
from core.model.fields import FilesField
from core.model.records import Form
from core.programs.evidence import Objection, shown_by, upheld
from core.programs.sheets import Sheet
from core.rules.declaring import Rule
from core.rules.law import Provision
from core.rules.verdicts import Verdict, advise, complete, exemption
from core.values.logic import Fact, Statement, all_of, answered, any_of, at_least, more_than
from worksheets.site.facility import Permit, Regime
from worksheets.site.people import Applicant
from worksheets.site.signatures import applicant_signs
from worksheets.siting.animal_units import animal_units
from worksheets.siting.approval import Ordinance, is_granted
from worksheets.siting.law import ApplicationLaw, ApprovalLaw
from worksheets.siting.timeline import filing_date

FILING = Sheet("filing", "WPDES permit and filing", "Appendix A, items 15 and 16", short="Permit and filing")


class Enclosures(Form, table="enclosures", title="Other enclosures"):
    files = FilesField(
        "Other enclosures", help="Such as the State's own pages, once you have copied the figures across."
    )


def _no_permit_held(book: Book) -> Iterator[Objection]:
    regime = book.form(Regime)
    return shown_by(book, regime, ~regime.permitted)


@derived
def permit_covers(book: Book) -> Fact:
    def covers(permit: Permit) -> Fact:
        large_enough = at_least(permit.animal_units, animal_units(book))
        held = upheld(book, permit.in_force, _no_permit_held) & is_granted(book, permit.issued, filing_date(book))
        return all_of(large_enough, held, permit.same_facility, answered(permit.number, permit.copy))

    permits = book.rows(Permit)
    return any_of(*map(covers, permits)) if permits else Statement(False, "No WPDES permit is on record.")


def permit_waiver(id: str, citation: str, worksheet: str, rests_on: Provision | None = None) -> Rule:
    def check(book: Book) -> Verdict:
        covers = permit_covers(book)
        if rests_on and covers.value:
            covers = covers.resting_on(rests_on.stands(book))
        return exemption(
            covers, f"The WPDES permit stands in for {worksheet}.", f"{worksheet.capitalize()} is required."
        )

    return Rule(id, citation, f"WPDES exemption from {worksheet}", check)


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


@FILING.rule("siting.signer", "ATCP 51.30(1)", "The person who signs", rests_on=ApplicationLaw.form_items)
def signer_named(book: Book) -> Verdict:
    applicant = book.form(Applicant)
    return complete(applicant.signer, applicant.signer_title)


@FILING.rule("siting.fee", "ATCP 51.30(4)", "Application fee")
def fee(book: Book) -> Verdict | None:
    too_high = more_than(book.form(Ordinance).fee, ApprovalLaw.of(book).most_fee)
    return advise(too_high, "The local government may not charge this much.")


@FILING.rule("siting.duplicates", "ATCP 51.30(3)", "Duplicate copies")
def duplicates(book: Book) -> Verdict | None:
    too_many = more_than(book.form(Ordinance).duplicates, ApprovalLaw.of(book).most_duplicates)
    return advise(too_many, "The local government may not require this many.")


@FILING.layout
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
