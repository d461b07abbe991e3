"""Works out the lines of a season's plan from the whole workbook."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import groupby
from typing import Any, TypeVar

from core.model.book import Book, Extent, Settings, derived
from core.model.records import Record
from core.rules.findings import Finding
from core.rules.law import Check, Review, consulted
from core.rules.logs import LogRule
from core.values.logic import standing_on
from core.values.numbers import rounded, show_number, with_unit
from core.values.quantities import Quantity
from core.values.traced import Source as Cell
from core.values.traced import Traced, blank_places
from worksheets.shared.land.fields import CropField, why_unavailable
from worksheets.shared.land.lime import lime_grade
from worksheets.shared.land.recommendations import Nutrient
from worksheets.shared.land.soil import Method
from worksheets.shared.land.trial import cited
from worksheets.shared.site.facility import Site
from worksheets.shared.site.people import Applicant, Planner
from worksheets.spreading.calc.applications import NutrientApplication, year_of
from worksheets.spreading.calc.field_conditions import conditions_of, span
from worksheets.spreading.calc.manure import latest
from worksheets.spreading.calc.nutrient_balance import balance_of
from worksheets.spreading.calc.purchases import fields_of_season, takes_up_only, to_buy_for
from worksheets.spreading.calc.season import manure_for, season_year
from worksheets.spreading.calc.spreading_map import spreading_plan
from worksheets.spreading.pages.behind_a_season import BEHIND_A_SEASON
from worksheets.spreading.planning.shortfall import shortfall_of
from worksheets.spreading.records.applications import Application, Fertilizer, Measured, Planned
from worksheets.spreading.records.manure import Source, Unit
from worksheets.spreading.records.season_plan import (
    BalanceLine,
    FertilizerLine,
    FieldLine,
    ManureLine,
    PlanBasis,
    PlanHeading,
    RuleLine,
    SourceLine,
)
from worksheets.spreading.rules.advice import duties_on
from worksheets.spreading.rules.restrictions import bars_on, is_for_some_fields, restrictions_on, undecided_by
from worksheets.spreading.rules.season_findings import applications_for, findings_on, open_in_season

R = TypeVar("R", bound=Record)


def _planned_years(book: Book) -> Iterator[tuple[Planned, int | None]]:
    for row in book.rows(Planned):
        if field := book.follow(row.field):
            yield row, year_of(conditions_of(book, field), row)


def season_subjects(book: Book) -> dict[str, str]:
    """The crop year that is being planned, and then this calendar year and any other with planned manure."""
    today = book.as_of.or_latest
    others = sorted({today.year, *(year for _, year in _planned_years(book) if year)}, reverse=True)
    return {str(year): str(year) for year in (season_year(book), *others)}


def season_findings(book: Book, subject: str) -> list[Finding]:
    """What is open against that year's applications, or on a page that every year's plan rests on."""
    return open_in_season(book, int(subject), BEHIND_A_SEASON.findings(book))


def season_records(book: Book, subject: str) -> Iterator[Record]:
    """The plan's lines, and who it is for. A filing holds them already."""
    if book.extent is not Extent.WHOLE:
        yield from book
        return
    yield from (row for kind in (Settings, Check, Review, Site, Applicant, Planner) for row in book.rows(kind))
    yield from _all_lines(book, int(subject))


@derived
def _all_lines(book: Book, year: int) -> list[Record]:
    with book.memo.noting() as notes:
        lines = [*_lines(book, year)]
        spreading_plan(book)
    recalled = tuple(sorted(note for note in notes if isinstance(note, Cell)))
    lapsed = sum(own == year and row.date.before(book.as_of).is_true for row, own in _planned_years(book))
    grade = lime_grade(book).text
    return [
        PlanHeading.new(year=year, grade=grade, lapsed=lapsed or None),
        PlanBasis.new(recalled=recalled or None),
        *lines,
    ]


def _line(kind: type[R], id: str, **values: Any) -> R:
    return kind(id, {name: value for name, value in values.items() if value not in (None, "")})


def _shown(book: Book, figure: Quantity, places: int = 0) -> Decimal | None:
    value = consulted(book, figure).value
    return None if value is None else rounded(value, places) + 0


def _lines(book: Book, year: int) -> Iterator[Record]:
    fields = {field: applications_for(book, field, year) for field in book.rows(CropField)}
    bars = {field: _bar(book, field) for field in fields}
    rules = {
        field: restrictions_on(book, field, own) if own or not bars[field] else [] for field, own in fields.items()
    }
    in_force = list(dict.fromkeys(rule for own in rules.values() for rule in own))
    numbers = {rule: number for number, rule in enumerate(filter(is_for_some_fields, in_force), 1)}
    yield from _rule_lines(book, in_force, numbers)
    spreaders, grown = _spreaders(book), set(fields_of_season(book, year))
    for field, applications in fields.items():
        found = findings_on(book, field, year)
        consulted(book, standing_on({cell for each in found for cell in each.recalled}))
        to_come = (each for each in found if isinstance(each.subject, Planned))
        empty = undecided_by(book, field, rules[field])
        doubt = [f"Some restrictions may not apply, as the plan does not give: {'; '.join(empty)}."] if empty else []
        yield _line(
            FieldLine,
            field.id,
            name=book.name(field),
            crop=conditions_of(book, field).crop(year).text,
            acres=_shown(book, field.acres, 1 if (field.acres.value or 0) % 1 else 0),
            bar=bars[field],
            duties="" if bars[field] else " ".join([*duties_on(book, field, to_come), *doubt]),
            rules=_in_runs(sorted(numbers[rule] for rule in rules[field] if rule in numbers)),
        )
        yield from (_application_line(book, each, spreaders) for each in applications)
        if field in grown:
            yield from (_balance_line(book, field, year, nutrient) for nutrient in Nutrient)
    yield from _source_lines(book, year)


