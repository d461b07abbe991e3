"""A farm far larger than the examples, for the benchmark: fields that are only partly described, and a long log."""

import random
from collections.abc import Mapping
from datetime import date, timedelta
from decimal import Decimal
from typing import Any

from core.model.records import Record
from core.storage.examples import example_content
from core.storage.exchange import Content
from worksheets.catalog import CATALOG
from worksheets.shared.land.crops import CropYear
from worksheets.shared.land.fields import CropField
from worksheets.spreading.records.applications import Application, Planned, Wetness
from worksheets.spreading.records.manure import Source, State

APPLICATIONS = 5_000
APPLICATIONS_A_FIELD = 10
_SEASON_DAYS, _GALLONS_AN_ACRE = 200, (5_000, 12_500)
"""A field's applications share these, however many they are."""
_BLANK_IN_A_FIELD, _BLANK_IN_A_ROW, _CROP_YEARS_MISSING = 0.25, 0.02, 0.1
_BLANK_IN_A_PLANNED_FIELD = 0.01
_YEARLY_FOR_A_FIELD: Mapping[State | None, int] = {State.LIQUID: 450_000, State.SOLID: 200}
_ALWAYS_ENTERED = {"name", "acres", "spreadable", "field", "date", "year"}


def _with_blanks(values: Mapping[str, Any], share: float, chance: random.Random) -> dict[str, Any]:
    return {name: value for name, value in values.items() if name in _ALWAYS_ENTERED or chance.random() >= share}


def large_farm(
    applications: int, blank_in_a_field: float = _BLANK_IN_A_FIELD, blank_in_a_row: float = _BLANK_IN_A_ROW
) -> Content:
    """The dairy's fields, copied, each with light applications over three seasons. About one in a hundred fails.

    A field's rows differ in date, source, acres, weather and how much went on, and in how that was written down.
    Each field lacks a quarter of its entries and a tenth of its crop years, and some rows have blanks too.
    """
    dairy, chance = example_content(CATALOG, "dairy"), random.Random(0)
    a_field = APPLICATIONS_A_FIELD
    logged = [row for row in dairy.records if isinstance(row, Application)]
    injected = next(row for row in logged if row.pre_tillage.value)
    spread = {row.field.value for row in logged}
    fields = [row for row in dairy.records if isinstance(row, CropField) and row.id in spread]
    ponds = [row for row in dairy.records if isinstance(row, Source) and row.state.value is State.LIQUID]
    added: list[Record] = []
    apart, (least, most) = _SEASON_DAYS // a_field, (gallons // a_field for gallons in _GALLONS_AN_ACRE)
    for number in range(applications // a_field):
        model = fields[number % len(fields)]
        described = _with_blanks(model.values, blank_in_a_field, chance)
        added.append(field := CropField.of({**described, "name": f"{model.name.text} {number + 1}"}))
        crops = (row for row in dairy.records if isinstance(row, CropYear) and row.field.value == model.id)
        entered = (row for row in crops if chance.random() >= _CROP_YEARS_MISSING)
        added += [CropYear.of({**row.values, "field": field.id}) for row in entered]
        for count in range(a_field):
            day = date(2024 + count % 3, 4, 5) + timedelta(count * apart + chance.randrange(apart))
            acres, rate = (
                field.values["spreadable"] - chance.choice((0, 0, 5, 20)),
                Decimal(chance.randrange(least, most)),
            )
            own = {
                "field": field.id,
                "date": day,
                "acres": acres,
                "source": ponds[day.month > 7].id,
                "soil": chance.choice((Wetness.DRY, Wetness.WET)),
                "weather": f"Dry, {chance.randrange(40, 90)} °F",
                "ran_off": chance.random() < 0.01,
            }
            own |= chance.choice(({"rate": rate}, {"amount": rate * acres}))
            values = {name: value for name, value in injected.values.items() if name != "rate"} | own
            added.append(Application.of(_with_blanks(values, blank_in_a_row, chance)))
    return Content([*dairy.records, *added], dairy.files)


def farm_to_plan(fields: int) -> Content:
    """A large farm with no plans, and with manure to match its fields. Some fields lack an entry or a crop year.

    Its log has no blanks, because a source is not planned while what was taken from it is unknown.
    """
    own = sum(isinstance(row, CropField) for row in example_content(CATALOG, "dairy").records)
    farm = large_farm((fields - own) * APPLICATIONS_A_FIELD, _BLANK_IN_A_PLANNED_FIELD, blank_in_a_row=0)

    def enlarged(source: Source) -> Source:
        yearly = Decimal(fields * _YEARLY_FOR_A_FIELD[source.state.value])
        return source.with_value(Source.storage, None).with_value(Source.yearly, yearly)

    kept = (row for row in farm.records if not isinstance(row, Planned))
    return Content([enlarged(row) if isinstance(row, Source) else row for row in kept], farm.files)
