"""What holds for any entries in any program. Every run draws the same ones."""

import csv
import io
import json
from datetime import date
from decimal import Decimal
from functools import cache
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import InputError
from core.files.attachments import inspect_attachment
from core.importing.delimited import text_grid
from core.importing.request import ImportRequest
from core.importing.sources import read_grids
from core.model.edits import Edit
from core.model.fields import TextField
from core.model.records import Slot
from core.model.writing import PassageField
from core.programs.catalog import all_findings
from core.rules.checking import rule_findings
from core.rules.verdicts import Status
from core.storage import exchange
from core.storage.examples import example_content
from core.storage.workbook import Workbook, create_workbook
from core.values.dates import DateOrder, parse_date
from core.values.numbers import Notation, parse_number
from tests.support import valid_texts
from tests.worksheets.support import findings_under
from tests.writing import formatted, photograph
from tools.entry import Typist
from worksheets.catalog import CATALOG
from worksheets.shared.site.herd import HerdGroup

EXAMPLE_OF = {"siting": "dairy", "spreading": "dairy", "compost": "compost", "septage": "septage"}
ODD_TEXTS = ["", "lots", "-0", "1,200.50", "P₂O₅ “ü” 🐄", 'a"b\\c\nd', "=1+1", "\0", "6/7/17", "7:30 AM"]


@cache
def example(program):
    return example_content(CATALOG, EXAMPLE_OF[program])


@given(st.integers(0, 10**12), st.text("0123456789", max_size=6), st.sampled_from([",.", ".,", " .", " ,"]))
def test_a_number_is_read_in_its_notation_and_never_as_another(whole, decimals, marks):
    group, mark = marks
    text, number = f"{whole:,}".replace(",", group) + mark * bool(decimals) + decimals, Decimal(f"{whole}.{decimals}")
    assert parse_number(text, notation=Notation.POINT if mark == "." else Notation.COMMA) == number
    try:
        assert parse_number(text, notation=Notation.UNKNOWN) == number
    except InputError as error:
        assert "could mean" in str(error)


@given(st.dates(date(1800, 1, 1), date(2199, 1, 1)))
def test_a_date_is_read_in_its_order_and_never_as_another(day):
    american, european = f"{day.month}/{day.day}/{day.year}", f"{day.day}.{day.month}.{day.year}"
    assert parse_date(american) == parse_date(day.isoformat()) == parse_date(european, order=DateOrder.DMY) == day
    if day.day > 12 or day.day == day.month:
        assert parse_date(european) == day
    else:
        with pytest.raises(InputError, match="day or the month"):
            parse_date(european)


CELLS = st.text(st.sampled_from('aé₂ 1,;\t|"\r\n\x0b\u2028'), max_size=6).map(lambda text: text.lstrip(" "))


@given(
    st.lists(st.lists(CELLS, min_size=2, max_size=4), max_size=5),
    st.sampled_from(",;\t|"),
    st.sampled_from(["\r\n", "\n", "\r"]),
)
def test_any_cells_come_back_from_a_csv_file(rows, delimiter, ending):
    csv.writer(text := io.StringIO(), delimiter=delimiter, lineterminator=ending, quoting=csv.QUOTE_ALL).writerows(rows)
    assert text_grid(text.getvalue(), "it", delimiter).rows == rows


@given(st.sampled_from([b"", b"Animal type,Head\n", b"PK\x03\x04", b"\xff\xfe"]), st.binary(max_size=40))
def test_any_bytes_are_planned_or_refused(tmp_path_factory, start, rest):
    (path := tmp_path_factory.getbasetemp() / "any.csv").write_bytes(start + rest)
    try:
        plan = ImportRequest(Typist().book, HerdGroup, read_grids(path)).plan()
    except InputError as error:
        assert "\n" not in str(error)
    else:
        assert plan.refusals or plan.edit.changes() == []


def any_edit(book, program, random):
    kind = random.choice([each for each in CATALOG.programs[program].tables if book.rows(each)])
    row, edit = random.choice(book.rows(kind)), Edit(book, "Edit")
    renamed = () if issubclass(kind, Slot) else TextField
    fields = [each for each in kind.fields.values() if each not in kind.key or isinstance(each, renamed)]
    if random.random() < 0.2 or not fields:
        return edit.remove(row)
    field = random.choice(fields)
    if isinstance(field, PassageField) and random.random() < 0.5:
        return edit.set(row, field, formatted(inspect_attachment("pad.jpg", photograph()))).keep_file(photograph())
    return edit.enter(row, field, random.choice([*ODD_TEXTS, *valid_texts(book, field)]))


