"""What checking a file gives, whether it is a workbook, its JSON or a Headland PDF, and how two of those differ."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from core import limits
from core.errors import InputError
from core.files import faults
from core.files.attachments import FileReader
from core.files.disk import read_file
from core.model.book import Book, Extent
from core.programs.catalog import Deadline, all_figures, all_findings, coming_deadlines
from core.programs.comparing import Comparison, figure_differences, finding_differences, input_differences
from core.programs.entries import ENTRIES
from core.rules.findings import Finding, worst_status
from core.rules.verdicts import Status
from core.storage import exchange
from core.storage.workbook import SUFFIX, Workbook, adopt_checks
from core.values.quantities import Quantity
from worksheets.catalog import CATALOG

if TYPE_CHECKING:
    from reports.documents.definition import Report


class Source(NamedTuple):
    book: Book
    read_file: FileReader
    content: Callable[[], exchange.Content]


def load_json(path: Path) -> exchange.Content:
    return exchange.load(CATALOG, read_file(path, limits.DOCUMENT_BYTES), path.name)


def is_pdf(path: Path) -> bool:
    return path.suffix.lower() == ".pdf"


@contextmanager
def reading(path: Path, as_of: date | None = None) -> Iterator[Source]:
    """A workbook or its JSON, which is not changed."""
    if is_pdf(path):
        raise InputError(f"{path.name} is a PDF, not a workbook.")
    if path.suffix.lower() == ".json":
        content = load_json(path)
        book = adopt_checks(Book(CATALOG, content.records, date.today(), as_of)).frozen()
        yield Source(book, content.files.__getitem__, lambda: replace(content, records=list(book)))
        return
    with closing(Workbook(path, CATALOG, write=False, as_of=as_of)) as workbook:
        yield Source(workbook.book.frozen(), workbook.store.file, workbook.content)


class Results(NamedTuple):
    book: Book
    report: Report | None = None
    """A filing holds only this report's part of its workbook."""

    @classmethod
    def of(cls, path: Path, as_of: date | None = None) -> Results:
        if is_pdf(path):
            from reports.documents.embedded import read_embedded

            filing = read_embedded(CATALOG, read_file(path, limits.DOCUMENT_BYTES), path.name)
            return cls(filing.book.copy(as_of=as_of), filing.report)
        with reading(path, as_of) as source:
            return cls(source.book)

    @property
    def figures(self) -> Mapping[str, Quantity]:
        return self.report.figures_of(self.book) if self.report else all_figures(self.book)

    @property
    def findings(self) -> Sequence[Finding]:
        if self.report is None:
            return all_findings(self.book)
        return [*ENTRIES.findings(self.book), *self.report.findings_of(self.book)]

    @property
    def status(self) -> Status:
        """The worst that is open, or else met."""
        unsettled = [each for each in self.findings if each.status.is_open]
        return worst_status(unsettled) if unsettled else Status.MET

    @property
    def deadlines(self) -> Sequence[Deadline]:
        return [] if self.report else coming_deadlines(self.book)

    def as_filed(self, report: Report) -> Results:
        """What this workbook would put in that report."""
        from reports.documents.printout import Printout

        return Results(self.book.copy(records=Printout(self.book, report).records, extent=Extent.FILING), report)


def compare(old: Results, new: Results) -> Comparison:
    """Beside a filing, a workbook is cut down to what the same report would hold."""
    if old.report and not new.report:
        new = new.as_filed(old.report)
    elif new.report and not old.report:
        old = old.as_filed(new.report)
    return Comparison(
        input_differences(old.book, new.book, settings=old.report is None),
        figure_differences(old.figures, new.figures),
        finding_differences(old.findings, new.findings),
    )


def files_in(paths: Iterable[Path]) -> Iterator[Path]:
    """A folder stands for the workbooks in it and below it."""
    for path in paths:
        found = (each for each in path.rglob("*") if each.suffix.lower() == SUFFIX and not each.name.startswith("."))
        yield from (sorted(found) or [path]) if os.path.isdir(path) else [path]  # noqa: PTH112


def checked(path: Path, as_of: date | None = None) -> Results:
    """For one of many files, where even an error of Headland's own must not stop the rest."""
    if os.path.isdir(path):  # noqa: PTH112
        raise InputError(f"{path} holds no workbook.")
    try:
        results = Results.of(path, as_of)
        _ = results.findings, results.figures, results.deadlines
    except InputError:
        raise
    except Exception as error:
        faults.note(error)
        raise InputError(f"{path.name} could not be checked: Headland met an error of its own ({error!r}).") from error
    return results
