"""The closing section of a document, which hides nothing that bears on it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

from core.model.conflicts import Settlement
from core.model.records import Form, Record
from core.model.writing import PassageField
from core.rules.figures import Figure, figures_named
from core.rules.findings import tally
from core.rules.law import Check, Review, rule_tables, show_value
from core.values.traced import Place, Traced
from reports.documents.common import EXCEPTIONS_AND_BASIS, VIOLATIONS_AND_GAPS, findings_table
from reports.documents.entries import columns_of
from reports.documents.parts import Column, Cover, Part, Prose, Section, Table, Tone, Worded
from reports.documents.printout import Printout
from reports.documents.wording import Wording

OTHER_ENTRIES = "Other entries that the checks read"
_MOST_LISTED = 8
"""Past this many unchecked figures, they are counted by table and their values are left out."""
_MOST_ROWS_IN_WORDS = 12
"""Past this many rows of one kind, the other entries are a table instead of a paragraph."""


def exceptions_and_basis(printout: Printout) -> Iterator[Section]:
    parts = [
        *_exceptions(printout),
        *_kept_entries(printout),
        *_unchecked_figures(printout),
        *_changed_figures(printout),
        *_measured_on_the_map(printout),
        *_other_inputs(printout),
    ]
    is_long = any(isinstance(each, Cover) and each.own_page for each in printout.parts)
    if parts:
        yield Section(EXCEPTIONS_AND_BASIS, parts, anchor="basis", new_page=is_long and bool(printout.signatures))


def text_table(headings: dict[str, float], rows: Sequence[Sequence[str]]) -> Table[Sequence[str]]:
    """A table of plain text, given each column's heading and width."""

    def column_at(index: int, heading: str) -> Column[Sequence[str]]:
        return Column(heading, lambda row: row[index], width=headings[heading])

    return Table(rows, [column_at(index, heading) for index, heading in enumerate(headings)])


def _exceptions(printout: Printout) -> Iterator[Part]:
    """The open findings, and any other that the user has explained."""
    if not printout.report.reviewed:
        return
    shown = [each for each in printout.own_findings if each.status.is_open or each.explanation.text.value]
    checked = f"Checked as of {printout.book.as_of.text}."
    is_log = any(isinstance(part, Section) and part.title == VIOLATIONS_AND_GAPS for part in printout.parts)
    if listed_above := [each for each in shown if is_log and each.status.is_open]:
        checked += f" What is open is listed above the signature, under “{VIOLATIONS_AND_GAPS}”: {tally(listed_above)}."
        shown = [each for each in shown if not each.status.is_open]
    if shown:
        in_order = sorted(shown, key=lambda finding: finding.status.rank)
        yield Section("Exceptions", [Prose(checked, tone=Tone.NOTE), findings_table(in_order)])
    else:
        yield Prose(checked if listed_above else f"{checked} No requirement that this document covers is open.")
    if printout.related_findings:
        yield Section("Open elsewhere, for the same structures", [findings_table(printout.related_findings)])


def _kept_entries(printout: Printout) -> Iterator[Part]:
    rows = [
        (printout.book.describe(it.place), it.used_text, it.other_with_source, each.reason.text)
        for each in printout.settled
        for it in [each.conflict]
    ]
    if rows:
        yield Section(Settlement.title, [text_table({"Entry": 2, "Used": 1, "Not used": 1.6, "Reason": 3}, rows)])


def _unchecked_figures(printout: Printout) -> Iterator[Part]:
    if printout.unverified:
        warning = (
            "These were recalled by a language model, and nobody has yet compared them with the published rule. "
            "Whatever rests on them is provisional."
        )
        tables = [list(figures) for _, figures in groupby(printout.unverified, lambda figure: figure.table)]
        with_values = sum(not figure.is_wording for figure in printout.unverified) <= _MOST_LISTED
        cited = [_in_words(each, with_values=with_values) for each in tables if not each[-1].is_wording]
        provisions = dict.fromkeys(each[0].table.shipped.citation for each in tables if each[0].is_wording)
        if provisions:
            cited.append(f"The wording of these is not checked: {'; '.join(provisions).removesuffix('.')}.")
        yield Section("Figures that nobody has checked", [Prose(" ".join([warning, *cited]), tone=Tone.NOTE)])


def _in_words(figures: Sequence[Figure], *, with_values: bool) -> str:
    """One table's title and citation, with these figures of it or their number."""
    table, cells = figures[0].table.shipped, [figure for figure in figures if not figure.is_wording]
    listed = [each.amount if each.label == table.title else f"{each.label}, {each.amount}" for each in cells]
    values = "; ".join(listed) if with_values else f"{len(cells)} figure{'s' * (len(cells) > 1)}"
    return f"{table.title} ({table.citation}): {values}."


