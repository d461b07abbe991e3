"""Two sources for one fact, statements against records, amounts and approvals, on a made-up rule book."""

from datetime import date
from decimal import Decimal

import pytest

from core.model.book import Book, Extent, derived
from core.model.conflicts import Settlement, reconciled, unconfirmed
from core.model.edits import Edit
from core.model.fields import DateField, LinkField, NumberField, TextField, YesNoField
from core.model.records import Record
from core.model.schema import Schema
from core.programs.evidence import shown_by, upheld
from core.programs.sheets import Sheet
from core.rules.amounts import Amount, covered
from core.rules.approvals import approved
from core.rules.citing import Cited, cited_in
from core.rules.declaring import RULES, rule
from core.rules.logs import Log
from core.rules.verdicts import Status, attest, require
from core.values.logic import answered, at_least, at_most, more_than
from core.values.quantities import constant

MET, NOT_MET, NEEDS_INPUT = Status.MET, Status.NOT_MET, Status.NEEDS_INPUT


class Pond(Record, table="ponds", title="Ponds"):
    name = TextField("Pond")
    typed = NumberField("To the road", "ft")
    drawn = NumberField("Drawn to the road", "ft")
    area = NumberField("Area", "ft²")
    drawn_area = NumberField("Drawn area", "ft²")
    dry = YesNoField("It never overflows")
    granted = DateField("Approved")
    letter = TextField("Letter")
    key = (name,)


class Spill(Record, table="spills", title="Spills"):
    pond = LinkField("Pond", Pond)
    gallons = NumberField("Gallons", "gal")


def ponds(book):
    return book.rows(Pond)


@derived
def distance(book, pond):
    return reconciled(book, pond.typed, pond.drawn, "the map", stands_in=True)


@rule("setback", "1", "At least 350 ft", each=ponds)
def setback(book, pond):
    return require(at_least(distance(book, pond), 350))


@rule("ratio", "2", "At most 10 ft² for each foot", each=ponds)
def ratio(book, pond):
    return require(at_most(reconciled(book, pond.area, pond.drawn_area, "the map") / distance(book, pond), 10))


@rule("unsure", "3", "Far, or small", each=ponds)
def unsure(book, pond):
    feet = unconfirmed(book, pond.drawn, constant(0, "ft"), "A nearer road may not be drawn.", pond.letter)
    return require(at_least(feet, 350) | at_most(pond.area, 100))


def spills_from(book, pond):
    for spill in book.where(Spill, Spill.pond, pond.id):
        yield from shown_by(book, spill, more_than(spill.gallons, 0))


@rule("dry", "4", "No overflow", each=ponds)
def dry(book, pond):
    return attest(upheld(book, pond.dry, spills_from, pond))


LOG = Log(ponds, lambda book, pond: ((row, row) for row in book.where(Spill, Spill.pond, pond.id)))


@LOG.rule("spills", "5", "At most a gallon for each foot")
def small_spills(book, spill):
    return require(at_most(spill.gallons, distance(book, book.follow(spill.pond))))


SETBACK, RATIO, UNSURE, DRY, SPILLS = (
    Sheet(each.id, each.title, rules=[each]) for each in (setback, ratio, unsure, dry, small_spills)
)
CATALOG = Schema([Settlement, Cited], [Pond, Spill], [RULES.filled_by(small_spills)])


def book_of(*spills, **entries):
    pond = Pond("p", Pond.new(name="A", **entries).values)
    return Book(CATALOG, [pond, *(Spill.new(pond="p", gallons=each) for each in spills)], date(2026, 6, 1))


def change(book, record, field, value):
    book.apply(Edit(book, "").enter(record, field, value).changes())


def keep(book, sheet, reason="Surveyed on May 4"):
    (conflict,) = sheet.findings(book)[0].verdict.turning.conflicts
    change(book, conflict.settlement, Settlement.reason, reason)


