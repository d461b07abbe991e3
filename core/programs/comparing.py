"""What differs between two workbooks, in the forms' own words. Rows are paired by name, never by id."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import filterfalse, zip_longest
from typing import Any, NamedTuple

from core.model.book import Book, Change, Settings
from core.model.edits import alters
from core.model.explanations import Explanation
from core.model.fields import Field, FilesField, LinkField
from core.model.filings import Filing
from core.model.history import Difference, changed_texts
from core.model.records import Form, Record, Slot
from core.rules.citing import is_clearance
from core.rules.findings import Finding
from core.rules.verdicts import Status
from core.values.numbers import with_unit
from core.values.quantities import Quantity


class Comparison(NamedTuple):
    inputs: Sequence[Difference]
    figures: Sequence[Difference]
    findings: Sequence[Difference]

    @property
    def differs(self) -> bool:
        return any(self)

    @property
    def parts(self) -> dict[str, Sequence[Difference]]:
        return {"Figures": self.figures, "Findings": self.findings, "Inputs": self.inputs}


def changes_between(old: Book, new: Book) -> list[Change]:
    """For two states of one workbook, where ids do pair the rows."""
    before, after = ({(record.table, record.id): record for record in book} for book in (old, new))
    changes = (Change(before.get(key), after.get(key)) for key in before | after)
    return [
        each
        for each in changes
        if not (
            each.old and each.new and each.old.values is each.new.values and each.old.unreadable is each.new.unreadable
        )
        and alters(each)
    ]


def _content(book: Book, record: Record, field: Field[Any, Any]) -> Hashable:
    value = record.values.get(field.name)
    if value is not None and isinstance(field, LinkField):
        return book.text(field.of(record))
    return record.unreadable.get(field.name) or (tuple(sorted(value.items())) if isinstance(value, dict) else value)


def _by_name(
    book: Book, kind: type[Record], fields: Sequence[Field[Any, Any]]
) -> dict[str, list[tuple[Hashable, Record]]]:
    rows = defaultdict[str, list[tuple[Hashable, Record]]](list)
    for record in filterfalse(is_clearance, book.rows(kind)):
        rows[book.name(record)].append((tuple(_content(book, record, each) for each in fields), record))
    return rows


def _unmatched(rows: Sequence[tuple[Hashable, Record]], others: Sequence[tuple[Hashable, Record]]) -> list[Record]:
    contents, left = [content for content, _ in others], []
    for content, record in rows:
        if content in contents:
            contents.remove(content)
        else:
            left.append(record)
    return left


def _row_differences(
    old: Book, new: Book, change: Change, fields: Iterable[Field[Any, Any]], where: str
) -> Iterator[Difference]:
    before, after = change
    whole = not (before and after) and not isinstance(change.record, Form)
    if whole and not isinstance(change.record, Slot):
        yield Difference(where, "The row", "listed" if before else "", "listed" if after else "")
    for field in (each for each in fields if not (whole and each in change.record.key)):
        if (before and _content(old, before, field)) != (after and _content(new, after, field)):
            texts = changed_texts(change, field, old, new)
            changed = " (another file)" if isinstance(field, FilesField) and texts[0] == texts[1] else ""
            yield Difference(where, field.heading, texts[0], texts[1] + changed)


def input_differences(old: Book, new: Book, *, settings: bool = True) -> list[Difference]:
    """Explanations are compared with the findings that they belong to."""
    found: list[Difference] = []
    for kind in old.catalog.tables.values():
        if kind in (Filing, Explanation) or (kind is Settings and not settings):
            continue
        fields = [each for each in kind.fields.values() if each is not Settings.identity]
        before, after = (_by_name(book, kind, fields) for book in (old, new))
        for name in before | after:
            ours, theirs = before.get(name, ()), after.get(name, ())
            where = kind.title if name == kind.title else f"{kind.title} · {name}"
            for pair in zip_longest(_unmatched(ours, theirs), _unmatched(theirs, ours)):
                found += _row_differences(old, new, Change(*pair), fields, where)
    return found


def figure_differences(old: Mapping[str, Quantity], new: Mapping[str, Quantity]) -> list[Difference]:
    def shown(figure: Quantity | None, other: Quantity | None) -> str:
        if figure is None or figure.value is None:
            return ""
        return with_unit(figure.shown() if other is None else figure.shown(other), figure.unit)

    pairs = [(old.get(key), new.get(key)) for key in {**old, **new}]
    return [
        Difference(
            "Figures",
            next(each.label for each in (after, before) if each is not None),
            shown(before, after),
            shown(after, before),
        )
        for before, after in pairs
        if getattr(before, "value", None) != getattr(after, "value", None)
    ]


def _standings(findings: Iterable[Finding]) -> dict[tuple[str, str], list[Finding]]:
    found = defaultdict(list)
    for each in findings:
        found[each.rule.id, each.subject_name].append(each)
    return found


def _standing(findings: Sequence[Finding]) -> tuple[str, str]:
    """What is compared, and what is shown. That a requirement is met, and by how much, is in the figures."""
    worst = min(findings, key=lambda each: each.status.rank, default=None)
    if worst is None:
        return "", ""
    note = f" Note: {text}" if (text := worst.explanation.text.value) else ""
    detail = f". {worst.message}" if worst.status.rank <= Status.ADVICE.rank else ""
    return f"{worst.status.label}{detail}{note}", f"{worst.status_words}{detail}{note}"


def finding_differences(old: Iterable[Finding], new: Iterable[Finding]) -> list[Difference]:
    before, after, quiet = _standings(old), _standings(new), {"", Status.MET.label, Status.NOT_APPLICABLE.label}
    found = []
    for key in before | after:
        (was, was_shown), (now, now_shown) = (_standing(side.get(key, ())) for side in (before, after))
        if was != now and not ({was, now} <= quiet and "" in (was, now)):
            finding = (after.get(key) or before[key])[0]
            found.append(Difference(finding.heading, finding.citation, was_shown, now_shown))
    return found
