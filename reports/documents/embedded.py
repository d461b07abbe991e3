"""The JSON that a Headland PDF carries: which report it is, its signature lines, and the values that it prints."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from functools import cached_property

import pydantic

from core.errors import InputError
from core.model.book import Book, Extent, Settings
from core.programs.catalog import Catalog
from core.storage.exchange import invalid, json_bytes, read_records, table_rows, tables_to_json
from core.storage.versions import FORMAT_VERSION
from reports.documents.catalog import report_as_embedded
from reports.documents.definition import Report
from reports.documents.envelope import FORMAT, OnForm, embedded_source, read_envelope
from reports.documents.printout import Printout
from reports.signatures.names import same_person


@dataclass(frozen=True)
class Embedded:
    report: Report
    revision: int
    draft: bool
    lines: dict[str, str]
    """The role that signs each line."""
    book: Book
    source: bytes
    form: OnForm | None = None

    @cached_property
    def printout(self) -> Printout:
        return Printout(self.book, self.report)

    def name_under(self, line: str) -> str | None:
        """The person who is named under a line, or None if it is not one of the report's lines."""
        signatures = self.printout.signatures
        same_role = (each for each in signatures if each.role == self.lines.get(line))
        signature = next((each for each in signatures if each.line == line), next(same_role, None))
        return signature.signer[0].text if signature else None

    def other_names(self, lines: Iterable[str], signer: str) -> list[str]:
        """The names printed under these lines that are not the signer's."""
        printed = dict.fromkeys(map(self.name_under, lines))
        return [name for name in printed if name is not None and not same_person(name, signer)]


def embed(printout: Printout, revision: int, form: OnForm | None = None) -> bytes:
    return json_bytes(
        {
            "format": FORMAT,
            "version": FORMAT_VERSION,
            "report": printout.report.name,
            "subject": printout.report.subject,
            "revision": revision,
            "draft": bool(printout.lacking),
            "lines": {signature.line: signature.role for signature in printout.signatures},
            **({"form": form.model_dump()} if form else {}),
            "tables": tables_to_json(printout.records),
        }
    )


def parse_embedded(catalog: Catalog, source: bytes, name: str) -> Embedded:
    try:
        envelope = read_envelope(source, name)
    except pydantic.ValidationError as error:
        raise invalid(name, "", error) from error
    if (report := report_as_embedded(envelope.report, envelope.subject)) is None:
        raise InputError(f"{name} is a report that this version of Headland does not have.")
    records = read_records(catalog, table_rows(envelope.tables), name, envelope.version)
    book = Book(catalog, records, date.today(), extent=Extent.FILING).frozen()
    return Embedded(
        report,
        envelope.revision,
        envelope.draft,
        envelope.lines,
        book,
        source,
        envelope.form,
    )


def read_embedded(catalog: Catalog, pdf: bytes, name: str) -> Embedded:
    if (source := embedded_source(pdf, name)) is None:
        raise InputError(f"{name} was not made by Headland, or was saved again without its data.")
    return parse_embedded(catalog, source, name)


def identity_of(book: Book) -> str:
    return book.form(Settings).identity.text
