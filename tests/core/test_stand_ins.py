"""What an empty entry takes from elsewhere, on a made-up rule book."""

from datetime import date

import pytest

from core.model.book import Book
from core.model.conflicts import Settlement
from core.model.edits import Edit
from core.model.fields import NumberField, TextField
from core.model.records import Record
from core.model.schema import Schema
from core.model.stand_ins import by_default, same_fact
from core.programs.sheets import Sheet
from core.rules.citing import Cited
from core.rules.declaring import rule
from core.rules.verdicts import Status, require
from core.values.logic import at_least
from tools.entry import Typist
from ui.widgets.entries import stand_in_note
from worksheets.shared.site.structures import Kind, Structure
from worksheets.storage.records.structures import Storage


class Well(Record, table="wells", title="Wells"):
    name = TextField("Well")
    depth = NumberField("Depth", "ft")
    logged = NumberField("Depth in the log", "ft")
    usual = NumberField("Usual depth", "ft")
    key = (name,)


@rule("deep", "1", "At least 10 ft", each=lambda book: book.rows(Well))
def deep(book, well):
    return require(at_least(well.depth, 10))


DEEP = Sheet("deep", "Deep", rules=[deep])
USUAL = by_default(Well.depth, lambda book, well: well.usual)
LOGGED = same_fact(Well.depth, lambda book, well: well.logged, "the log")


def book_of(*stand_ins, **entries):
    return Book(Schema([Settlement, Cited], [Well], stand_ins), [Well.new(name="A", **entries)], date(2026, 6, 1))


@pytest.mark.parametrize(
    ("entries", "depth", "status"),
    [
        pytest.param({}, None, Status.NEEDS_INPUT, id="nothing to take"),
        pytest.param({"usual": 12}, 12, Status.MET, id="the default"),
        pytest.param({"usual": 5, "depth": 12}, 12, Status.MET, id="typed over a default"),
        pytest.param({"usual": 12, "depth": 0}, 0, Status.NOT_MET, id="zero is an entry"),
        pytest.param({"logged": 12}, 12, Status.MET, id="the same fact"),
        pytest.param({"logged": 5, "usual": 12}, 5, Status.NOT_MET, id="a fact comes before a default"),
        pytest.param({"logged": 5, "depth": 12}, 12, Status.NEEDS_INPUT, id="a conflict that decides"),
        pytest.param({"logged": 11, "depth": 12}, 12, Status.MET, id="a conflict that does not"),
    ],
)
def test_an_entry_and_its_stand_ins(entries, depth, status):
    book = book_of(USUAL, LOGGED, **entries)
    (well,), (finding,) = book.rows(Well), DEEP.findings(book)
    assert (well.depth.value, finding.status) == (depth, status)
    assert Well.depth.raw(well) == entries.get("depth")


@pytest.mark.parametrize(("stand_in", "source"), [(USUAL, Well.usual), (LOGGED, Well.logged)])
def test_a_finding_follows_the_source(stand_in, source):
    book = book_of(stand_in)
    for text, status in (("12", Status.MET), ("9", Status.NOT_MET), ("", Status.NEEDS_INPUT)):
        book.apply(Edit(book, "").enter(book.rows(Well)[0], source, text).changes())
        assert DEEP.findings(book)[0].status is status


def test_a_value_that_follows_from_another_entry_gives_its_reason():
    farm = Typist()
    pit = farm.enter(Structure, name="Barn pit", kind=Kind.UNDER_BARN.value)
    storage = farm.book.slot(Storage, pit)
    reason = f"Because Barn pit's “Kind” is “{Kind.UNDER_BARN.label}”."
    assert [stand_in_note(farm.book, each) for each in (storage.measure, storage.is_open)] == [reason] * 2


def test_an_entry_is_never_given_as_its_own_source():
    made = Typist()
    pit = made.enter(Structure, name="Pit", road=400)
    twice = pit.property_line.otherwise(pit.property_line.otherwise(pit.road))
    assert stand_in_note(made.book, twice) == f"From Pit's “{Structure.road.label}”."
