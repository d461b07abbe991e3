"""What one crop year's records show of each item on DATCP's annual checklist."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from typing import NamedTuple

from core.model.book import Book, derived
from core.model.records import Record
from core.rules.checking import rule_findings
from core.rules.citing import Citation, cite
from core.rules.declaring import Rule
from core.rules.findings import Finding, downgrade_if_unreadable
from core.rules.gates import Gate
from core.rules.logs import LogRule
from core.rules.verdicts import Status, Verdict, complete, not_applicable, one_of, require
from core.rules.weighing import weighed
from core.values.choices import Option
from core.values.days import Day
from core.values.logic import Fact
from core.values.traced import Source
from worksheets.shared.land.crops import crop_year_of
from worksheets.shared.land.fields import CropField, Feature
from worksheets.spreading.calc.applications import FertilizerApplication, NutrientApplication
from worksheets.spreading.calc.farm import is_sited
from worksheets.spreading.calc.field_conditions import FieldConditions, conditions_of
from worksheets.spreading.calc.history import history_of
from worksheets.spreading.records.applications import Placed
from worksheets.spreading.records.checklist import ItemAnswer
from worksheets.spreading.rules import crops, entries, fields, land, nrcs590, nrcs590_2015, nrcs590_phosphorus
from worksheets.spreading.rules.limits import MOVE_BACK
from worksheets.spreading.rules.logs import FERTILIZER, MANURE, ON_A_FIELD, of_the_field

_MOST_NAMED = 2


class Outcome(Option):
    FAILS = "fails", "A record fails it"
    OPEN = "open", "The records are incomplete"
    MET = "met", "The records meet it"
    UNCONCERNED = "unconcerned", "The records show that it does not apply"
    PARTLY_MET = "partly-met", "It applies, and the records meet as much of it as they can test"
    UNTESTED = "untested", "The records do not test it"


class Evidence(NamedTuple):
    outcome: Outcome
    words: str
    recalled: tuple[Source, ...] = ()
    trace: Fact | None = None
    """Leads to the record at fault, in the workbook that holds it."""


@dataclass(frozen=True)
class _Basis:
    """The rules behind an item."""

    on_entries: Sequence[LogRule] = ()
    on_fields: Sequence[Rule] = ()
    on_the_farm: Sequence[Rule] = ()
    """These judge the farm as it is today, and so say nothing of a year that is over."""
    is_whole: bool = True
    """Whether they test all that the item asks. If not, they can fail it, and only the planner can pass it."""
    fertilizer_where: Gate[NutrientApplication] | None = None
    """Where the item also concerns fertilizer, which its rules do not test."""


def _outside_the_water_area(conditions: FieldConditions) -> Verdict:
    return require(~conditions.near_water, MOVE_BACK)


def _clear_of_conduits_in_winter(conditions: FieldConditions) -> Verdict:
    return require(conditions.clear_of_conduits(conditions.edition_2015.setbacks.number("winter")), MOVE_BACK)


# The checklist asks apart what these rules test together.
_WINTER = nrcs590_2015.winter_setbacks
_WINTER_WATER = replace(_WINTER, title="Surface water in winter", check=of_the_field(_outside_the_water_area))
_WINTER_CONDUITS = replace(_WINTER, title="Conduits in winter", check=of_the_field(_clear_of_conduits_in_winter))
_FERTILIZER_CONDUITS = replace(nrcs590_2015.conduits, log=FERTILIZER)

_BASES = {
    "1b": _Basis([nrcs590.soil_test], [fields.tested]),
    "1d": _Basis(on_fields=[fields.described], is_whole=False),
    "1e": _Basis([nrcs590.nitrogen, nrcs590.fertilizer_nitrogen], [crops.figures], is_whole=False),
    "1f": _Basis([nrcs590.fertilizer_in_winter]),
    "1g": _Basis([entries.entry, nrcs590.runoff, nrcs590.saturated_soil_or_snowmelt], is_whole=False),
    "1h": _Basis(on_the_farm=[land.enough_for_nitrogen, land.enough_for_phosphorus]),
    "1i": _Basis([nrcs590_phosphorus.phosphorus, nrcs590_phosphorus.fertilizer_phosphorus]),
    "1j": _Basis(on_fields=[fields.tolerable_loss]),
    "1m": _Basis([nrcs590_2015.conduits, _FERTILIZER_CONDUITS]),
    "1n": _Basis([nrcs590_2015.public_wells]),
    "1o": _Basis([nrcs590_2015.mapped_area], fertilizer_where=lambda each: each.conditions.has(Feature.MAPPED)),
    "1p": _Basis([nrcs590_2015.fall_fertilizer], is_whole=False),
    "1q": _Basis([nrcs590_2015.fall_nitrogen]),
    "1r": _Basis([nrcs590_2015.near_water], fertilizer_where=nrcs590.NEAR_WATER),
    "1s": _Basis([nrcs590_2015.surface_rate]),
    "2c": _Basis([_WINTER_WATER]),
    "2d": _Basis([nrcs590_2015.late_winter]),
    "2e": _Basis([_WINTER_CONDUITS]),
    "2f": _Basis([nrcs590_2015.winter_rate]),
    "2g": _Basis([nrcs590_2015.winter_practices]),
}
_FOR_A_SITED_FARM = "1c"
_SOUND_ENTRIES = (
    *(entries.entry, entries.crop_year, entries.field_records),
    *(entries.fertilizer_entry, entries.fertilizer_crop_year),
)
"""While one of these is open, what the other rules say of that entry cannot be relied on."""
_ON_ENTRIES = list(dict.fromkeys([*_SOUND_ENTRIES, *(rule for each in _BASES.values() for rule in each.on_entries)]))
_UNTESTED = Verdict(Status.ADVICE, message="The records do not show whether it concerns this entry.")


def applications_in(book: Book, field: CropField, year: int) -> list[NutrientApplication]:
    """What a field has had or is to have for a crop year, with any entry that has no date."""
    return [each for each in history_of(book, field).applications if each.year in (0, year)]


def fields_in(book: Book, year: int) -> list[CropField]:
    """The fields that get nutrients for a crop year, or that the farm may hold at the start or in the middle of it."""
    days = [Day(date(year, month, 1)) for month in (1, 7)]
    return [
        field
        for field in book.rows(CropField)
        if applications_in(book, field, year) or not all(field.is_held(day).is_false for day in days)
    ]


def _on_an_entry(book: Book, application: NutrientApplication) -> Iterator[tuple[Rule, Verdict]]:
    if application.lacks:
        yield entries.placed, complete(*application.lacks)
        return
    log = FERTILIZER if isinstance(application, FertilizerApplication) else MANURE
    rules = [rule for rule in _ON_ENTRIES if rule.log is log]
    verdicts = log.verdicts(book, application, rules)  # type: ignore[arg-type]
    for rule in rules:
        if rule in verdicts:
            yield rule, verdicts[rule]
        elif (shut := next((fact for gate in rule.gates if (fact := gate(application)).is_false), None)) is not None:
            yield rule, not_applicable("", shut)
        else:
            yield rule, _UNTESTED


def _tested_for(conditions: FieldConditions, year: int) -> Verdict:
    """Met by a test that was current as the calendar year began, or that was taken in its first half."""
    first = date(year, 1, 1)
    last = min(max(conditions.book.as_of.or_latest, first), date(year, 6, 30))
    return one_of(*(nrcs590.has_current_soil_test(conditions, Day(day, "Crop year")) for day in (last, first)))


def _verdicts_on(book: Book, field: CropField, year: int) -> dict[tuple[Record, Rule], Verdict]:
    conditions, crop = conditions_of(book, field), conditions_of(book, field).crops.get(year)
    verdicts: dict[tuple[Record, Rule], Verdict | None] = {
        (field, fields.described): fields.described.check(book, conditions),
        (field, fields.tolerable_loss): fields.tolerable_loss.check(book, conditions),
        (field, fields.tested): _tested_for(conditions, year),
        (crop or field, crops.figures): crops.figures.check(book, crop) if crop else complete(conditions.crop(year)),
    }
    for application in applications_in(book, field, year):
        verdicts |= {(application.row, rule): verdict for rule, verdict in _on_an_entry(book, application)}
    return {key: verdict for key, verdict in verdicts.items() if verdict}


@derived
def _findings_on(book: Book, year: int, field: CropField) -> Mapping[Rule, Sequence[Finding]]:
    found = defaultdict(list)
    for (row, rule), verdict in weighed(book, partial(_verdicts_on, book, field, year)).items():
        found[rule].append(Finding(book, rule, row, downgrade_if_unreadable(book, verdict)))
    return found


def _on_no_field(book: Book, year: int) -> Iterator[Finding]:
    """The entries that name no field, and that may bear on this crop year."""
    for kind in ON_A_FIELD:
        for row in book.where(kind, kind.fields["field"], None):
            if not isinstance(row, Placed) or row.date.or_earliest.year <= year:
                yield Finding(book, entries.placed, row, complete(kind.fields["field"].of(row)))


class _Year(NamedTuple):
    applications: Sequence[NutrientApplication]
    findings: Callable[[Sequence[Rule]], list[Finding]]
    unsound: Sequence[Finding]


@derived
def _year(book: Book, year: int) -> _Year:
    planned = fields_in(book, year)
    by_field = list(book.memo.paced(partial(_findings_on, book, year), planned))

    def findings(rules: Sequence[Rule]) -> list[Finding]:
        return [each for rule in rules for found in by_field for each in found.get(rule, ())]

    unsound = [each for each in findings([entries.placed, *_SOUND_ENTRIES]) if each.status.is_open]
    applications = [each for field in planned for each in applications_in(book, field, year)]
    return _Year(applications, findings, [*unsound, *_on_no_field(book, year)])


def _cells(findings: Sequence[Finding]) -> tuple[Source, ...]:
    return tuple(sorted({source for each in findings for source in each.recalled}))


def _against(outcome: Outcome, findings: Sequence[Finding]) -> Evidence:
    headings = defaultdict(list)
    for each in findings[:_MOST_NAMED]:
        headings[each.message].append(each.heading)
    named = [f"{'; '.join(alike)}: {message}" for message, alike in headings.items()]
    more = [f"And {len(findings) - _MOST_NAMED:,} more."] * (len(findings) > _MOST_NAMED)
    verdict = findings[0].verdict
    trace = Fact(False if outcome is Outcome.FAILS else None, parts=(verdict.test, *verdict.conditions))
    return Evidence(outcome, " ".join([*named, *more]), _cells(findings), trace)


def _counted(met: Sequence[Finding]) -> str:
    """What the findings that are met are about, such as “Met for 8 fields and 1 application.”."""
    subjects = {each.subject for each in met}
    counts = {
        "field": sum(isinstance(each, CropField) for each in subjects),
        "application": sum(isinstance(each, Placed) for each in subjects),
    }
    words = " and ".join(f"{count:,} {noun}{'s' * (count > 1)}" for noun, count in counts.items() if count)
    return f"Met for {words}." if words else " ".join(each.message for each in met)


def _loses_land_by(book: Book, year: int) -> bool:
    """Whether a field that the farm holds today may be gone by the middle of that crop year."""
    day = Day(max(date(year, 7, 1), book.as_of.or_latest))
    return any(field.is_held(book.as_of).is_true and not field.is_held(day).is_true for field in book.rows(CropField))


def _by_its_rules(book: Book, year: int, basis: _Basis) -> Evidence:
    records = _year(book, year)
    is_over = year < crop_year_of({}, book.as_of.or_latest)
    found = records.findings([*basis.on_entries, *basis.on_fields])
    found += [] if is_over else [each for rule in basis.on_the_farm for each in rule_findings(book, rule)]
    if failed := [each for each in found if each.status is Status.NOT_MET]:
        return _against(Outcome.FAILS, failed)
    if unsettled := [*(each for each in found if each.status.is_open), *(records.unsound if basis.on_entries else ())]:
        return _against(Outcome.OPEN, unsettled)
    met = [each for each in found if each.status is Status.MET]
    gate, fertilizer = basis.fertilizer_where, (e for e in records.applications if isinstance(e, FertilizerApplication))
    is_decided = (
        basis.is_whole
        and not (basis.on_the_farm and (is_over or _loses_land_by(book, year)))
        and not any(each.status is Status.ADVICE for each in found)
        and not (gate and any(not gate(each).is_false for each in fertilizer))
    )
    if met:
        words = _counted(met) + " The records do not test all of it." * (not is_decided)
        return Evidence(Outcome.MET if is_decided else Outcome.PARTLY_MET, words, _cells(found))
    if not is_decided:
        return Evidence(Outcome.UNTESTED, "No record contradicts it.", _cells(found))
    reason = found[0].message if basis.on_the_farm else f"No application for {year} comes under it."
    return Evidence(Outcome.UNCONCERNED, reason, _cells(found))


def _from_the_records(book: Book, year: int, number: str) -> Evidence:
    shown = _by_its_rules(book, year, _BASES[number]) if number in _BASES else Evidence(Outcome.UNTESTED, "")
    if shown.outcome is not Outcome.FAILS and not any(each.year for each in _year(book, year).applications):
        return Evidence(Outcome.OPEN, f"No manure or fertilizer is logged or planned for {year}.")
    if number == _FOR_A_SITED_FARM and (sited := is_sited(book)).is_false:
        return Evidence(Outcome.UNCONCERNED, "The farm has no siting approval, and is not applying.", trace=sited)
    return shown


@derived
def evidence_for(book: Book, answer: ItemAnswer) -> Evidence:
    """A filing keeps this in words, and none of the records that it was worked from."""

    def find() -> Iterator[Citation]:
        shown = _from_the_records(book, answer.crop_year, answer.number)
        yield Citation(Status.ADVICE, shown.words, rule=shown.outcome, recalled=shown.recalled, trace=shown.trace)

    for each in cite(book, f"{answer.table}|{answer.id}", find):
        if each.rule in list(Outcome):
            return Evidence(Outcome(each.rule), each.message, each.recalled, each.trace)
    return Evidence(Outcome.OPEN, "The filing holds no evidence for it.")
