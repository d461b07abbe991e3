"""Keeping an entry against another source, and the list of entries that are kept."""

from collections.abc import Iterator

from PySide6.QtWidgets import QWidget

from core.layout.blocks import Block, Column, Hint, Section, Table
from core.model.book import Book
from core.model.conflicts import Conflict, Settled, Settlement
from core.model.edits import Edit
from core.programs.catalog import settled_conflicts
from core.values.texts import Text
from ui.dialogs import messages
from ui.session import Session

_ASK = (
    "Say why the entry is the right one, such as a survey with its date, or that a barn's alleys are left out. "
    "Your reason is printed in the filing, and lapses if either value changes."
)


def keep_entry(parent: QWidget, session: Session, conflict: Conflict) -> None:
    assert conflict.settlement
    book, title, ask, reason = session.book, f"Keep {conflict.used_text}", [_ASK], ""
    while not Text(
        (reason := messages.passage(parent, title, [conflict.words(book), *ask], reason)).strip() or None
    ).is_answer:
        ask = [_ASK, "A reason is needed."]
    edit = Edit(book, f"{title} for {book.describe(conflict.place)}")
    session.apply(edit.enter(conflict.settlement, Settlement.reason, reason))


def kept_entries(book: Book) -> Iterator[Block]:
    columns: list[Column[Settled]] = [
        Column("Entry", lambda each: book.describe(each.conflict.place), width=2),
        Column("Used", lambda each: each.conflict.used_text),
        Column("Not used", lambda each: each.conflict.other_with_source, width=1.6),
        Column("Reason", lambda each: each.reason, width=2.6),
    ]
    if settled := settled_conflicts(book):
        yield Section(Settlement.title, [Hint(Settlement.reason.help), Table(Settlement.title, settled, columns)])