@pytest.mark.parametrize(
    ("typed", "drawn", "expected", "shows_both"),
    [
        pytest.param(400, 350, MET, False, id="both pass"),
        pytest.param(349, 40, NOT_MET, False, id="both fail"),
        pytest.param(350, 349, NEEDS_INPUT, True, id="only the typed one passes, by a foot"),
        pytest.param(40, 400, NOT_MET, True, id="only the map's passes"),
        pytest.param(None, 40, NOT_MET, False, id="the map stands in"),
        pytest.param(400, None, MET, False, id="nothing is drawn"),
    ],
)
def test_a_verdict_stands_only_if_it_is_the_same_on_both_sources(typed, drawn, expected, shows_both):
    (found,) = SETBACK.findings(book_of(typed=typed, drawn=drawn))
    assert found.status is expected
    assert (f"{typed} ft as entered, but {drawn} ft from the map" in found.message) == shows_both


def test_two_conflicts_that_fail_only_together_are_found():
    """4,000 ÷ 500, 4,800 ÷ 500 and 4,000 ÷ 400 are within 10, but 4,800 ÷ 400 is 12."""
    (found,) = RATIO.findings(book_of(typed=500, drawn=400, area=4000, drawn_area=4800))
    assert (found.status, len(found.verdict.turning.conflicts)) == (NEEDS_INPUT, 2)


def test_a_failure_on_one_typed_value_and_one_drawn_is_found():
    """The typed pair gives 9.6 and the drawn pair 10, but the typed area at the drawn distance gives 12."""
    (found,) = RATIO.findings(book_of(typed=500, drawn=400, area=4800, drawn_area=4000))
    assert (found.status, [each.field for each in found.missing]) == (NEEDS_INPUT, [Pond.typed])


@pytest.mark.parametrize("field", [Pond.typed, Pond.drawn])
def test_a_reason_settles_it_until_either_value_changes(field):
    keep(book := book_of(typed=400, drawn=40), SETBACK)
    assert SETBACK.findings(book)[0].status is MET
    change(book, ponds(book)[0], field, "401" if field is Pond.typed else "41")
    assert SETBACK.findings(book)[0].status is NEEDS_INPUT


def test_a_placeholder_is_no_reason_and_a_reason_goes_with_its_row():
    keep(book := book_of(typed=400, drawn=40), SETBACK, "tbd")
    assert SETBACK.findings(book)[0].status is NEEDS_INPUT
    book.apply(Edit(book, "").remove(*ponds(book)).changes())
    assert book.rows(Settlement) == []


def test_the_remedy_takes_over_the_other_value():
    (remedy,) = SETBACK.findings(book := book_of(typed=400, drawn=40))[0].remedies
    book.apply(Edit(book, "").set(*remedy.entries[0]).changes())
    (found,) = SETBACK.findings(book)
    assert (found.status, found.verdict.turning) == (NOT_MET, None)


@pytest.mark.parametrize(
    ("drawn", "area", "expected"),
    [
        pytest.param(349, 500, NOT_MET, id="it can fail"),
        pytest.param(900, 500, NEEDS_INPUT, id="it cannot pass"),
        pytest.param(900, 100, MET, id="the rule does not turn on it"),
    ],
)
def test_an_unconfirmed_distance(drawn, area, expected):
    assert UNSURE.findings(book_of(drawn=drawn, area=area))[0].status is expected


def test_only_the_rows_of_a_log_that_turn_on_a_conflict_are_opened():
    book = book_of(30, 200, 500, typed=400, drawn=40)
    found = SPILLS.findings(book)
    assert {each.subject.gallons.value: each.status for each in found} == {200: NEEDS_INPUT, 500: NOT_MET}
    assert not any(each.not_recorded for each in found)


