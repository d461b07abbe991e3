"""Finding the reports that a workbook has, and the one that a page or a PDF means."""

from collections.abc import Mapping

from core.errors import InputError, quoted
from core.model.book import Book
from core.model.filings import Filing
from core.model.records import Record
from core.programs.catalog import catalog_of, jobs_of
from core.programs.jobs import Job
from core.programs.sheets import Sheet
from core.values.spans import Span
from reports.documents.definition import Report
from reports.documents.review_sheet import REVIEW_SHEET, review_sheet_of


def _every_report() -> Mapping[str, Report]:
    """The window opens without them, since loading them would hold it up."""
    from reports.documents.registry import REPORTS

    return REPORTS


def line_title(line: str) -> str:
    """A signature line's name, such as `worksheet-4-engineer`, without its role."""
    return line.rpartition("-")[0].replace("-", " ").capitalize() or line


def reports_of(book: Book, also: Report | None = None) -> list[Report]:
    """The jobs' documents or the main report first, one for each year or batch, and each program's review sheet.

    A report on a range of dates is listed if the workbook keeps a copy of it, or if it is given as `also`.
    """
    reports = _to_hand_in(book, also)
    main = {report.program: report for report in reversed(reports) if report.reviewed and not report.discloses}
    return [*reports, *map(review_sheet_of, reversed(main.values()))]


def report_as_embedded(name: str, subject: str) -> Report | None:
    """The report that a PDF's data names, or None if this version has no such report."""
    every = _every_report()
    if name != REVIEW_SHEET:
        return every[name].about(subject) if name in every else None
    reviewed, _, own_subject = subject.partition(" ")
    return review_sheet_of(every[reviewed].about(own_subject)) if reviewed in every else None


def _subjects(book: Book, report: Report, also: Report | None) -> list[str]:
    if not report.subjects:
        return [""]
    subjects = list(report.subjects.listed(book))
    if report.subjects.takes_any_span:
        subjects += [each.subject.text for each in book.where(Filing, Filing.report, report.name)]
        subjects += [also.subject] if also and also.name == report.name else []
    return list(dict.fromkeys(subjects))


def _to_hand_in(book: Book, also: Report | None = None) -> list[Report]:
    jobs, every = jobs_of(book), _every_report()
    names = dict.fromkeys([*(job.reports[0] for job in jobs), *(name for job in jobs for name in job.reports), *every])
    own = (every[name] for name in names if every[name].program_in(book))
    return [report.about(subject) for report in own for subject in _subjects(book, report, also)]


def document_of(book: Book, job: Job) -> Report | None:
    """The first of a job's reports that the workbook has anything for."""
    return next((report for name in job.reports for report in _to_hand_in(book) if report.name == name), None)


def _prints_alone(book: Book, report: Report, page: Sheet) -> bool:
    """A report that is named for a page prints it alone, and so prints any step that is cut from that page."""
    named = catalog_of(book).sheets.get(report.name)
    return named is not None and (named is page or (bool(page.rules) and set(page.rules) <= set(named.rules)))


def report_of(book: Book, page: Sheet, edited: Record | None = None) -> Report | None:
    """The likeliest report for someone who prints from this page, for the year or batch that holds the row edited."""
    job = next((job for job in jobs_of(book) if page in job.steps), None)
    offered = [report for report in _to_hand_in(book) if job is None or report.name in job.reports]
    holding = (
        [report for report in offered if page in report.entered_on]
        or [report for report in offered if _prints_alone(book, report, page)]
        or [report for report in offered if page in report.sheets]
    )
    if not holding:
        return document_of(book, job) if job else None
    first = holding[0]
    return next((each for each in holding if edited and each.name == first.name and each.draws_on(book, edited)), first)


def report_named(book: Book, name: str | None, subject: str | None = None) -> Report:
    reports = _to_hand_in(book)
    reports += [review_sheet_of(report) for report in reports if report.reviewed and not report.discloses]
    if not (named := [report for report in reports if name in (None, report.name)]):
        names = ", ".join(dict.fromkeys(report.name for report in reports))
        raise InputError(f"This workbook has no report {quoted(name or '')}. Choose from: {names}.")
    for report in named:
        if subject is None or subject.casefold() == report.subject_name(book).casefold():
            return report
    if subject is not None and name and named[0].span:
        return named[0].about(Span.parse(subject).key)
    subjects = ", ".join(filter(None, (report.subject_name(book) for report in named))) or "leave out --for"
    raise InputError(f"There is no such report for {quoted(subject or '')}. Choose from: {subjects}.")
