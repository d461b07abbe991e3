"""A workbook's whole content, and its JSON form."""

from __future__ import annotations

import base64
import binascii
import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import pydantic
from pydantic_core import to_json
from typing_extensions import TypedDict

from core.errors import InputError, quoted
from core.files.attachments import FileReader, digest, is_picture
from core.model.book import Settings
from core.model.fields import complaint
from core.model.history import HistoryEntry
from core.model.passages import Passage
from core.model.records import Record, row_type
from core.programs.catalog import Catalog
from core.storage.json_text import read_json
from core.storage.versions import FORMAT_VERSION

FORMAT = "headland-workbook"


@dataclass(frozen=True)
class Content:
    records: Sequence[Record]
    files: Mapping[str, bytes] = field(default_factory=dict)
    history: Sequence[HistoryEntry] = ()

    @classmethod
    def of(cls, records: Sequence[Record], read_file: FileReader, history: Sequence[HistoryEntry] = ()) -> Content:
        """Gather these records with the files that they attach, and no other file."""
        attached = dict.fromkeys(each.sha256 for record in records for each in record.attachments())
        return cls(records, {sha256: read_file(sha256) for sha256 in attached}, history)


class _Document(pydantic.BaseModel, extra="forbid", defer_build=True):
    format: Literal["headland-workbook"]
    version: int
    tables: dict[str, list[Any]]
    files: dict[str, str] = {}
    history: list[HistoryEntry] = []


def tables_to_json(records: Iterable[Record]) -> dict[str, list[dict[str, Any]]]:
    tables = defaultdict(list)
    for record in records:
        tables[record.table].append(record.to_json())
    return dict(tables)


def json_bytes(document: object) -> bytes:
    return to_json(document, indent=1) + b"\n"


def dump(content: Content) -> bytes:
    return json_bytes(
        {
            "format": FORMAT,
            "version": FORMAT_VERSION,
            "tables": tables_to_json(content.records),
            "files": {sha256: base64.b64encode(data).decode() for sha256, data in sorted(content.files.items())},
            "history": [entry.model_dump(mode="json") for entry in content.history],
        }
    )


def invalid(name: str, where: str, error: ValueError) -> InputError:
    cause = complaint(error) if isinstance(error, pydantic.ValidationError) else str(error)
    return InputError(f"{name} cannot be read{where}: {cause}.")


def read_records(
    catalog: Catalog, rows: Iterable[tuple[str, object]], name: str, version: int = FORMAT_VERSION
) -> list[Record]:
    """Records from stored rows, migrated from their format. What is not understood is refused, never dropped."""
    records: dict[tuple[str, str], Record] = {}
    for table, row in rows:
        if (kind := catalog.tables.get(table)) is None:
            raise InputError(f"{name} has a table {quoted(table)} that is unknown to this version of Headland.")
        try:
            record = kind.from_json(row)
        except ValueError as error:
            raise invalid(name, f" in the table “{kind.title}”", error) from error
        if version == 1:
            record = record.from_format_1()
        if records.setdefault((table, record.id), record) is not record:
            raise InputError(f"{name} has two rows with the id {quoted(record.id)} in the table “{kind.title}”.")
    for record in records.values():
        _check_references(catalog, record, records, name)
    return list(records.values())


def table_rows(tables: Mapping[str, Sequence[object]]) -> list[tuple[str, object]]:
    return [(table, row) for table, rows in tables.items() for row in rows]


def load(catalog: Catalog, data: bytes, name: str) -> Content:
    try:
        members = read_json(data, name, FORMAT, "a Headland workbook")
        if "history" in members:
            # Its only bare decimals are corners on the map, which would otherwise be written out again as text.
            members["history"] = json.loads(json.dumps(members["history"], default=float))
        document = _Document.model_validate(members)
        files = {sha256: base64.b64decode(text, validate=True) for sha256, text in document.files.items()}
    except (pydantic.ValidationError, binascii.Error, ValueError) as error:
        raise invalid(name, "", error) from error
    records = read_records(catalog, table_rows(document.tables), name, document.version)
    if not any(isinstance(record, Settings) and record.programs.value for record in records):
        raise InputError(f"{name} names no program in its table “{Settings.title}”.")
    intact = {sha256 for sha256, content in files.items() if digest(content) == sha256}
    for attachment in (attachment for record in records for attachment in record.attachments()):
        if attachment.sha256 not in intact:
            raise InputError(f"{name} lacks the attachment {quoted(attachment.name)}, or holds a damaged copy.")
    passages = (value for record in records for value in record.values.values() if type(value) is Passage)
    for picture in (picture.file for passage in passages for picture in passage.pictures()):
        if not is_picture(files[picture.sha256]):
            raise InputError(f"{name} has a picture {quoted(picture.name)} that is not a JPEG or PNG file.")
    return Content.of(records, files.__getitem__, document.history)


def schema(catalog: Catalog) -> dict[str, Any]:
    """The JSON Schema of the `tables` member."""
    members = {table: list[row_type(kind)] for table, kind in catalog.tables.items()}  # type: ignore[misc]
    tables = TypedDict("Tables", members, total=False)  # type: ignore[misc]
    return pydantic.TypeAdapter(tables).json_schema()


def _check_references(catalog: Catalog, record: Record, records: Mapping[tuple[str, str], Record], name: str) -> None:
    for link in catalog.links_from[record.table]:
        if (id := record.values.get(link.name)) is not None and (link.to.table, id) not in records:
            raise InputError(
                f"{name} has a row in “{record.title}” whose “{link.label}”, {quoted(id)}, does not exist."
            )
    if isinstance(record, Settings) and (
        unknown := [p for p in record.programs.value or () if p not in catalog.programs]
    ):
        raise InputError(f"{name} uses the program {quoted(unknown[0])}, which this version of Headland lacks.")