@pytest.mark.parametrize(
    ("answer", "spills", "expected"),
    [
        pytest.param(True, [0], MET, id="a record that agrees"),
        pytest.param(True, [None], MET, id="a blank contradicts nothing"),
        pytest.param(True, [0, 5], NOT_MET, id="a record that contradicts"),
        pytest.param(None, [5], NOT_MET, id="it decides while the answer is blank"),
        pytest.param(None, [], NEEDS_INPUT, id="no record is no answer"),
    ],
)
def test_a_statement_against_the_records(answer, spills, expected):
    assert DRY.findings(book_of(*spills, dry=answer))[0].status is expected


def test_the_finding_names_the_record_and_leads_to_it_and_a_filing_carries_only_the_words():
    book = book_of(0, 5, dry=True)
    with book.memo.noting() as notes:
        (found,) = DRY.findings(book)
    assert "Spills · A · 5: Gallons: 5 gal, more than 0." in found.message
    assert found.places[0].record is book.rows(Spill)[1]
    records = [*ponds(book), *cited_in(notes)]
    (filed,) = DRY.findings(book.copy(records=records, extent=Extent.FILING))
    assert (filed.status, filed.message) == (NOT_MET, found.message)


def amounts(*pairs):
    return [
        Amount(constant(size, "yd³") if size else Pond("", {}).area, None, day and date(2026, day, 1))
        for size, day in pairs
    ]


@pytest.mark.parametrize(
    ("sold", "made", "expected"),
    [
        pytest.param([(60, 5), (40, 6)], [(100, 4)], True, id="all of it"),
        pytest.param([(60, 5), (41, 6)], [(100, 4)], False, id="one more"),
        pytest.param([(60, 3)], [(100, 4)], False, id="before it was made"),
        pytest.param([(60, None)], [(100, 4)], True, id="with no date it comes last"),
        pytest.param([(101, 5), (None, 6)], [(100, 4)], False, id="the known ones are already too much"),
        pytest.param([(99, 5), (None, 6)], [(100, 4)], None, id="a blank draw"),
        pytest.param([(99, 5)], [(None, 4)], None, id="a blank supply"),
        pytest.param([(1, 5)], [], False, id="none was made"),
    ],
)
def test_draws_against_supplies(sold, made, expected):
    assert covered(book_of(), amounts(*sold), amounts(*made), "Sold", "Made").value is expected


@pytest.mark.parametrize(
    ("granted", "letter", "used", "expected"),
    [
        pytest.param(date(2026, 6, 1), "No. 7", date(2026, 6, 1), True, id="on the day"),
        pytest.param(date(2026, 6, 2), "No. 7", date(2027, 1, 1), False, id="after the check"),
        pytest.param(date(2026, 5, 2), "No. 7", date(2026, 5, 1), False, id="after the act"),
        pytest.param(date(2026, 5, 1), "pending", date(2026, 5, 1), False, id="with no paper"),
        pytest.param(None, "No. 7", date(2026, 5, 1), False, id="with no date"),
    ],
)
def test_an_approval(granted, letter, used, expected):
    (pond,) = ponds(book := book_of(granted=granted, letter=letter))
    assert approved(book, pond.granted, pond.letter, by=Pond.new(granted=used).granted).value is expected


@pytest.mark.parametrize(
    "text",
    [
        "TBD",
        "t.b.d.",
        "?",
        "--",
        "N/A",
        "to be determined",
        "Unknown",
        "xxx",
        "Hours: TBD",
        "[insert name]",
        "don't know",
    ],
)
def test_a_placeholder_is_no_answer(text):
    assert answered(Pond.new(letter=text).letter).value is None


@pytest.mark.parametrize(
    "text", ["None", "X", "0", "Anna", "Unknown loads are refused.", "A permit is pending.", "Is it?"]
)
def test_a_short_answer_is_an_answer(text):
    assert answered(Pond.new(letter=text).letter).value is True


def test_equal_numbers_are_no_conflict_however_they_are_written():
    book = book_of(typed=Decimal("400.0"), drawn=400)
    with book.memo.noting() as notes:
        distance(book, ponds(book)[0])
    assert notes == set()
