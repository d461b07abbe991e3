"""A copy of an open workbook, even once its file is gone or has been overwritten."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress

from core.errors import InputError
from core.files.attachments import Attachment
from core.model.filings import Filing
from core.model.records import Record
from core.storage.backups import backups_of
from core.storage.exchange import Content
from core.storage.store import Store
from core.storage.workbook import Workbook


def rescued(workbook: Workbook, records: Sequence[Record]) -> tuple[Content, list[Attachment]]:
    """These records with their files, and the attachments that neither the workbook nor a backup still gives."""
    files, history = dict(workbook.added_files), None
    wanted = {each.sha256: each for record in records for each in record.attachments()}
    for store in _stores(workbook):
        with suppress(InputError):
            history = store.history() if history is None else history
        with suppress(InputError):
            for sha256 in store.digests():
                with suppress(InputError):
                    files[sha256] = files.get(sha256) or store.file(sha256)
        if history is not None and wanted.keys() <= files.keys():
            break
    lost = {sha256: each for sha256, each in wanted.items() if sha256 not in files}
    return Content(list(_without(records, set(lost))), files, history or ()), list(lost.values())


def _stores(workbook: Workbook) -> Iterator[Store]:
    yield workbook.store
    for path in backups_of(workbook.path):
        with suppress(InputError), closing(Store.open(path)) as backup:
            yield backup


def _without(records: Iterable[Record], lost: set[str]) -> Iterator[Record]:
    for record in records:
        if any(each.sha256 in lost for each in record.attachments()):
            if isinstance(record, Filing):
                continue
            for name, value in record.values.items():
                record = record.with_value(field := record.fields[name], field.without_files(value, lost))
        yield record
