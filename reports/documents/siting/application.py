"""The application for local approval, in the order of Appendix A to ch. ATCP 51."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from core.model.book import Book
from core.programs.sheets import Sheet
from core.rules.findings import Finding
from reports.documents.common import applicant_certifies
from reports.documents.parts import Box, Contents, Form, PageOf, Part, Row, Section, Ticks, ticks
from reports.documents.siting.applicant_items import applicant_and_facility
from reports.documents.siting.covers import application_cover, worksheet_cover
from reports.documents.siting.location_items import maps, setbacks
from reports.documents.siting.plan_items import plans
from reports.documents.siting.worksheet1 import worksheet_1
from reports.documents.siting.worksheet2 import worksheet_2
from reports.documents.siting.worksheet3 import worksheet_3
from reports.documents.siting.worksheet4 import worksheet_4
from reports.documents.siting.worksheet5 import worksheet_5
from worksheets.shared.site.facility import Permit
from worksheets.siting.program import WORKSHEETS
from worksheets.siting.records.application import Enclosures

_WORKSHEETS: dict[Sheet, Callable[[Book], Section]] = dict(
    zip(WORKSHEETS, (worksheet_1, worksheet_2, worksheet_3, worksheet_4, worksheet_5), strict=True)
)
_OTHER_LAWS = (
    "Other laws may apply to this facility, although they are no grounds for a siting decision. They include those "
    "on soil conservation and runoff, agrichemicals, animal disease and carcasses, vehicle weights, shorelands and "
    "floodplains, water and air pollution, high-capacity wells, spills, buildings and erosion."
)
_CERTIFICATION = (
    "I am the applicant, or am authorized to sign for the applicant. I certify that this application, with its "
    "worksheets, maps and attachments, is complete and accurate to the best of my knowledge."
)


def application(book: Book, findings: Sequence[Finding]) -> Iterator[Part]:
    yield application_cover(book, findings)
    yield Contents()
    items = [applicant_and_facility(book), maps(book), setbacks(book, findings), plans(book), _closing_items(book)]
    yield Section("Application form", items, citation="ATCP 51.30", anchor="form", new_page=True)
    for worksheet in _WORKSHEETS.values():
        yield replace(worksheet(book), new_page=True)


def worksheet_alone(sheet: Sheet, book: Book, findings: Sequence[Finding]) -> Iterator[Part]:
    yield worksheet_cover(book, findings)
    yield replace(_WORKSHEETS[sheet](book), new_page=False)


def _closing_items(book: Book) -> Section:
    enclosures = book.form(Enclosures).files
    rows = [
        Row(_OTHER_LAWS, number="15", title="Other laws"),
        Row(number="16", title="Worksheets"),
        *(_worksheet_row(book, sheet) for sheet in WORKSHEETS),
        *(row for permit in book.rows(Permit) for row in _permit_rows(permit)),
        *([Row(enclosures)] if enclosures.value else []),
    ]
    parts: list[Part] = [Form(rows), applicant_certifies(book, "application", _CERTIFICATION), _office_use()]
    return Section("Other laws, worksheets and certification", parts, citation="Items 15 and 16", anchor="closing")


def _worksheet_row(book: Book, sheet: Sheet) -> Row:
    is_waived = sheet.is_waived(book)
    options = [("Enclosed", not is_waived), *([("WPDES permit in its place", is_waived)] if sheet.waiver else [])]
    return Row(Box(sheet.title, width=3), Box(Ticks(options), width=2.8), Box(PageOf(sheet.key, "See page")))


def _permit_rows(permit: Permit) -> Iterator[Row]:
    yield Row(
        Box(permit.number, "WPDES permit number"),
        permit.issued,
        permit.animal_units,
        Box(ticks(permit.in_force), permit.in_force.label),
        Box(ticks(permit.same_facility), permit.same_facility.label, width=1.2),
    )
    yield Row(permit.copy)


def _office_use() -> Section:
    def to_write_in(*labels: str) -> list[Box]:
        return [Box(label=label) for label in labels]

    outcome = Box(Ticks([("Approved", False), ("Denied", False)]), "Decision")
    rows = [
        Row(*to_write_in("Application number", "Date received", "Date found complete")),
        Row(*to_write_in("Date of notice to the applicant", "Date of notice to adjacent owners")),
        Row(*to_write_in("Date of decision"), outcome, *to_write_in("Date of any appeal")),
    ]
    return Section("For office use only", [Form(rows)])
