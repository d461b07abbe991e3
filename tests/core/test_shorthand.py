from datetime import date, time

import pytest

from core.errors import InputError
from core.model.edits import Edit
from core.model.fields import OptionsField, Reading
from core.values.shorthand import Shorthand
from core.values.spellings import Spellings, begun_by
from worksheets.catalog import CATALOG
from worksheets.septage.records.loads import Load
from worksheets.shared.land.crops import CropYear
from worksheets.spreading.records.applications import Application, Planned


def typed(book, kind, field, text, today):
    (change,) = Edit(book, "").enter(kind.of({}), field, text, today and date.fromisoformat(today)).changes()
    return change.new.values.get(field.name)


@pytest.mark.parametrize(
    ("kind", "text", "today", "meant"),
    [
        (Application, "1/8", "2026-01-09", "2026-01-08"),
        (Application, "1/8", "2026-12-31", "2026-01-08"),
        (Application, "12/30", "2027-01-02", "2026-12-30"),
        (Application, "1/3", "2027-01-02", "2027-01-03"),
        (Application, "Jan 8", "2026-03-01", "2026-01-08"),
        (Application, "8-jan", "2026-03-01", "2026-01-08"),
        (Application, "2/29", "2029-01-05", "2028-02-29"),
        (Application, "Yesterday", "2027-01-01", "2026-12-31"),
        (Application, "1/8/25", "2026-03-01", "2025-01-08"),
        (Planned, "4/15", "2026-11-20", "2027-04-15"),
        (Planned, "11/18", "2026-11-20", "2026-11-18"),
        (Planned, "12/30", "2027-01-02", "2027-12-30"),
    ],
)
def test_a_date_typed_without_its_year(blank, kind, text, today, meant):
    assert typed(blank.book, kind, kind.date, text, today) == date.fromisoformat(meant)


@pytest.mark.parametrize("text", ["2/29", "2/30", "13/1", "0/4", "1/0", "1/", "8", "Pond 8", "1.8", "Jan 2026"])
def test_shorthand_for_no_date_is_refused(blank, text):
    assert typed(blank.book, Application, Application.date, text, "2026-06-01") is None


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("730", time(7, 30)),
        ("0730", time(7, 30)),
        ("1930", time(19, 30)),
        ("730p", time(19, 30)),
        ("7.30 PM", time(19, 30)),
        ("1215a", time(0, 15)),
        ("noon", time(12)),
        ("760", None),
        ("2500", None),
        ("1930p", None),
        ("73", None),
    ],
)
def test_a_time_typed_without_its_colon(blank, text, meant):
    assert typed(blank.book, Load, Load.serviced_at, text, "2026-06-01") == meant


@pytest.mark.parametrize("text", ["1/8", "Jan 8", "today"])
def test_a_file_must_give_the_year(blank, text):
    assert Application.date.read(text, Reading(blank.book, shorthand=Shorthand(date(2026, 6, 1)))).year == 2026
    with pytest.raises(InputError):
        Application.date.read(text, Reading(blank.book))


def lists():
    fields = (field for kind in CATALOG.tables.values() for field in kind.fields.values())
    return [field for field in fields if isinstance(field, OptionsField)]


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("S.W.", "Southwest"),
        ("NE¼", "Northeast"),
        ("SiCL", "Silty clay loam"),
        ("inj", "Injected"),
        ("HT", "Holding tank"),
        ("WWTP", "Treatment plant"),
        ("Pb", "Lead"),
        ("P.E.", "Registered professional engineer"),
        ("Y", "Yes"),
    ],
)
def test_an_abbreviation_is_read_in_every_list_that_has_its_choice(text, label):
    offering = [field for field in lists() if label in [option.label for option in field.options]]
    assert {getattr(field.spellings.find(text), "label", None) for field in offering} == {label}


def test_every_choice_is_known_by_its_label_and_by_its_key():
    for field in lists():
        for option in field.options:
            assert field.spellings.find(option.label) is field.spellings.find(option.value) is option


def test_a_name_for_two_choices_or_from_another_trade_names_none():
    assert Spellings({1: "Wet", 2: "Dry", 3: "West", 4: "East"}).find("W") is None
    assert Spellings({1: "Sand", 2: "Sawdust"}).find("S") is None


@pytest.mark.parametrize(("text", "found"), [("Field 1", []), ("field 10", [1]), ("no", [2, 3]), ("north", [2])])
def test_the_beginning_of_a_name(text, found):
    assert begun_by(text, {1: "Field 10", 2: "North", 3: "North end", 4: "Far north"}) == found


@pytest.mark.parametrize(
    ("text", "ending"),
    [("Alf", r"The nearest: Alfalfa, seeding year; Alfalfa, established\.$"), ("Hemp", r"choices: [^.]{,160} more\.$")],
)
def test_a_long_list_of_choices_is_not_recited(blank, text, ending):
    with pytest.raises(InputError, match=ending):
        CropYear.crop.read(text, Reading(blank.book))
