"""Deleting rows in the window, after saying what else goes with them."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from core.model.edits import Edit, warning_before_removing
from core.model.records import Record
from core.model.removals import losses
from ui.dialogs.messages import ask
from ui.session import Session


def delete_records(parent: QWidget, session: Session, records: Sequence[Record], verb: str = "Delete") -> None:
    """Delete rows of one table as one step of Undo. Ask first if more goes with them, or if they must be retained."""
    book = session.book
    what = book.name(records[0]) if len(records) == 1 else f"{len(records):,} rows"
    edit = Edit(book, f"{verb} {what}").remove(*records)
    warning = warning_before_removing(book, records)
    also = "".join(f"\n• {phrase}" for phrase in losses(edit, besides=type(records[0])))
    if warning or also:
        paragraphs = (f"{edit.description}?", warning, also and f"If you do:{also}", "Undo brings it all back.")
        ask(parent, "\n\n".join(filter(None, paragraphs)), f"{verb} anyway" if warning else verb)
    session.apply(edit)
