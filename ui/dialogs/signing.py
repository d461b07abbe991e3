"""The dialogs for signing, making a certificate and verifying."""

from pathlib import Path

from PySide6.QtWidgets import QDialog, QFormLayout, QLineEdit, QPlainTextEdit, QWidget

from core import limits
from core.errors import InputError
from core.files.disk import read_file, write_file
from core.model.conflicts import Settlement
from core.values.dates import show_date
from reports.documents.catalog import line_title
from reports.documents.embedded import Embedded
from reports.documents.parts import Certification
from reports.documents.wording import Wording
from ui import preferences
from ui.background import in_background
from ui.dialogs import messages
from ui.dialogs.figures import unchecked_words
from ui.widgets.basics import Banner, button, label, row, size_dialog, stack
from ui.widgets.controls import Combo

_CERTIFICATES = "Signing certificate (*.p12 *.pfx)"
SAVE_SIGNED = "Save the version that was signed…"
_SELF_MADE = (
    "A certificate that you make here shows whether a PDF was changed after signing. It does not prove who you are. "
    "Whether an agency accepts electronic filing is its choice."
)


def _password_line() -> QLineEdit:
    return QLineEdit(echoMode=QLineEdit.EchoMode.Password)


class IdentityDialog(QDialog):
    def __init__(self, parent: QWidget, name: str) -> None:
        super().__init__(parent)
        self.setWindowTitle("Make a signing certificate")
        self.name, self.password, self.again = QLineEdit(name), _password_line(), _password_line()
        form = QFormLayout()
        for caption, line in (("Your &name", self.name), ("&Password", self.password), ("&Once more", self.again)):
            form.addRow(caption, line)
        self.confirm = button("Make it…", self._make, "primary")
        self.confirm.setDefault(True)
        self.setLayout(
            stack(
                label(_SELF_MADE),
                form,
                row(None, button("Cancel", self.reject), self.confirm),
                margins=(16, 16),
                spacing=12,
            )
        )
        self.setMinimumWidth(460)

    def _make(self) -> None:
        from reports.signatures.identity import make_identity

        name, password = self.name.text(), self.password.text()
        if not password or password != self.again.text():
            raise InputError("Type the same password in both boxes. It cannot be recovered, so keep it safe.")
        self.path = messages.choose_target(self, "Save the certificate", f"{name}.p12", _CERTIFICATES, new=True)
        in_background(self, "Making the certificate…", lambda: make_identity(self.path, name, password))
        self.accept()


