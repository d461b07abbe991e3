"""The lines of a season's plan for the farmer. Only the copy of the workbook behind that report has them.

They are worked out from the whole workbook and stand in for it, so that the PDF embeds what it prints and no log.
"""

from core.model.fields import ChoiceField, DateField, NumberField, PlainField, TextField, YearField, YesNoField
from core.model.records import Form, Record
from core.values.traced import Source
from worksheets.spreading.records.manure import Unit

_ANY = 10**12


def _figure(label: str, unit: str = "") -> NumberField:
    return NumberField(label, unit, least=-_ANY, most=_ANY)


class PlanHeading(Form, table="season-plan", title="Season plan"):
    internal = True

    year = YearField("Crop year")
    grade = TextField("Grade of lime")
    lapsed = _figure("Planned applications whose day has passed")


class _Cells(PlainField[tuple[Source, ...]]):
    def format(self, value: tuple[Source, ...]) -> str:
        return "Listed at the end"


class PlanBasis(Form, table="season-plan-basis", title="Basis of the season plan"):
    """The cells that the lines rest on. A change in them outdates a plan only where it changes a line."""

    internal = True
    after_filing = True

    recalled = _Cells("Model-recalled figures", tuple[Source, ...])


class FieldLine(Record, table="season-plan-fields", title="Fields in the season plan"):
    internal = True

    name = TextField("Field")
    crop = TextField("Crop")
    acres = _figure("Acres")
    bar = TextField("Why it takes no manure", long=True)
    duties = TextField("Conditions", long=True)
    rules = TextField("Restrictions", long=True)
    key = (name,)


class Line(Record):
    """One application."""

    name = TextField("Field")
    date = DateField("Date")
    what = TextField("What")
    acres = _figure("Acres")


class ManureLine(Line, table="season-plan-manure", title="Manure in the season plan", inherited_first=True):
    internal = True

    done = YesNoField("Spread already")
    unit = ChoiceField("Unit", Unit)
    rate = _figure("Rate per acre")
    amount = _figure("In all")
    loads = TextField("Loads")
    how = TextField("How")


class FertilizerLine(Line, table="season-plan-fertilizer", title="Fertilizer in the season plan", inherited_first=True):
    internal = True

    nitrogen = _figure("N", "lb/acre")
    phosphate = _figure("P₂O₅", "lb/acre")
    potash = _figure("K₂O", "lb/acre")


class BalanceLine(Record, table="season-plan-balance", title="Nutrients in the season plan"):
    internal = True

    name = TextField("Field")
    nutrient = TextField("Nutrient")
    recommended = _figure("Need")
    legume_credit = _figure("Legume credit")
    manure_credit = _figure("Earlier manure")
    manure = _figure("Manure")
    fertilizer = _figure("Fertilizer")
    short = _figure("Short")
    legume = YesNoField("Legume", help="It takes up nitrogen, but none is bought for it.")
    rate = _figure("To buy per acre")
    to_buy = _figure("To buy")
    lacks = TextField("Not entered", long=True)
    key = (name, nutrient)


class SourceLine(Record, table="season-plan-sources", title="Sources in the season plan"):
    internal = True

    name = TextField("Source")
    unit = ChoiceField("Unit", Unit)
    made = _figure("Made")
    logged = _figure("Spread")
    planned = _figure("Planned")
    unplaced = _figure("Not placed")
    fills = DateField("Storage would be full")
    why = TextField("Why", long=True)
    key = (name,)


class RuleLine(Record, table="season-plan-rules", title="Restrictions in the season plan"):
    internal = True

    number = TextField("No.")
    """Empty for a rule that is the same on every field."""
    words = TextField("Restriction", long=True)
    citation = TextField("Rule")


TABLES = (PlanHeading, PlanBasis, FieldLine, ManureLine, FertilizerLine, BalanceLine, SourceLine, RuleLine)
