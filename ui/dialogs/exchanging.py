"""Sending a workbook's data out, taking a spreadsheet back, and comparing files."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtWidgets import QWidget

from core.files.disk import write_file
from core.model.records import Record
from core.programs.catalog import programs_of
from core.storage import exchange
from core.storage.workbook import Workbook, blank_content
from reports.filing.calendar import Due, calendar
from reports.filing.results import Results, compare
from reports.filing.sending import content_to_send
from ui.background import in_background, wait_for_drive
from ui.dialogs import messages
from ui.dialogs.comparing import COMPARABLE, ComparisonDialog
from ui.session import Session

_EXCEL = "Excel (*.xlsx)"
_REFUSALS_SHOWN = 6


def _export(parent: QWidget, session: Session, title: str, name: str, kinds: str, make: Callable[[], bytes]) -> None:
    path = messages.choose_target(parent, title, name, kinds)
    write_file(path, in_background(parent, "Exporting…", make))
    session.reported.emit(f"Wrote {path}")


def export_spreadsheet(parent: QWidget, session: Session, *, blank: bool = False) -> None:
    from reports.spreadsheet.export import blank_spreadsheet, spreadsheet

    book = session.book.copy()
    if blank:
        book = book.copy(records=blank_content([each.name for each in programs_of(book)]).records)
    name = "Headland questionnaire" if blank else session.workbook.path.stem
    _export(
        parent,
        session,
        "Export to Excel",
        f"{name}.xlsx",
        _EXCEL,
        partial(blank_spreadsheet if blank else spreadsheet, book),
    )


def export_table(parent: QWidget, session: Session, kind: type[Record]) -> None:
    from reports.spreadsheet.inputs import table_csv

    _export(
        parent,
        session,
        "Export a table",
        f"{kind.title}.csv",
        "CSV (*.csv)",
        partial(table_csv, session.book.copy(), kind),
    )


def export_json(parent: QWidget, session: Session, workbook: Workbook, *, history: bool = False) -> None:
    book = workbook.book.copy()

    def make() -> bytes:
        return exchange.dump(workbook.content() if history else content_to_send(book, workbook.store.file))

    name = f"{workbook.path.stem}{' with history' if history else ''}.json"
    _export(parent, session, "Export as JSON", name, "JSON (*.json)", make)


def export_due_dates(parent: QWidget, dues: Iterable[Due]) -> None:
    write_file(
        messages.choose_target(parent, "Export due dates", "Headland due dates.ics", "Calendar (*.ics)"), calendar(dues)
    )


def import_spreadsheet(parent: QWidget, session: Session) -> None:
    session.workbook.require_writable()
    from core.importing.whole import read_return

    path, book = messages.choose_file(parent, "Import a whole spreadsheet", _EXCEL), session.book.copy()
    taken = in_background(parent, "Reading the spreadsheet…", lambda: read_return(book, path))
    if taken.refusals:
        more = "\n".join(taken.refusals) if len(taken.refusals) > _REFUSALS_SHOWN else ""
        shown = "\n\n".join(taken.refusals[:_REFUSALS_SHOWN])
        messages.tell(parent, f"Nothing can be imported until these are corrected in {path.name}:\n\n{shown}", more)
        return
    changes = in_background(parent, "Comparing…", lambda: compare(Results(book), Results(taken.after)))
    if ComparisonDialog(parent, changes, ("This workbook", path.name), "Accept the changes", taken.notes).asked():
        wait_for_drive(parent, "Making a backup…", session.workbook.back_up)
        session.apply(taken.edit)


def compare_files(parent: QWidget, current: tuple[str, Results] | None) -> None:
    """Another file against what is open, or else any two."""
    old = messages.choose_file(parent, "Compare: choose the earlier file", COMPARABLE)
    if current:
        name, new = current
    else:
        path = messages.choose_file(parent, "Compare: choose the later file", COMPARABLE)
        name, new = path.name, in_background(parent, "Comparing…", partial(Results.of, path))
    changes = in_background(parent, "Comparing…", lambda: compare(Results.of(old), new))
    ComparisonDialog(parent, changes, (old.name, name)).asked()
