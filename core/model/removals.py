"""What an edit takes out of a workbook, in words, so that the user can be told before it is made."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from core.model.book import Change
from core.model.edits import Edit
from core.model.explanations import Explanation
from core.model.fields import FilesField
from core.model.records import Form, Record

_FILES_NAMED = 3


def losses(edit: Edit, besides: type[Record] | None = None) -> list[str]:
    """List everything that the edit removes, unlinks or empties, table by table. Call it before applying the edit.

    The phrases have no full stop: `6 rows of Crops are removed`, `9 rows of Applications lose their “Field”`,
    `1 attachment in Lime receipts is removed (March.pdf)`. The caller counts the removed rows of `besides` itself, so
    they are left out, but the attachments and private entries that go with them are not.
    """
    by_table = defaultdict[type[Record], list[Change]](list)
    for change in edit.changes():
        by_table[type(change.record)].append(change)
    notes = sum(new is None for _, new in by_table.pop(Explanation, ()))
    phrases: list[str] = []
    for kind in filter(by_table.__contains__, edit.book.catalog.tables.values()):
        changes = by_table[kind]
        removed = [old for old, new in changes if old and not new]
        if removed and kind is not besides and not issubclass(kind, Form):
            nouns = ("map shape", "map shapes") if kind.drawn else (f"row of {kind.title}", f"rows of {kind.title}")
            phrases.append(_removed(len(removed), *nouns))
        phrases += _emptied_entries(kind, changes)
        phrases += _private_entries(kind, removed)
        phrases += _attachments(kind, changes)
    return [*phrases, _removed(notes, "note on a finding", "notes on findings")] if notes else phrases


def _removed(count: int, singular: str, plural: str) -> str:
    return f"1 {singular} is removed" if count == 1 else f"{count:,} {plural} are removed"


def _filled(record: Record | None) -> set[str]:
    return {*record.values, *record.unreadable} if record else set()


def _emptied_entries(kind: type[Record], changes: Sequence[Change]) -> Iterator[str]:
    """Describe the entries that become blank in rows that stay. Entries that the same rows lose share a phrase."""
    is_form = issubclass(kind, Form)
    emptied = {old.id: _filled(old) - _filled(new) for old, new in changes if old and (new or is_form)}
    labels_by_rows = defaultdict[tuple[str, ...], list[str]](list)
    for name, field in kind.fields.items():
        rows = tuple(id for id, names in emptied.items() if name in names)
        if rows and not isinstance(field, FilesField):
            labels_by_rows[rows].append(f"“{field.label}”")
    for rows, labels in labels_by_rows.items():
        if is_form:
            subject = f"{kind.title} loses its"
        elif len(rows) == 1:
            subject = f"1 row of {kind.title} loses its"
        else:
            subject = f"{len(rows):,} rows of {kind.title} lose their"
        yield f"{subject} {', '.join(labels)}"


def _private_entries(kind: type[Record], removed: Sequence[Record]) -> Iterator[str]:
    """Describe the private entries of removed rows, which no export holds a copy of."""
    for name, field in kind.fields.items():
        if field.private and not isinstance(field, FilesField) and (count := sum(name in _filled(r) for r in removed)):
            where = f"under “{field.label}” in {kind.title}"
            yield _removed(count, f"private entry {where}", f"private entries {where}")


def _attachments(kind: type[Record], changes: Sequence[Change]) -> Iterator[str]:
    names = [
        attachment.name
        for old, new in changes
        for attachment in (old.attachments() if old else ())
        if not (new and attachment in new.attachments())
    ]
    if names:
        distinct = list(dict.fromkeys(names))
        listed = ", ".join(distinct[:_FILES_NAMED]) + (" and others" if len(distinct) > _FILES_NAMED else "")
        yield f"{_removed(len(names), f'attachment in {kind.title}', f'attachments in {kind.title}')} ({listed})"