def state(book):
    return exchange.tables_to_json(book), {each.key: each.status for each in all_findings(book)}


@pytest.mark.parametrize("program", EXAMPLE_OF)
def test_after_any_edits_the_findings_are_those_of_a_fresh_check(program):
    book, random = Typist(example(program)).book, Random(f"fresh {program}")
    for count in range(1, 31):
        all_findings(book)
        book.apply(any_edit(book, program, random).changes())
        if count % 3 == 0:
            assert sorted(map(str, all_findings(book))) == sorted(map(str, all_findings(book.copy())))


@pytest.mark.parametrize("program", EXAMPLE_OF)
def test_any_edits_survive_the_file_and_its_json_and_undo_and_redo_exactly(tmp_path, program):
    create_workbook(path := tmp_path / "it.headland", example(program))
    random, workbook = Random(program), Workbook(path, CATALOG, as_of=date(2026, 12, 1))
    states = [state(workbook.book)]
    while len(states) < 16:
        if workbook.apply(any_edit(workbook.book, program, random)):
            states.append(state(workbook.book))
    position = len(states) - 1
    for goal in (0, *random.sample(range(len(states)), 3), position):
        while position != goal:
            workbook.undo() if goal < position else workbook.redo()
            position += 1 if goal > position else -1
        assert state(workbook.book) == states[goal]
    exported = exchange.dump(workbook.content())
    workbook.close()
    create_workbook(again := tmp_path / "again.headland", exchange.load(CATALOG, exported, "it"))
    for each in (path, again):
        workbook = Workbook(each, CATALOG, write=False, as_of=date(2026, 12, 1))
        assert json.loads(exchange.dump(workbook.content())) == json.loads(exported)
        assert state(workbook.book) == states[-1]
        workbook.close()


EMPTY_IS_AN_ANSWER = {
    "Another value stands in, and is shown": (
        "herd-manure.share herd-manure.volume storage-designs.other_end feedstocks.nitrogen "
        "sources.reported analyses.reported regime.permitted"
    ),
    "The design has depths alone": "storage-elevations.floor",
    "Either one gives the other": "planned-applications.rate planned-applications.amount",
    "The boring found none, and the report says so": "soil-borings.bedrock soil-borings.saturation",
    "Nothing is claimed": "compost-ledger.class_a",
    "It has not happened yet": (
        "batches.finished septage-crops.harvested compost-approvals.licensed "
        "compost-approvals.opened compost-approvals.built_from"
    ),
    "An attestation stands until an entry contradicts it": (
        "septage-fields.community_well septage-fields.home septage-fields.water permits.issued"
    ),
}


def passes_once_blanked(book, program, random):
    """Spoil entries that passes rest on, then empty entries that the failures rest on. Gives each outcome."""

    def own(status):
        found = [each for each in findings_under(book, program) if each.status is status]
        return list({each.rule.id: each for each in random.sample(found, len(found))}.values())

    def entries(finding):
        return [each for each in finding.places if each.field and each.field not in each.record.key]

    for _ in range(20):
        if typed := [each for each in entries(random.choice(own(Status.MET))) if valid_texts(book, each.field)]:
            record, field = (place := random.choice(typed)).record, place.field
            book.apply(Edit(book, "").enter(record, field, random.choice(valid_texts(book, field))).changes())
    # A statement stands again once the record that contradicted it is emptied.
    for failure in (each for each in own(Status.NOT_MET) if not each.contradicted):
        for place in random.sample(entries(failure), min(4, len(entries(failure)))):
            book.apply(changes := Edit(book, "").set(place.record, place.field, None).changes())
            now = [each for each in rule_findings(book, failure.rule) if each.key == failure.key]
            measured = place.field.of(place.record).value is not None
            passes = any(each.status is Status.MET for each in now) and not measured
            yield f"{place.record.table}.{place.field.name}", failure.rule.id, passes
            book.apply(change.reversed() for change in changes)


@pytest.mark.parametrize("program", EXAMPLE_OF)
def test_blanking_never_turns_a_failure_into_a_pass(program):
    books = ((Typist(example(program)).book, Random(seed)) for seed in range(10))
    outcomes = [each for book, random in books for each in passes_once_blanked(book, program, random)]
    assert len(outcomes) >= 10
    excused = " ".join(EMPTY_IS_AN_ANSWER.values()).split()
    assert {(entry, rule) for entry, rule, passes in outcomes if passes and entry not in excused} == set()
