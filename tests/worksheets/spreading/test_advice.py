"""The advice for a day, which must agree with what the log would say."""

from decimal import Decimal

from hypothesis import event, given, settings
from hypothesis import strategies as st

from core.model.edits import Edit
from tests.worksheets.spreading.support import FIELD, LIQUID, SOLID, ask, cases, farm, on_bedrock, spread
from worksheets.shared.land.fields import CropField
from worksheets.spreading.pages.applications import APPLICATIONS
from worksheets.spreading.records.applications import Application, Fertilizer, Today
from worksheets.spreading.records.farm import Plan
from worksheets.spreading.rules.advice import Answer, advice


def test_nitrogen_sets_the_rate_on_open_ground():
    # Injected, half of 10 lb in 1,000 gal is available, and the crop needs 165.
    found = ask(farm())
    assert (found.answer, found.rate.value, found.left.value) == (Answer.GO, 33_000, 1_320_000)
    assert [each.rule.id for each in found.reasons] == ["spreading.nitrogen"]


def test_table_1_less_what_the_week_has_had():
    found = ask(spread(on_bedrock(4), date="2026-04-28", rate=5000))
    assert (found.answer, found.rate.value) == (Answer.CONDITIONS, 8500)
    assert [each.citation for each in found.reasons] == ["NR 151.075(11)(b)3.a."]
    assert "Till first." in found.conditions
    assert ask(spread(on_bedrock(4), date="2026-04-27", rate=5000)).rate.value == 13_500


def test_later_entries_count_too():
    made = spread(on_bedrock(4), date="2026-05-10", rate=5000)
    assert ask(made).rate.value == 8500
    made.enter(Fertilizer, date="2026-06-20", field=FIELD, nitrogen=120, phosphate=0, frozen=False, snow=0)
    assert ask(made).rate.value == (165 - 120 - 25) / 5 * 1000


@cases(
    ("field", "day", "answer"),
    [
        ({"silurian": True, "bedrock": "1.5"}, {}, Answer.NO),
        ({"tenure": "rented", "agreed_to": "2026-05-03"}, {}, Answer.NO),
        ({"soil_p": 200}, {}, Answer.NO),
        ({}, {"soil": "saturated"}, Answer.NO),
        ({}, {"method": "surface", "date": "2026-03-15"}, Answer.NO),
        ({"spreadable": 0}, {}, Answer.NO),
        ({"clear": None}, {}, Answer.UNKNOWN),
        ({"soil_p": None}, {}, Answer.UNKNOWN),
        ({"acres": None}, {}, Answer.UNKNOWN),
        *(({}, {name: None}, Answer.UNKNOWN) for name in ("date", "source", "method", "soil")),
        ({}, {"method": "surface", "frozen": None}, Answer.UNKNOWN),
    ],
)
def test_no_and_not_known_give_no_rate(field, day, answer):
    found = ask(farm(cafo=True, **field), **day)
    assert (found.answer, found.rate.value) == (answer, None)


def test_what_binds_the_whole_farm_binds_each_field():
    made = farm()
    made.enter(Plan, current=False)
    assert ask(made).answer is Answer.NO
    assert ask(spread(farm(), field=None)).answer is Answer.UNKNOWN


def test_text_that_cannot_be_read_is_not_taken_for_an_empty_entry():
    made = farm()
    made.book.apply(Edit(made.book, "").enter(made.book.rows(CropField)[0], CropField.private_well, "20 m").changes())
    assert ask(made).answer is Answer.UNKNOWN


HANDLING = st.sampled_from(
    [{"method": "injected"}, {"method": "surface"}, *({"method": "incorporated", "hours": each} for each in (0, 20))]
)
DATES = st.sampled_from(["2025-10-20", "2025-12-28", "2026-01-09", "2026-04-30", "2026-05-04", "2026-05-20"])
FIELDS = st.fixed_dictionaries(
    {
        "cafo": st.booleans(),
        "sited": st.booleans(),
        "silurian": st.booleans(),
        "bedrock": st.sampled_from([30, 12, 4, "2.5"]),
        "texture": st.sampled_from(["silt-loam", "clay", "silt"]),
        "soil_p": st.sampled_from([30, 150]),
        "no_till": st.booleans(),
        "stream": st.sampled_from([None, 150]),
        "leaching": st.sampled_from(["none", "w"]),
    }
)
EARLIER = st.tuples(st.sampled_from([LIQUID, SOLID]), DATES, st.sampled_from([40, 15]), st.sampled_from([None, "A"]))


def open_findings(made):
    return {
        (each.rule.id, each.subject, each.status) for each in APPLICATIONS.findings(made.book) if each.status.is_open
    }


@settings(max_examples=150)
@given(FIELDS, st.sampled_from([LIQUID, SOLID]), HANDLING, DATES, st.lists(EARLIER, max_size=3))
def test_the_advised_rate_passes_the_log_and_a_little_more_does_not(field, manure, handling, day, earlier):
    made = farm(**field, water_option="setback", winter_uses="solid", winter_index=1)
    for other, date, acres, strip in earlier:
        spread(made, other, date=date, acres=acres, strip=strip, cover=0, soil_temperature=60)
    conditions = {**handling, "date": day, "frozen": day in ("2025-12-28", "2026-01-09"), "soil_temperature": 60}
    found, before = ask(made, manure, **conditions), open_findings(made)
    event(found.answer)
    if found.rate.value is None or before:
        return
    # Asked about a day before some entry, the advice counts that entry too, and may err low.
    is_latest = all(date <= day for _, date, _, _ in earlier)
    for extra, fails in [(0, False), (1 if manure is LIQUID else Decimal("0.1"), True)][: 1 + is_latest]:
        spread(made, manure, **conditions, cover=0, rate=found.rate.value + extra)
        assert bool(open_findings(made)) is fails, open_findings(made)
        made.book.apply(Edit(made.book, "").remove(made.book.rows(Application)[-1]).changes())


@cases(("text", "answer"), [("5/4/2026", Answer.GO), ("5/5/2026", Answer.UNKNOWN)])
def test_another_day_needs_its_own_weather(text, answer):
    ask(made := farm())
    made.book.apply(changes := Edit(made.book, "").enter(made.book.form(Today), Today.date, text).changes())
    assert advice(made.book, made.book.rows(CropField)[0]).answer is answer
    assert made.book.form(Today).method.value
    made.book.apply(change.reversed() for change in changes)
    assert made.book.form(Today).rain.value == 0


def test_weather_that_is_entered_before_any_date_is_kept():
    (made := farm()).enter(Today, rain=2)
    assert made.enter(Today, date="2026-05-04").rain.value == 2
