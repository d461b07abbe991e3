"""Every report that Headland has. This module loads no PDF library."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.book import Book
from core.errors import InputError, quoted
from core.findings import Finding
from core.programs import all_figures, programs_of
from core.quantities import Quantity
from core.sheets import Sheet
from worksheets.siting.program import APPLICATION_FORM, SITING, WORKSHEETS

ROLES = ("applicant", "planner", "engineer")


@dataclass(frozen=True, eq=False)
class Report:
    name: str
    program: str
    title: str
    authority: str
    notice: str
    sheets: Sequence[Sheet]
    figures: Sequence[str]
    """The program's headline figures that this report's own values decide."""

    @property
    def is_packet(self) -> bool:
        return len(self.sheets) > 1

    @property
    def short(self) -> str:
        return f"The whole {self.name.replace('-', ' ')}" if self.is_packet else self.title

    def findings_of(self, book: Book) -> list[Finding]:
        return [finding for sheet in self.sheets for finding in sheet.findings(book)]

    def figures_of(self, book: Book) -> dict[str, Quantity]:
        return all_figures(book, self.figures)


_SITING_AUTHORITY = "Wis. Adm. Code ch. ATCP 51, Appendix A"
_SITING_NOTICE = (
    "This is not the State's printed form. It follows that form's order, item numbers and boxes in its own words, "
    "so that each entry can be copied across."
)
_WORKSHEET_FIGURES: Sequence[list[str]] = (
    ["animal_units"],
    ["odor_score", "predicted_odor"],
    ["acres_per_animal_unit"],
    [],
    [],
)

REPORTS = {
    report.name: report
    for report in (
        Report(
            "application",
            SITING.name,
            "Application for local approval of a livestock facility",
            _SITING_AUTHORITY,
            _SITING_NOTICE,
            (*APPLICATION_FORM, *WORKSHEETS),
            [key for keys in _WORKSHEET_FIGURES for key in keys],
        ),
        *(
            Report(sheet.key, SITING.name, sheet.title, _SITING_AUTHORITY, _SITING_NOTICE, [sheet], figures)
            for sheet, figures in zip(WORKSHEETS, _WORKSHEET_FIGURES, strict=True)
        ),
    )
}


def line_title(line: str) -> str:
    """A signature line's name, such as `worksheet-4-engineer`, without its role."""
    return line.rpartition("-")[0].replace("-", " ").capitalize() or line


def reports_of(book: Book) -> list[Report]:
    """The main report first."""
    programs = {program.name for program in programs_of(book)}
    return [report for report in REPORTS.values() if report.program in programs]


def report_named(book: Book, name: str | None) -> Report:
    reports = reports_of(book)
    for report in reports:
        if name in (None, report.name):
            return report
    raise InputError(f"There is no report {quoted(name or '')}. Choose from: {', '.join(r.name for r in reports)}.")
