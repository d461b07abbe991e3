"""Where a workbook is offered the user's letterhead, people and liner criteria."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from core.errors import InputError
from core.model.book import Book
from core.model.edits import Edit
from core.model.records import Form, Record
from core.values.traced import Place
from reports.filing.practice import Practice, adds_criteria, keep_practice, my_practice, typed_over_edit
from ui.background import wait_for_drive
from ui.dialogs.messages import guarded
from ui.dialogs.practice import edit_practice
from ui.session import Session
from ui.widgets.basics import button, label, literal, row, show_text, stack
from worksheets.shared.site.mentions import mention_at
from worksheets.shared.site.practice import ROLE_NAMED_BY, Firm
from worksheets.storage.records.soils import LinerCriteria

_LONGEST_NAME = 60


def names_a_person(book: Book, place: Place) -> bool:
    is_mention = isinstance(place.record, Form) and mention_at(book, place.field) is not None
    return is_mention or place.field in ROLE_NAMED_BY


class PersonPicker(QWidget):
    """A button under an entry that names a person. It is hidden while there is nobody to pick."""

    def __init__(self, session: Session, place: Place, line: QLineEdit) -> None:
        super().__init__()
        self._session, self._place, self._line = session, place, line
        self._named = ""
        """Whom the details beside the entry are about."""
        line.editingFinished.connect(partial(guarded, self, self._typed_over))
        words = "Pick from My practice…" if place.field in ROLE_NAMED_BY else "Pick a person…"
        self.menu, self._button = QMenu(self), button(words, self._open, "link")
        if place.field not in ROLE_NAMED_BY:
            # Tab goes from a name straight to its phone.
            self._button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(row(self._button, None))

    def refresh(self) -> None:
        if not self._line.isModified():
            self._note_the_name()
        self.setVisible(self._session.editable and bool(self._offers()))

    def _note_the_name(self) -> None:
        assert self._place.field
        self._named = self._place.field.of(self._place.record).text or self._named

    def _typed_over(self) -> None:
        if not self._line.isModified():
            return
        self._line.setModified(False)
        edit = typed_over_edit(self._session.book, self._place, self._named)
        self._note_the_name()
        if edit.changes():
            self._session.apply(edit)

    def _offers(self) -> dict[str, Callable[[], Edit]]:
        return self._session.practice.offers(self._session.book, self._place)

    def _open(self) -> None:
        self.menu.clear()
        for name, edit in self._offers().items():
            self.menu.addAction(literal(name), partial(guarded, self, partial(self._pick, edit)))
        self.menu.popup(self._button.mapToGlobal(self._button.rect().bottomLeft()))

    def _pick(self, edit: Callable[[], Edit]) -> None:
        self._session.apply(edit())


class LetterheadOffer(QWidget):
    """It says whose letterhead the reports have, and offers the user's own where that differs."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._words, self._problem = session, label(role="muted"), label(role="error")
        self._use = button("", lambda: session.apply(session.practice.letterhead_edit(session.book)), "link")
        self._enter = button("My practice…", lambda: edit_practice(self, session), "link")
        self._remove = button("Remove", lambda: session.apply(Practice().letterhead_edit(session.book)), "link")
        self._remove.setAccessibleName("Remove the letterhead")
        (heading := row(self._words, self._remove)).setStretch(0, 1)
        self.setLayout(stack(heading, self._problem, row(self._use, self._enter, None, spacing=0), spacing=2))

    def refresh(self) -> None:
        session = self._session
        own, used = session.practice.firm, session.book.form(Firm)
        is_offered, is_same_firm = not (own.is_blank or own.same_as(used)), own.name.value == used.name.value
        words = "No letterhead." if used.is_blank else f"Letterhead: {used.name.text[:_LONGEST_NAME]}"
        self._words.setText(words + " (differs from My practice)" * (is_offered and is_same_firm))
        show_text(self._problem, session.practice.problem)
        self._use.setText("Update the letterhead" if is_same_firm else "Use my letterhead")
        self._use.setVisible(is_offered)
        self._enter.setVisible(session.editable)
        self._remove.setVisible(session.editable and not used.is_blank)


class CriteriaOffer(QWidget):
    """It offers to copy liner criteria between the workbook and My practice, where the two differ."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._use = button("Use the criteria in My practice", self._use_them, "link")
        self._keep = button("Keep these in My practice", self._keep_them, "link")
        self.setLayout(row(self._use, self._keep, None, spacing=4))

    def refresh(self) -> None:
        own, used = self._session.practice.criteria, self._session.book.rows(LinerCriteria)
        self._use.setVisible(self._session.editable and adds_criteria(own, to=used))
        self._keep.setVisible(self._session.editable and adds_criteria(used, to=own))

    def _use_them(self) -> None:
        self._session.apply(self._session.practice.criteria_edit(self._session.book))

    def _keep_them(self) -> None:
        stored = wait_for_drive(self, "Waiting for Headland's data folder…", my_practice)
        if stored.problem:
            raise InputError(stored.problem)
        practice = stored.with_criteria_of(self._session.book)
        wait_for_drive(self, "Saving…", lambda: keep_practice(practice))
        self._session.offer(practice)
        self.refresh()


def offers_under(session: Session, kind: type[Record] | None) -> list[CriteriaOffer]:
    """What My practice has for a table of these records."""
    return [CriteriaOffer(session)] if kind is LinerCriteria else []
