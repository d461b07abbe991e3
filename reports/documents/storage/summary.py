"""The front of the storage design: its scope and standards, and what is required against what is provided."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from core.model.book import Book
from core.rules.declaring import Rule
from core.rules.findings import Finding
from core.rules.verdicts import Status
from core.values.quantities import Quantity
from reports.documents.parts import Bullets, Cell, Column, Marked, Part, Prose, Table, Tone, Worded
from reports.documents.sentences import in_a_series, stated, with_its_unit
from reports.documents.storage.opening import names_of
from reports.documents.storage.soils import cited, soil_rows
from worksheets.shared.site.animal_units import animal_units
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.balance import balance
from worksheets.storage.calc.cafo import is_cafo
from worksheets.storage.calc.levels import days_of_storage, maximum_operating_level, operating_volume, series_name
from worksheets.storage.calc.liner_criteria import criteria_of
from worksheets.storage.calc.sizing import days_required, end_of, volume_required
from worksheets.storage.calc.structures import basin_of, storages, unit_of
from worksheets.storage.records.construction import Construction
from worksheets.storage.records.structures import Design
from worksheets.storage.rules.cafo import cafo_storage
from worksheets.storage.rules.capacity import days_needed, operating_level, stays_below

_PROVISIONAL = "*"


class _Comparison(NamedTuple):
    what: str
    required: Cell
    provided: Cell
    result: Marked | str = ""
    source: Cell = ""


def _judged(what: str, required: Cell, provided: Cell, findings: Sequence[Finding]) -> _Comparison:
    """A row with the worst result of the findings on it. The table judges nothing itself."""
    if not findings:
        return _Comparison(what, required, provided)
    status = min((each.status for each in findings), key=lambda each: each.rank)
    result = Marked(status.label + _PROVISIONAL * any(each.unverified for each in findings), status)
    applied = dict.fromkeys(each.citation for each in findings if each.status is not Status.NOT_APPLICABLE)
    return _Comparison(what, required, provided, result, ", ".join(applied))


def scope(book: Book) -> Iterator[Part]:
    listed = in_a_series(
        [f"{book.name(each)} ({each.stage.text.lower() or 'status not given'})" for each in storages(book)]
    )
    yield Prose(
        "This report covers ",
        Worded(listed, [entry for each in storages(book) for entry in (each.name, each.stage)]),
        ". It works out the waste that a herd of ",
        stated(animal_units(book), "[animal units]"),
        " sends to storage, the level to which each storage may be filled and how long it lasts, and it records the "
        "soils, liners and quantities. It does not cover structural design or slope stability. "
        "The standards applied are:",
    )
    standards = [
        Prose("s. ATCP 51.18(5), Wis. Adm. Code, for capacity and the reserve"),
        Prose("s. NR 151.05(2), for the margin of safety and the design storm"),
        *([] if is_cafo(book).is_false else [Prose("s. NR 243.17, for a CAFO's days of storage")]),
        Prose("NRCS Agricultural Waste Management Field Handbook (AWMFH), chapter 10, for the volumes of waste"),
    ]
    yield Bullets([*standards, *_designed_to(book), *_liner_criteria(book)])


def _designed_to(book: Book) -> Iterator[Prose]:
    """The standards that the engineer names, each once, with the storages that follow them."""
    entries = {each: book.slot(Construction, each).standards for each in storages(book)}
    for words in dict.fromkeys(entry.text for entry in entries.values() if entry.text):
        same = [each for each, entry in entries.items() if entry.text == words]
        names = in_a_series([book.name(each) for each in same])
        yield Prose(Worded(f"{words}, for {names}", [entries[each] for each in same]))


def _liner_criteria(book: Book) -> Iterator[Prose]:
    held = {each: criteria for each in storages(book) if (criteria := criteria_of(book, each))}
    for criteria in dict.fromkeys(held.values()):
        names = names_of(book, [each for each in held if held[each] == criteria])
        yield Prose(cited(criteria), ", for the soils and separations of ", names)


def required_and_provided(book: Book, findings: Sequence[Finding]) -> Iterator[Part]:
    rows = [
        (book.name(structure) * (index == 0), comparison)
        for structure in storages(book)
        for index, comparison in enumerate(_comparisons(book, structure, findings))
    ]

    columns: list[Column[tuple[str, _Comparison]]] = [
        Column("Storage", lambda row: row[0], width=1),
        Column("Item", lambda row: row[1].what, width=2.3),
        Column("Required", lambda row: row[1].required, numeric=True, width=1.55),
        Column("Provided", lambda row: row[1].provided, numeric=True, width=1.35),
        Column("Result", lambda row: row[1].result, width=0.65),
        Column("Source, or what governs", lambda row: row[1].source, width=2.2),
    ]
    is_starred = any(isinstance(each.result, Marked) and _PROVISIONAL in each.result.words for _, each in rows)
    yield Table(rows, columns, caption="Required and provided")
    yield Prose(
        "The design capacity, or operating volume, lies between the solids and the maximum operating level, or a lower "
        "marker. Levels are heights above the floor.",
        f" {_PROVISIONAL} It rests on figures that nobody has checked, which are listed at the end." * is_starred,
        tone=Tone.NOTE,
    )


def _comparisons(book: Book, structure: Structure, findings: Sequence[Finding]) -> Iterator[_Comparison]:
    def judged_by(*rules: Rule) -> list[Finding]:
        return [each for each in findings if each.rule in rules and each.subject == structure]

    capacity, last = with_its_unit(operating_volume(book, structure)), end_of(book, structure)
    if last is structure:
        judged = judged_by(days_needed, cafo_storage)
        yield _judged("Design capacity", with_its_unit(volume_required(book, last)), capacity, judged)
        together = "" if series_name(book, last) == book.name(last) else f", {series_name(book, last)}"
        required, provided = with_its_unit(days_required(book, last)), with_its_unit(days_of_storage(book, last))
        yield _judged(f"Days of storage{together}", required, provided, judged)
    else:
        yield _Comparison("Design capacity", f"With {book.name(last)}", capacity)
    if basin_of(book, structure):
        highest, marker = maximum_operating_level(book, structure), book.slot(Design, structure).marker
        marked = "Not marked" if marker.is_blank else with_its_unit(marker)
        yield _judged("Operating level", with_its_unit(highest, "at most "), marked, judged_by(operating_level))
    if (balanced := judged_by(stays_below)) and (periods := balance(book, structure).periods):
        peak = Quantity(max(each.peak for each in periods)).named("Peak", unit_of(book, structure), 0)
        limit = with_its_unit(operating_volume(book, structure), "at most ")
        yield _judged("Peak of the monthly balance", limit, with_its_unit(peak), balanced)
    for row in soil_rows(book, structure):
        yield _Comparison(row.label, row.required, row.provided, row.result, row.governed_by)
