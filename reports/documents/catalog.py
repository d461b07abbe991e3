"""Every report that Headland has. A new program's are registered here. This module loads no PDF library."""

from core.errors import InputError, quoted
from core.model.book import Book
from core.model.records import Record
from core.programs.catalog import programs_of
from core.programs.sheets import Sheet
from reports.documents.compost import COMPOST_REPORTS
from reports.documents.definition import Report
from reports.documents.septage import SEPTAGE_REPORTS
from reports.documents.siting.reports import SITING_REPORTS
from reports.documents.spreading import SPREADING_REPORTS

ROLES = ("applicant", "planner", "engineer", "driver")
REPORTS = {report.name: report for report in (*SITING_REPORTS, *SPREADING_REPORTS, *COMPOST_REPORTS, *SEPTAGE_REPORTS)}


def line_title(line: str) -> str:
    """A signature line's name, such as `worksheet-4-engineer`, without its role."""
    return line.rpartition("-")[0].replace("-", " ").capitalize() or line


def reports_of(book: Book) -> list[Report]:
    """The main report first, and one for each year or batch where a report has those."""
    programs = {program.name for program in programs_of(book)}
    own = (report for report in REPORTS.values() if report.program in programs)
    return [
        report.about(subject)
        for report in own
        for subject in (report.subjects.listed(book) if report.subjects else [""])
    ]


def report_of(book: Book, page: Sheet, edited: Record | None = None) -> Report | None:
    """The likeliest report for someone who prints from this page, for the year or batch that holds the row edited."""
    holding = [report for report in reports_of(book) if page in (*report.entered_on, *report.sheets)]
    if (first := min(holding, key=lambda report: page not in report.entered_on, default=None)) is None:
        return None
    return next((each for each in holding if edited and each.name == first.name and each.draws_on(book, edited)), first)


def report_named(book: Book, name: str | None, subject: str | None = None) -> Report:
    reports = reports_of(book)
    if not (named := [report for report in reports if name in (None, report.name)]):
        names = ", ".join(dict.fromkeys(report.name for report in reports))
        raise InputError(f"This workbook has no report {quoted(name or '')}. Choose from: {names}.")
    for report in named:
        if subject is None or subject.casefold() == report.subject_name(book).casefold():
            return report
    subjects = ", ".join(filter(None, (report.subject_name(book) for report in named))) or "leave out --for"
    raise InputError(f"There is no such report for {quoted(subject or '')}. Choose from: {subjects}.")
