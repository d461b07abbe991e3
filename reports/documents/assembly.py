"""A whole document, ready for any writer: a report's own parts, with its notices and its closing section."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, Protocol

from core.model.conflicts import Settlement
from core.model.history import Difference
from core.programs.catalog import catalog_of
from reports.documents.basis import exceptions_and_basis, text_table
from reports.documents.common import SOME_UNCHECKED
from reports.documents.embedded import identity_of
from reports.documents.parts import Contents, Cover, Letter, Part, Prose, Section, Tone
from reports.documents.printout import Printout
from reports.documents.wording import Wording


class Amendment(NamedTuple):
    approved_revision: int
    changes: Sequence[Difference]


class Printable(Protocol):
    """What a writer needs in order to draw some parts. A `Document` is one, and so is a letter that is no filing."""

    @property
    def parts(self) -> Sequence[Part]: ...

    wording: Wording
    edition: str
    is_draft: bool


class Document:
    def __init__(
        self, printout: Printout, revision: int | None, amendment: Amendment | None = None, warnings: Sequence[str] = ()
    ) -> None:
        """A copy that is never signed, such as a Word file, has no revision."""
        self.printout, self.wording = printout, Wording(printout)
        self.site = catalog_of(printout.book).site_name(printout.book)
        self.is_draft = bool(printout.lacking)
        self.revision = revision
        self.edition = "DRAFT" if self.is_draft else "Unsigned copy" if revision is None else f"Revision {revision}"
        notices = [*self._notices(), *(Prose(each, tone=Tone.WARNING) for each in warnings)]
        parts = [
            replace(each, parts=[*each.parts, *notices]) if isinstance(each, Cover) else each for each in printout.parts
        ]
        parts = [
            replace(each, letterhead=printout.letterhead) if isinstance(each, Cover | Letter) else each
            for each in parts
        ]
        if amendment:
            front = max(index for index, each in enumerate(parts) if isinstance(each, Cover | Contents))
            parts.insert(front + 1, _changes(amendment))
        self.parts: list[Part] = [*parts, *exceptions_and_basis(printout)]

    def _notices(self) -> Iterator[Prose]:
        printout, report = self.printout, self.printout.report
        if count := len(printout.lacking):
            words = f"DRAFT. {report.draft_cause.capitalize()} ({count} in all), so this cannot be signed."
            yield Prose(words, tone=Tone.WARNING)
        notes = [
            f"{report.authority.removesuffix('.')}. {self.edition}, as of {printout.book.as_of.text}.",
            report.notice,
        ]
        if count := len(printout.settled):
            notes.append(
                f"It uses entries that another source in the workbook disagrees with ({count} in all). Each is "
                f"marked “(kept)”, and listed with both values and the reason under “{Settlement.title}”."
            )
        if report.reviewed and printout.unverified:
            notes.append(SOME_UNCHECKED)
        notes.append(f"Made with Headland from workbook {identity_of(printout.book)}.")
        yield Prose(" ".join(filter(None, notes)), tone=Tone.NOTE)


def _changes(amendment: Amendment) -> Section:
    compared = Prose(f"Compared with revision {amendment.approved_revision}, which was approved.", tone=Tone.NOTE)
    changes = text_table({"Where": 1.2, "Entry": 1.2, "As approved": 1.5, "Now": 1.5}, amendment.changes)
    return Section("What this amendment changes", [compared, changes], anchor="amendment", new_page=True)
