"""A farm far larger than the examples, for the benchmark: every field described, and a long log."""

import random
from datetime import date, timedelta
from decimal import Decimal

from core.examples import example_content
from core.exchange import Content
from core.records import Record
from worksheets.catalog import CATALOG
from worksheets.land.crops import CropYear
from worksheets.land.fields import CropField
from worksheets.spreading.manure import Source, State
from worksheets.spreading.records import Application, Wetness

APPLICATIONS = 50_000
_APPLICATIONS_A_FIELD = 25


def large_farm(applications: int) -> Content:
    """The dairy's fields, copied, each with light applications over three seasons. About one in a hundred fails.

    A field's rows differ in date, source, acres, weather and how much went on, and in how that was written down.
    """
    dairy, chance = example_content(CATALOG, "dairy"), random.Random(0)
    logged = [row for row in dairy.records if isinstance(row, Application)]
    injected = next(row for row in logged if row.pre_tillage.value)
    spread = {row.field.value for row in logged}
    fields = [row for row in dairy.records if isinstance(row, CropField) and row.id in spread]
    ponds = [row for row in dairy.records if isinstance(row, Source) and row.state.value is State.LIQUID]
    added: list[Record] = []
    for number in range(applications // _APPLICATIONS_A_FIELD):
        model = fields[number % len(fields)]
        added.append(field := CropField.of({**model.values, "name": f"{model.name.text} {number + 1}"}))
        crops = (row for row in dairy.records if isinstance(row, CropYear) and row.field.value == model.id)
        added += [CropYear.of({**row.values, "field": field.id}) for row in crops]
        for count in range(_APPLICATIONS_A_FIELD):
            day = date(2024 + count % 3, 4, 5) + timedelta(count * 8 + chance.randrange(8))
            acres, rate = field.values["spreadable"] - chance.choice((0, 0, 5, 20)), Decimal(chance.randrange(200, 500))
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
            added.append(Application.of({k: v for k, v in injected.values.items() if k != "rate"} | own))
    return Content([*dairy.records, *added], dairy.files)
