"""Where a workbook is offered the user's letterhead and people."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from core.values.traced import Place
from reports.filing.practice import Practice
from ui.dialogs.messages import guarded
from ui.dialogs.practice import edit_practice
from ui.session import Session
from ui.widgets.basics import button, label, literal, row, show_text, stack
from worksheets.shared.site.practice import ROLE_NAMED_BY, Firm, Person

_LONGEST_NAME = 60


class PersonPicker(QWidget):
    """A button under an entry that names a person. It is hidden while the practice has nobody in that role."""

    def __init__(self, session: Session, place: Place) -> None:
        super().__init__()
        self._session, self._place = session, place
        self.menu, self._button = QMenu(self), button("Pick from My practice…", self._open, "link")
        self.setLayout(row(self._button, None))

    def refresh(self) -> None:
        self.setVisible(bool(self._people()))

    def _people(self) -> list[Person]:
        assert self._place.field
        return self._session.practice.people_who_are(ROLE_NAMED_BY[self._place.field])

    def _open(self) -> None:
        self.menu.clear()
        for person in self._people():
            pick = partial(guarded, self, partial(self._pick, person))
            self.menu.addAction(literal(person.name.text), pick)
        self.menu.popup(self._button.mapToGlobal(self._button.rect().bottomLeft()))

    def _pick(self, person: Person) -> None:
        session = self._session
        session.apply(session.practice.naming_edit(session.book, self._place, person))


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
