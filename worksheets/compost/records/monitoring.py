"""The sampling frequency, leachate samples and storm water inspections of NR 502.12(15)(a)."""

from core.model.fields import ChoiceField, DateField, FilesField, NumberField, TextField, YesNoField
from core.model.records import Form, Record
from core.values.choices import Option
from worksheets.compost.records.laboratory import ResultField


class Frequency(Option):
    RULE = "rule", "By tons or cubic yards"
    STA = "sta", "Seal of Testing Assurance"
    APPROVED = "approved", "As DNR approved in writing"


class Sampling(Form, table="compost-sampling", title="Sampling"):
    frequency = ChoiceField("How often compost is sampled", Frequency)
    approved = NumberField("Samples that DNR approved", "a year", least=1, whole=True)
    approval = FilesField("DNR's approval of that frequency")
    approved_on = DateField("That frequency approved")
    public = YesNoField("Results are given to DNR, users and the public on request")


class LeachateSample(Record, table="leachate-samples", title="Leachate samples"):
    date = DateField("Date")
    bod = ResultField("BOD₅, mg/L")
    cod = ResultField("COD, mg/L")
    ph = ResultField("Field pH")
    conductivity = ResultField("Conductivity at 25 °C, µS/cm")
    nitrate = ResultField("Nitrate + nitrite N, mg/L")
    solids = ResultField("Dissolved solids, mg/L")
    key = (date,)


class Inspection(Record, table="storm-inspections", title="Storm water inspections"):
    date = DateField("Date")
    storm_water = YesNoField(
        "Looked at storm water and controls", help="Its quality, and how the controls perform."
    ).known_as("Storm water and controls")
    other_discharges = YesNoField(
        "Looked for other discharges", help="Anything that leaves the site and is not storm water."
    ).known_as("Other discharges")
    findings = TextField("Findings")
    work_needed = YesNoField("Work needed")
    work_done = DateField("Work done")
    key = (date,)
