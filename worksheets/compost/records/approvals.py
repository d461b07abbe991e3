"""TODO What DNR has approved, and in what order: the plan and its conditions, NR 502.12(14), and the license."""

from core.model.fields import TextField, YesNoField
from core.model.records import Record


class Condition(Record, table="plan-conditions", title="Conditions of approval"):
    after_filing = True

    number = TextField("No.")
    text = TextField("Condition", long=True)
    kept = YesNoField("Complied with")
    key = (number,)
