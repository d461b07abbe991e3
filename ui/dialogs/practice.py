"""The dialog in which the user enters their firm and its people."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QCheckBox, QDialog, QFormLayout, QLabel, QLineEdit, QListWidget, QWidget

from core import limits
from core.errors import InputError, quoted
from core.files.disk import read_file
from core.model.book import folded
from core.model.fields import ChoiceField
from reports.filing.practice import Practice, keep_practice, logo_from, my_practice
from ui.background import in_background, wait_for_drive
from ui.dialogs import messages
from ui.session import Session
from ui.widgets.basics import button, frame, label, row, size_dialog, stack
from ui.widgets.controls import Combo
from worksheets.shared.site.people import EngineerCredential, PlannerCredential
from worksheets.shared.site.practice import Firm, Person, Role

_LOGO = QSize(230, 72)
_LONGEST_LINE = 200


def _line(text: str, hint: str = "") -> QLineEdit:
    line = QLineEdit(text, placeholderText=hint)
    line.setCursorPosition(0)
    return line


def _typed(line: QLineEdit) -> str | None:
    if len(text := " ".join(line.text().split())) > _LONGEST_LINE:
        raise InputError(f"{quoted(text)} is longer than the limit of {_LONGEST_LINE} characters.")
    return text or None


def _choice(field: ChoiceField[Any], person: Person) -> Combo:
    combo = Combo()
    combo.addItems(["", *(option.label for option in field.options)])
    combo.setCurrentText(field.of(person).text)
    return combo


def _chosen(field: ChoiceField[Any], combo: Combo) -> object:
    return (None, *field.options)[combo.currentIndex()]


def _summary(person: Person) -> str:
    credentials = (person.other_credential.text or person.planner_credential.text, person.engineer_credential.text)
    details = " · ".join(filter(None, [*credentials, person.license.text]))
    return "\n".join(filter(None, [" · ".join(filter(None, [person.name.text, person.roles.text])), details]))


class PersonDialog(QDialog):
    def __init__(self, parent: QWidget, person: Person, others: Sequence[Person]) -> None:
        super().__init__(parent)
        self.person, self._others = person, others
        self.setWindowTitle("Person in my practice")
        self.name, self.phone = _line(person.name.text), _line(person.phone.text, Person.phone.help)
        self.described, self.license = _line(person.other_credential.text), _line(person.license.text)
        self.planner = _choice(Person.planner_credential, person)
        self.engineer = _choice(Person.engineer_credential, person)
        self.roles = {role: QCheckBox(role.label) for role in Role}
        self._form = form = QFormLayout()
        form.addRow(Person.name.label, self.name)
        form.addRow(Person.phone.label, self.phone)
        form.addRow(self.roles[Role.PLANNER])
        form.addRow(Person.planner_credential.label, self.planner)
        form.addRow(Person.other_credential.label, self.described)
        form.addRow(self.roles[Role.ENGINEER])
        form.addRow(Person.engineer_credential.label, self.engineer)
        form.addRow(Person.license.label, self.license)
        form.addRow(self.roles[Role.REVIEWER])
        for role, box in self.roles.items():
            box.setChecked(role in (person.roles.value or ()))
            box.toggled.connect(self._show_what_applies)
        for combo in (self.planner, self.engineer):
            combo.currentIndexChanged.connect(self._show_what_applies)
        done = button("OK", self._accept, "primary")
        done.setDefault(True)
        self.setLayout(stack(form, None, row(None, button("Cancel", self.reject), done), margins=(16, 16)))
        size_dialog(self, 600, self.sizeHint().height())
        self._show_what_applies()

    def _show_what_applies(self) -> None:
        plans, engineers = self.roles[Role.PLANNER].isChecked(), self.roles[Role.ENGINEER].isChecked()
        self._form.setRowVisible(self.planner, plans)
        self._form.setRowVisible(
            self.described, plans and _chosen(Person.planner_credential, self.planner) is PlannerCredential.OTHER
        )
        self._form.setRowVisible(self.engineer, engineers)
        is_practitioner = _chosen(Person.engineer_credential, self.engineer) is EngineerCredential.PRACTITIONER
        self._form.setRowVisible(self.license, engineers and not is_practitioner)

    def _accept(self) -> None:
        if not (name := _typed(self.name)):
            raise InputError("Enter the person's name.")
        if any(folded(each.name.text) == folded(name) for each in self._others):
            raise InputError(f"{quoted(name)} is already listed. Give that person another role instead.")
        applies = self._form.isRowVisible
        self.person = Person.new(
            name=name,
            phone=_typed(self.phone),
            roles=[role for role, box in self.roles.items() if box.isChecked()] or None,
            planner_credential=_chosen(Person.planner_credential, self.planner) if applies(self.planner) else None,
            other_credential=_typed(self.described) if applies(self.described) else None,
            engineer_credential=(
                _chosen(Person.engineer_credential, self.engineer) if applies(self.engineer) else None
            ),
            license=_typed(self.license) if applies(self.license) else None,
        )
        self.accept()


class PracticeDialog(QDialog):
    def __init__(self, parent: QWidget, practice: Practice) -> None:
        super().__init__(parent)
        self.practice = self._stored = practice
        self.setWindowTitle("My practice")
        purpose = "New workbooks take this letterhead. Pages that ask for a planner or an engineer offer these people."
        cards = self._firm_card(), self._people_card()
        ending = row(None, button("Cancel", self.reject), button("Save", self._save, "primary"))
        self.setLayout(stack(label(purpose, "muted"), *cards, ending, spacing=10, margins=(16, 16)))
        size_dialog(self, 680, 620)
        self._show_logo()
        self._show_people(0)

    def _firm_card(self) -> QWidget:
        captions = {Firm.name: "Name", Firm.address: "Address", Firm.phone: "Phone"}
        self.lines = {field: _line(field.of(self.practice.firm).text) for field in captions}
        self.logo, self._remove_logo = QLabel(), button("Remove the logo", lambda: self._set_logo(None), "link")
        self.logo.setFixedSize(_LOGO + QSize(12, 12))
        self.logo.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.logo.setStyleSheet("background: white; color: dimgray; border: 1px solid lightgray;")
        form = QFormLayout()
        for field, caption in captions.items():
            form.addRow(caption, self.lines[field])
        form.addRow("Logo", row(self.logo, button("Choose a picture…", self._choose_logo), self._remove_logo, None))
        return frame("card", stack(label("Firm or office", "heading"), form, margins=(16, 12)))

    def _people_card(self) -> QWidget:
        self.people = QListWidget()
        self.people.setAccessibleName("People")
        self.people.setSpacing(2)
        self.people.setWordWrap(True)
        self.people.itemActivated.connect(lambda: self._edit_person(self.people.currentRow()))
        self._for_one = [
            button("Change…", lambda: self._edit_person(self.people.currentRow())),
            button("Remove", self._remove_person),
        ]
        add = button("Add a person…", lambda: self._edit_person(len(self.practice.people)))
        actions = row(add, *self._for_one, None)
        return frame("card", stack(label("People", "heading"), self.people, actions, margins=(16, 12)))

    def _choose_logo(self) -> None:
        path = messages.choose_file(self, "Choose the logo", "PNG or JPEG (*.png *.jpg *.jpeg)")
        self._set_logo(
            in_background(
                self, "Reading the picture…", lambda: logo_from(path.name, read_file(path, limits.ATTACHMENT_BYTES))
            )
        )

    def _set_logo(self, png: bytes | None) -> None:
        self.practice = self.practice.with_logo(png)
        self._show_logo()

    def _show_logo(self) -> None:
        self.logo.setText("No logo")
        self._remove_logo.setVisible(bool(self.practice.files))
        for png in self.practice.files.values():
            (picture := QPixmap()).loadFromData(png)
            ratio, smooth = self.devicePixelRatioF(), Qt.TransformationMode.SmoothTransformation
            picture = picture.scaled(_LOGO * ratio, Qt.AspectRatioMode.KeepAspectRatio, smooth)
            picture.setDevicePixelRatio(ratio)
            self.logo.setPixmap(picture)

    def _edit_person(self, index: int) -> None:
        """Change the person at this index, or add one if it is past the end."""
        people = self.practice.people
        before, after = people[:index], people[index + 1 :]
        dialog = PersonDialog(self, people[index] if index < len(people) else Person.new(), [*before, *after])
        if dialog.exec():
            self.practice = replace(self.practice, people=[*before, dialog.person, *after])
            self._show_people(index)
        dialog.deleteLater()

    def _remove_person(self) -> None:
        people, index = self.practice.people, self.people.currentRow()
        self.practice = replace(self.practice, people=[*people[:index], *people[index + 1 :]])
        self._show_people(max(index - 1, 0))

    def _show_people(self, current: int) -> None:
        self.people.clear()
        self.people.addItems([_summary(each) for each in self.practice.people])
        self.people.setCurrentRow(current)
        for each in self._for_one:
            each.setEnabled(bool(self.practice.people))

    def _save(self) -> None:
        firm = self.practice.firm
        for field, line in self.lines.items():
            firm = firm.with_value(field, _typed(line))
        if not (firm.name.value or firm.is_blank):
            raise InputError("Enter the firm's name. If you work alone, enter your own.")
        practice = replace(self.practice, firm=firm)
        wait_for_drive(self, "Saving…", lambda: keep_practice(practice))
        self.practice = practice
        self.accept()

    def reject(self) -> None:
        messages.guarded(self, self._discard)

    def _discard(self) -> None:
        is_retyped = any(line.text() != field.of(self._stored.firm).text for field, line in self.lines.items())
        if is_retyped or self.practice is not self._stored:
            messages.ask(self, "Your changes to My practice are not saved.", "Discard them")
        super().reject()


def edit_practice(parent: QWidget, session: Session | None) -> None:
    """Show the dialog. An open workbook is offered what is saved, and is not changed."""
    stored = wait_for_drive(parent, "Waiting for Headland's data folder…", my_practice)
    if stored.problem:
        kept = "If you enter it again, a copy of that file is kept in the same folder."
        messages.ask(parent, f"{stored.problem} {kept}", "Enter it again")
    dialog = PracticeDialog(parent, replace(stored, problem=""))
    if dialog.exec() and session:
        session.offer(dialog.practice)
    dialog.deleteLater()
