"""Sending a workbook's data out, taking a spreadsheet back, and comparing files."""

from collections.abc import Iterable

from PySide6.QtWidgets import QWidget

from core import exchange
from core.disk import write_file
from core.importing.whole import read_return
from core.programs import programs_of
from core.records import Record
from core.workbook import Workbook, blank_content
from reports.calendar import Due, calendar
from reports.results import Results, compare
from ui import dialogs
from ui.background import in_background
from ui.comparing import COMPARABLE, ComparisonDialog
from ui.session import Session

_EXCEL = "Excel (*.xlsx)"
_REFUSALS_SHOWN = 6


def export_spreadsheet(parent: QWidget, session: Session, *, blank: bool = False) -> None:
    from reports.spreadsheet.export import blank_spreadsheet, spreadsheet

    book = session.book.copy()
    if blank:
        book = book.copy(records=blank_content([each.name for each in programs_of(book)]).records)
    name = "Headland questionnaire" if blank else session.workbook.path.stem
    path = dialogs.choose_target(parent, "Export to Excel", f"{name}.xlsx", _EXCEL)
    write_file(path, in_background(parent, "Exporting…", lambda: (blank_spreadsheet if blank else spreadsheet)(book)))
    session.reported.emit(f"Wrote {path}")


def export_table(parent: QWidget, session: Session, kind: type[Record]) -> None:
    from reports.spreadsheet.inputs import table_csv

    path, book = (
        dialogs.choose_target(parent, "Export a table", f"{kind.table}.csv", "CSV (*.csv)"),
        session.book.copy(),
    )
    write_file(path, in_background(parent, "Exporting…", lambda: table_csv(book, kind)))
    session.reported.emit(f"Wrote {path}")


def export_json(parent: QWidget, session: Session, workbook: Workbook) -> None:
    path = dialogs.choose_target(parent, "Export as JSON", f"{workbook.path.stem}.json", "JSON (*.json)")
    write_file(path, in_background(parent, "Exporting…", lambda: exchange.dump(workbook.content())))
    session.reported.emit(f"Wrote {path}")


def export_due_dates(parent: QWidget, dues: Iterable[Due]) -> None:
    write_file(
        dialogs.choose_target(parent, "Export due dates", "Headland due dates.ics", "Calendar (*.ics)"), calendar(dues)
    )


def import_spreadsheet(parent: QWidget, session: Session) -> None:
    session.workbook.require_writable()
    path, book = dialogs.choose_file(parent, "Import a whole spreadsheet", _EXCEL), session.book.copy()
    taken = in_background(parent, "Reading the spreadsheet…", lambda: read_return(book, path))
    if taken.refusals:
        more = "\n".join(taken.refusals) if len(taken.refusals) > _REFUSALS_SHOWN else ""
        shown = "\n\n".join(taken.refusals[:_REFUSALS_SHOWN])
        dialogs.tell(parent, f"Nothing can be imported until these are corrected in {path.name}:\n\n{shown}", more)
        return
    changes = in_background(parent, "Comparing…", lambda: compare(Results(book), Results(taken.after)))
    if ComparisonDialog(parent, changes, ("This workbook", path.name), "Accept the changes", taken.notes).asked():
        in_background(parent, "Making a backup…", session.workbook.back_up)
        session.apply(taken.edit)


def compare_files(parent: QWidget, current: tuple[str, Results] | None) -> None:
    """Another file against what is open, or else any two."""
    old = dialogs.choose_file(parent, "Compare: choose the earlier file", COMPARABLE)
    name, new = current or (
        (path := dialogs.choose_file(parent, "Compare: choose the later file", COMPARABLE)).name,
        None,
    )
    changes = in_background(parent, "Comparing…", lambda: compare(Results.of(old), new or Results.of(path)))
    ComparisonDialog(parent, changes, (old.name, name)).asked()
