"""TODO NR 502.12(15)(b): the annual report, as a worksheet for DNR's form."""

from core.model.fields import DateField, TextField
from core.model.records import Slot


class Year(Slot, table="compost-years", title="Annual reports"):
    year = TextField("Year")
    additions = TextField(
        "What the plan approval asks to be reported", long=True, help="Write “None” if it asks for nothing."
    )
    key = (year,)


class Submission(Slot, table="compost-submissions", title="Annual reports sent"):
    after_filing = True

    year = TextField("Year")
    sent = DateField("Sent to DNR")
    key = (year,)