def _in_runs(numbers: Sequence[int]) -> str:
    """Such as “1–3, 7”."""
    runs = groupby(enumerate(numbers), lambda each: each[1] - each[0])
    return ", ".join(span([number for _, number in run]) for _, run in runs)


def _bar(book: Book, field: CropField) -> str:
    """Why no manure may go on the field, or empty text if nothing is known against it."""
    if bars := bars_on(book, field):
        return f"{bars[0].requirement} {bars[0].message} See: {cited(bars[0])}."
    return f"{reason.capitalize()}." if (reason := why_unavailable(book, field)) else ""


def _rule_lines(book: Book, rules: Sequence[LogRule], numbers: Mapping[LogRule, int]) -> Iterator[RuleLine]:
    for place, rule in enumerate(rules):
        for figure in (*rule.figures(book), *([rule.rests_on.stands(book)] if rule.rests_on else [])):
            consulted(book, figure)
        number = str(numbers.get(rule, ""))
        yield _line(RuleLine, f"{place:03}", number=number, words=rule.requirement(book), citation=rule.citation)


def _spreaders(book: Book) -> dict[tuple[str | None, Unit | None], Application]:
    """The latest logged application from each source in each unit that shows how it is hauled."""
    hauled = (row for row in book.rows(Application) if row.metered.value or row.spreader.value)
    return {(row.source.value, row.unit.value): row for row in sorted(hauled, key=lambda row: row.date.or_earliest)}


def _loads(row: Measured, last: Application | None) -> str:
    """A plan that names no spreader is hauled as its source last was."""
    like = last if last and isinstance(row, Planned) and not row.spreader.value else row
    size, unit = like.spreader, row.unit.value
    if isinstance(like, Application) and like.metered.value and not size.value:
        return "By hose"
    loads = row.loads.otherwise((row.total / size).settled().ceiling()).value
    if loads is None or not size.value or unit is None:
        return row.loads.text
    return f"{show_number(loads)} of {with_unit(size.text, unit.plural)}"


def _how(row: Measured) -> str:
    method, hours = row.method.value, row.hours
    words = [row.method.text]
    if method is Method.INCORPORATED and not hours.is_blank:
        words.append("at once" if hours.is_zero else f"within {with_unit(hours.text, 'hours')}")
    depth = [f"{row.depth} deep"] if method is not Method.SURFACE and row.depth.value else []
    also: dict[str, Traced[Any]] = {
        "after tillage": row.pre_tillage,
        "before any runoff": row.before_rain,
        "on a growing crop": row.established,
        "with an inhibitor": row.inhibitor,
        "on frozen ground": row.frozen,
        "on snow": row.snow,
    }
    parts = [" ".join(words), *depth, *(phrase for phrase, entry in also.items() if entry.value)]
    parts += [f"leaving {row.cover} cover"] if row.cover.value else []
    parts += [f"on soil no warmer than {row.soil_temperature}"] if row.soil_temperature.value is not None else []
    return ", ".join(filter(None, parts))


def _application_line(
    book: Book, application: NutrientApplication, spreaders: Mapping[tuple[str | None, Unit | None], Application]
) -> Record:
    row, field, day = application.row, application.field, application.day
    assert isinstance(row, Measured | Fertilizer)
    id = f"{field.id}-{day.or_latest}-{row.id}"
    name = f"{book.name(field)} ({row.strip.text})" if row.strip.value else book.name(field)
    where = {"name": name, "date": day.value, "acres": application.acres.value}
    if isinstance(row, Fertilizer):
        nutrients = {
            each.name: each.raw(row) for each in (Fertilizer.nitrogen, Fertilizer.phosphate, Fertilizer.potash)
        }
        return _line(FertilizerLine, id, **where, what=row.product.text, **nutrients)
    return _line(
        ManureLine,
        id,
        **where,
        what=book.text(row.source),
        done=isinstance(row, Application),
        unit=row.unit.value,
        rate=row.rate_shown.value,
        amount=_shown(book, row.total),
        loads=_loads(row, spreaders.get((row.source.value, row.unit.value))),
        how=_how(row),
    )


def _lacking(figure: Traced[Any]) -> str:
    asked = (place.field.label if place.field else place.record.title for place in blank_places([figure]))
    return "; ".join(dict.fromkeys(asked))


def _balance_line(book: Book, field: CropField, year: int, nutrient: Nutrient) -> BalanceLine:
    balance, digits = balance_of(book, field, year, nutrient), int(nutrient is Nutrient.LIME)
    figures = {name: _shown(book, figure, digits) for name, figure in balance._asdict().items()}
    to_buy = to_buy_for(book, year, nutrient, field)
    return _line(
        BalanceLine,
        f"{field.id}-{nutrient.name}",
        name=book.name(field),
        nutrient=nutrient.name,
        **figures,
        legume=takes_up_only(book, field, year, nutrient) or None,
        rate=_shown(book, to_buy / field.acres, digits),
        to_buy=_shown(book, to_buy, 2),
        lacks=_lacking(to_buy),
    )


def _source_lines(book: Book, year: int) -> Iterator[SourceLine]:
    left = {each.source: {"why": each.why, "fills": each.fills} for each in shortfall_of(book, year).unplaced}
    for source in book.rows(Source):
        manure = manure_for(book, source, year)
        figures = {name: _shown(book, figure) for name, figure in manure._asdict().items()}
        if not source.retired.value or any(figures.values()):
            unit = latest(book, source).unit.value
            yield _line(SourceLine, source.id, name=book.name(source), unit=unit, **figures, **left.get(source, {}))