def _changed_figures(printout: Printout) -> Iterator[Part]:
    parts: list[Part] = list(_who_checked(printout))
    if rows := list(_changed_values(printout)):
        parts.append(text_table({"Table": 1, "By": 1, "Values": 1.3}, rows))
    if parts:
        yield Section("Figures checked or changed", parts)


def _who_checked(printout: Printout) -> Iterator[Prose]:
    citations = defaultdict[str, list[str]](list)
    for figure in figures_named(printout.book, (source for source in printout.recalled if source.checked)):
        if check := figure.check:
            note = f" ({check.note.text})" if check.note.text else ""
            citations[f"{check.by.text} on {check.on.text}{note}"].append(figure.table.shipped.citation)
    for who, cited in citations.items():
        words = f"Compared with the published rule by {who}, {len(cited)} in all: {'; '.join(dict.fromkeys(cited))}"
        yield Prose(f"{words.removesuffix('.')}.", tone=Tone.NOTE)


def _changed_values(printout: Printout) -> Iterator[tuple[str, str, str]]:
    """Each correction and local value that the filing carries, beside the value as shipped."""
    carried = {record.rule_table.text for record in printout.records if isinstance(record, Review | Check)}
    for table in (table for id, table in rule_tables(printout.book).items() if id in carried):
        shipped, changes = table.shipped, defaultdict[str, list[str]](list)
        for cell in table.changed:
            if voucher := table.voucher(*cell):
                kind = "Local value" if voucher is table.local else "Corrected"
                signed = f"{kind}: {voucher.by.text}, {voucher.on.text}\n{voucher.note.text}".strip()
                changes[signed].append(
                    f"{shipped.cell_label(*cell)}: {show_value(table.value(*cell))} "
                    f"(as shipped: {show_value(shipped.shipped(*cell)) or 'none'})"
                )
        for signed, lines in changes.items():
            yield f"{shipped.title}\n{shipped.citation}", signed, "\n".join(lines)


def _measured_on_the_map(printout: Printout) -> Iterator[Part]:
    labels = dict.fromkeys(value.label.lower() for value in printout.values if value.remark)
    if labels:
        words = f"Where they were not entered, these were measured on the site map: {'; '.join(labels)}."
        yield Section("Measurements", [Prose(words, tone=Tone.NOTE)])


def _other_inputs(printout: Printout) -> Iterator[Part]:
    parts = list[Part]()
    for kind, group in groupby(printout.other_inputs, lambda place: type(place.record)):
        places = list(group)
        rows = {record: list(own) for record, own in groupby(places, lambda place: place.record)}
        if issubclass(kind, Form):
            parts.append(Prose(f"{kind.title}. ", _as_a_sentence(printout, [], places), tone=Tone.NOTE))
        elif len(rows) <= _MOST_ROWS_IN_WORDS:
            sentences = (
                _as_a_sentence(printout, [Place(row, each) for each in kind.key], own) for row, own in rows.items()
            )
            parts.append(Prose(f"{kind.title}.", *(span for each in sentences for span in (" ", each)), tone=Tone.NOTE))
        else:
            parts += [Prose(f"{kind.title}.", tone=Tone.NOTE), _rows_read(kind, places)]
    if parts:
        yield Section(OTHER_ENTRIES, parts)


def _as_a_sentence(printout: Printout, naming: Sequence[Place], places: Sequence[Place]) -> Worded:
    """One record's entries, as “Pond A (Length: 340 ft; Width: 240 ft).”"""
    wording = Wording(printout)

    def entries_at(some: Iterable[Place]) -> list[Traced[Any]]:
        return [
            field.within(printout.book, place.record) if isinstance(field, PassageField) else field.of(place.record)
            for place in some
            if (field := place.field)
        ]

    keys = {place.key for place in naming}
    names, entries = entries_at(naming), entries_at(place for place in places if place.key not in keys)
    name = ", ".join(filter(None, map(wording.text, names)))
    listed = "; ".join(f"{each.label}: {wording.text(each)}" for each in entries)
    words = f"{name} ({listed})" if name and listed else name or listed
    return Worded(f"{' '.join(words.split()).removesuffix('.')}.", [*names, *entries])


def _rows_read(kind: type[Record], places: Sequence[Place]) -> Table[Any]:
    used = {place.field for place in places}
    naming = kind.key or tuple(field for field in list(kind.fields.values())[:2] if field in used)
    fields = [*naming, *(each for each in kind.fields.values() if each in used - {*naming})]
    rows = list(dict.fromkeys(place.record for place in places))
    return Table(rows, columns_of(fields), lead=len(naming), sparse=True)
