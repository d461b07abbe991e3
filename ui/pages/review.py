"""The first page of a filing that is opened for review, and the PDF itself."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from operator import itemgetter

from PySide6.QtWidgets import QCompleter, QDialog, QFormLayout, QLineEdit, QWidget

from core.errors import InputError
from core.layout.blocks import Block, Boxes, Column, Note, Prose, Rated, Section, Table
from core.model.fields import Reading
from core.model.history import Difference
from core.programs.catalog import all_figures, all_findings, catalog_of
from core.rules.findings import Finding, tally
from core.rules.verdicts import Status
from core.values.dates import show_date
from reports.documents.catalog import line_title
from reports.filing import letters
from reports.filing.practice import Practice, my_practice
from reports.filing.rechecking import PAGES_DISAGREE, Recheck
from reports.filing.verifying import State, read_certificates, verify
from ui import preferences
from ui.background import in_background, wait_for_drive
from ui.dialogs import messages
from ui.dialogs.signing import SAVE_SIGNED, save_signed_version
from ui.pages.page import BlockPage, Page
from ui.session import Session
from ui.widgets.basics import button, label, row, stack
from ui.widgets.preview import Preview
from ui.widgets.table_model import Marks
from worksheets.shared.site.practice import Role

_REMEMBERED = (letters.Reviewer.office, letters.Reviewer.name, letters.Reviewer.address)
_CERTIFICATES = "Public certificate (*.crt *.cer *.pem *.der)"
_LOOKS = {"altered": Status.NOT_MET, "unsigned": Status.NEEDS_INPUT, "unaltered": Status.ADVICE, "trusted": Status.MET}


class LetterDialog(QDialog):
    def __init__(self, parent: QWidget, review: Recheck, practice: Practice, *, notice: bool) -> None:
        super().__init__(parent)
        self.review, self.practice, self.notice = review, practice, notice
        self.setWindowTitle("Notice to neighbors" if notice else "Completeness letter")
        form, fields = QFormLayout(), list(letters.Reviewer.fields.values())
        self.lines = {
            each: QLineEdit(preferences.recall(f"reviewer-{each.name}")) for each in (fields if notice else fields[:-2])
        }
        if practice.firm.name.value:
            self.lines[letters.Reviewer.office].setText(practice.firm.name.text)
            self.lines[letters.Reviewer.address].setText(practice.firm.address.text)
        reviewers, name = (
            [each.name.text for each in practice.people_who_are(Role.REVIEWER)],
            self.lines[letters.Reviewer.name],
        )
        name.setCompleter(QCompleter(reviewers, name))
        name.setText(name.text() or next(iter(reviewers), ""))
        self.lines[letters.Reviewer.dated].setText(show_date(date.today()))
        for field, line in self.lines.items():
            form.addRow(field.label, line)
        save = button("Save PDF…", self._save, "primary")
        save.setDefault(True)
        words = label("What you leave empty prints as a line to write on.", "muted")
        self.setLayout(stack(words, form, row(None, button("Cancel", self.reject), save), margins=(16, 16)))
        self.setMinimumWidth(560)

    def _save(self) -> None:
        reading = Reading(self.review.book)
        own = letters.Reviewer.new(**{each.name: each.read(line.text(), reading) for each, line in self.lines.items()})
        letter = (letters.neighbor_notice if self.notice else letters.completeness_letter)(
            self.review, own, self.practice
        )
        self.path = messages.save_as(self, self.windowTitle(), f"{self.windowTitle()}.pdf", messages.PDFS, letter)
        for each in _REMEMBERED:
            preferences.keep(f"reviewer-{each.name}", self.lines[each].text())
        self.accept()


def _differences(name: str, headings: Sequence[str], rows: Sequence[Difference], empty: str) -> Table[Difference]:
    columns = [Column[Difference](heading, itemgetter(index)) for index, heading in enumerate(headings)]
    return Table(name, rows, columns, empty=empty)


def _disagreements(review: Recheck) -> Section:
    rows = [
        (each.entry, str(each.page or ""), each.printed or "Nowhere", each.embedded) for each in review.disagreements
    ]
    widths = {"Entry": 3, "Page": 0.5, "Printed": 1, "In the data": 1}
    return Section(
        "Pages that disagree with the data", [Prose(PAGES_DISAGREE), Table("Disagreements", rows, _columns(widths))]
    )


def _columns(widths: Mapping[str, float]) -> list[Column[Sequence[str]]]:
    return [Column(heading, itemgetter(index), width=width) for index, (heading, width) in enumerate(widths.items())]


class ReviewPage(BlockPage):
    def __init__(self, session: Session, review: Recheck) -> None:
        self.review, actions = review, QWidget()
        notice = button("Notice to neighbors…", lambda: self._write(notice=True))
        letter = button("Completeness letter…", lambda: self._write(notice=False), "primary")
        buttons = [letter, *([notice] if letters.gives_notice(review) else [])]
        if review.verification.signers:
            buttons.append(button("Trust a certificate…", self._trust))
        if signed := review.verification.signed_version:
            buttons.append(button(SAVE_SIGNED, lambda: save_signed_version(self, review.name, signed)))
        actions.setLayout(row(*buttons, None))
        self._trusted: list[object] = []
        filing = review.filing
        edition = "DRAFT" if filing.draft else f"Revision {filing.revision}"
        site = catalog_of(review.book).site_name(review.book)[:40] or "Unnamed site"
        super().__init__(session, filing.report.title, f"{site} · {edition} · As of {review.book.as_of.text}", actions)

    def findings(self) -> Sequence[Finding] | None:
        """The panel is hidden where it would say that nothing is open beside an objection on this page."""
        listed = [each for each in all_findings(self.session.book) if each.status.rank <= Status.ADVICE.rank]
        return listed if any(each.status.is_open for each in listed) or not self.review.has_objections else None

    def refresh(self, marks: Marks) -> None:
        self.show_blocks(list(self._blocks()), marks)

    def _write(self, *, notice: bool) -> None:
        if (practice := wait_for_drive(self, "Waiting for Headland's data folder…", my_practice)).problem:
            messages.tell(self, f"{practice.problem} The letter will not have your letterhead.")
        if (dialog := LetterDialog(self, self.review, practice, notice=notice)).exec():
            self.session.reported.emit(f"Wrote {dialog.path}")

    def _trust(self) -> None:
        """For this review only: the next filing starts with none trusted."""
        review, title = self.review, "Trust a certificate that you had from the signer"
        trusted = [*self._trusted, *read_certificates(messages.choose_files(self, title, _CERTIFICATES))]
        found = in_background(self, "Checking the signatures…", lambda: verify(review.pdf, review.name, trusted))
        if [each.state for each in found.lines] == [each.state for each in review.verification.lines]:
            raise InputError("That vouches for no more of these signatures. Ask the signer for their .crt file.")
        self._trusted, self.review = trusted, review._replace(verification=found)
        self.refresh({})

    def _blocks(self) -> Iterator[Block]:
        review, book = self.review, self.session.book
        verification = review.verification
        wrong = {each.line for each in review.wrong_signers if verification.state is not State.ALTERED}
        lines = [
            (
                line_title(line.name),
                line.role.capitalize(),
                line.signer,
                show_date(line.signed_at.astimezone()) if line.signed_at else "",
                Rated(Status.NOT_MET, "Not the person named")
                if line.name in wrong
                else Rated(_LOOKS[line.state], line.state.label.capitalize()),
            )
            for line in verification.lines
        ]
        columns = _columns({"Line": 1.1, "Role": 0.8, "Signed by": 1.4, "On": 0.9, "Signature": 1.9})
        changed, headings = review.changed_values, ["Table", "Entry", "Yours", "The applicant's"]
        values = Section(
            "Rule values that the applicant changed", [_differences("Changed values", headings, changed, "None.")]
        )
        if review.disagreements:
            yield _disagreements(review)
        if changed:
            yield values
        said = [verification.summary, *verification.changes, *map(str, review.wrong_signers)]
        table = Table("Signatures", lines, columns, empty="")
        yield Section("Signatures", [*map(Prose, said), table, *map(Note, verification.notes)])
        figures = [Boxes(list(all_figures(book).values()))] if all_figures(book) else []
        caveat = Note("The data embedded in the PDF is what is checked. Prose, maps and attachments are yours to read.")
        yield Section("Checked again with your rule tables", [*figures, Prose(f"{tally(all_findings(book))}."), caveat])
        if not changed:
            yield values
        moved = _differences(
            "Changed findings",
            ["Requirement", "Citation", "As filed", "With your tables"],
            review.changed_findings,
            "None.",
        )
        yield Section("Findings that differ from those filed", [moved])


class PdfPage(Page):
    def __init__(self, session: Session, review: Recheck) -> None:
        super().__init__(session)
        preview = Preview()
        self.setLayout(stack(preview, margins=(18, 14)))
        preview.load(review.name, review.pdf)

    def refresh(self, marks: Marks) -> None:
        """A filing does not change."""