class SignDialog(QDialog):
    """Gives the signed PDF in `signed`. The signer sees what each line covers, and what is unmet, first."""

    CHECK_FIRST = 2
    """The result when the signer chooses to check the figures first, which changes the PDF."""

    def __init__(self, parent: QWidget, pdf: bytes, issued: Embedded, unsigned: list[str], unchecked: int) -> None:
        super().__init__(parent)
        self.pdf, self.issued, self.signed = pdf, issued, b""
        printout = issued.printout
        self.findings, self.settled = printout.findings, printout.settled
        self.signatures = [each for each in printout.signatures if each.line in unsigned]
        self.setWindowTitle(f"Sign revision {issued.revision}")
        self.role, self.line, self.certificate, self.password = Combo(), Combo(), QLineEdit(), _password_line()
        for role, called in {each.role: each.signed_as for each in self.signatures}.items():
            self.role.addItem(called, role)
        self.covers = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.covers.setAccessibleName("What you are signing")
        self.certificate.setAccessibleName("Certificate")
        self.make = button("Make one…", self._make_identity)
        self.unchecked = Banner(button("Check them first…", lambda: self.done(self.CHECK_FIRST), "link"))
        form = QFormLayout()
        form.addRow("Sign &as", self.role)
        form.addRow("&Lines", self.line)
        form.addRow(self.covers)
        form.addRow(self.unchecked)
        form.addRow("Certificate", row(self.certificate, button("Choose…", self._choose), self.make))
        form.addRow("&Password", self.password)
        self.confirm = button("Sign", self._sign, "primary")
        self.confirm.setDefault(True)
        words = label("The key and the password never enter the workbook.", "muted", wrap=False)
        self.setLayout(stack(form, row(words, None, button("Cancel", self.reject), self.confirm), margins=(16, 16)))
        self.unchecked.say(unchecked_words(unchecked))
        size_dialog(self, 680, 520)
        self.role.currentIndexChanged.connect(self._show_role)
        self.line.currentIndexChanged.connect(self._show_covers)
        self._show_role()

    def _show_role(self) -> None:
        role = self.role.currentData()
        self.line.clear()
        self.line.addItem("All of this role's lines", None)
        for each in self.signatures:
            if each.role == role:
                self.line.addItem(line_title(each.line), each.line)
        self.certificate.setText(preferences.recall(f"certificate-{role}"))
        self.password.clear()

    def _chosen(self) -> list[Certification]:
        return [
            each
            for each in self.signatures
            if each.role == self.role.currentData() and self.line.currentData() in (None, each.line)
        ]

    def _show_covers(self) -> None:
        unsettled = [f"• {each}" for each in self.findings if each.status.is_open]
        warning = (
            ["These findings are open, and are printed as such:", *unsettled] if unsettled else ["No finding is open."]
        )
        kept = [f"• {each.conflict.words(self.issued.book)} Reason: {each.reason.text}" for each in self.settled]
        warning += ["", f"{Settlement.title}:", *kept] if kept else []
        text = Wording(self.issued.printout).text
        covered = [f"• {each.signer[0].text}: {text(each.statement)}" for each in self._chosen()]
        self.covers.setPlainText("\n".join([*warning, "", "You are signing:", *covered]))

    def _choose(self) -> None:
        self.certificate.setText(str(messages.choose_file(self, "Choose your certificate", _CERTIFICATES)))
        self.password.setFocus()

    def _make_identity(self) -> None:
        dialog = IdentityDialog(self, self._chosen()[0].signer[0].text)
        if dialog.exec():
            self.certificate.setText(str(dialog.path))
            self.password.setText(dialog.password.text())
            self.confirm.setFocus()

    def _sign(self) -> None:
        from reports.filing import signing

        if not self.certificate.text().strip():
            raise InputError("Choose your .p12 certificate, or make one.")
        path, password, role = Path(self.certificate.text().strip()), self.password.text(), self.role.currentData()
        lines = [each.line for each in self._chosen()]
        signer = in_background(self, "Opening the certificate…", lambda: signing.load_signer(path, password))
        if others := self.issued.other_names(lines, signer.subject_name):
            question = f"This certificate is {signer.subject_name}'s, but the line is printed for {others[0]}."
            messages.ask(self, question, "Sign anyway")
        self.signed = in_background(self, "Signing…", lambda: signing.sign(self.pdf, lines, signer))
        preferences.keep(f"certificate-{role}", str(path))
        self.accept()


def save_signed_version(parent: QWidget, name: str, signed: bytes) -> None:
    suggested = f"{Path(name).stem} as signed.pdf"
    write_file(messages.choose_target(parent, SAVE_SIGNED.removesuffix("…"), suggested, messages.PDFS), signed)


def show_verification(parent: QWidget, name: str, pdf: bytes) -> None:
    from reports.filing.verifying import State, verify

    result = in_background(parent, "Checking the signatures…", lambda: verify(pdf, name))
    by_signer: dict[str, list[str]] = {}
    for line in result.lines:
        when = f", {show_date(line.signed_at.astimezone())}" if line.signed_at else ""
        who = ", as ".join(filter(None, [line.signer, line.role])) or "The file"
        by_signer.setdefault(f"{who[0].upper()}{who[1:]}{when}: {line.state.label}", []).append(line_title(line.name))
    words = "\n\n".join(
        [
            f"{name}\n{result.summary}",
            *result.changes,
            *(f"{who}\n{', '.join(lines)}" for who, lines in by_signer.items()),
            *result.notes,
        ]
    )
    if result.signed_version:
        messages.ask(parent, words, SAVE_SIGNED)
        save_signed_version(parent, name, result.signed_version)
    else:
        messages.tell(parent, words, warning=result.state is State.ALTERED)


def verify_file(parent: QWidget) -> None:
    path = messages.choose_file(parent, "Verify a signed PDF", messages.PDFS)
    show_verification(parent, path.name, read_file(path, limits.DOCUMENT_BYTES))
