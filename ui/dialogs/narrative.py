"""Taking back a plan that was edited in Word."""

from PySide6.QtWidgets import QWidget

from reports.filing.results import Results, compare
from ui.background import in_background, wait_for_drive
from ui.dialogs import messages
from ui.dialogs.comparing import ComparisonDialog
from ui.session import Session

_KEEP, _REPLACE = "Keep this workbook's", "Take Word's"


def import_narrative(parent: QWidget, session: Session) -> None:
    from reports.word.returning import Returned, read_returned

    session.workbook.require_writable()
    session.require_saved()
    path, book = messages.choose_file(parent, "Import a plan edited in Word", messages.WORD_FILES), session.book.copy()

    def read(*, replace: bool) -> Returned:
        stored = session.workbook.store.file
        return in_background(parent, "Reading the plan…", lambda: read_returned(book, stored, path, replace=replace))

    taken = read(replace=False)
    if taken.conflicts:
        both = f"These were changed both here and in Word since the export: {'; '.join(taken.conflicts)}."
        if messages.ask(parent, both, _KEEP, _REPLACE) == _REPLACE:
            taken = read(replace=True)
    effects = in_background(parent, "Comparing…", lambda: compare(Results(book), Results(taken.after)))
    changes = effects._replace(inputs=taken.changes)
    if ComparisonDialog(parent, changes, ("This workbook", path.name), "Accept the changes", taken.notes).asked():
        wait_for_drive(parent, "Making a backup…", session.workbook.back_up)
        session.apply(taken.edit)
