"""The entries of each year's report under NR 502.12(15)(b), and the day on which it was sent."""

from core.model.fields import DateField, TextField
from worksheets.shared.annual_reports import SentReport, YearlyRow


class Year(YearlyRow, table="compost-years", title="Annual reports", inherited_first=True):
    additions = TextField(
        "What the plan approval asks to be reported", long=True, help="Write “None” if it asks for nothing."
    )


class Submission(SentReport, table="compost-submissions", title="Annual reports sent", inherited_first=True):
    sent = DateField("Sent to DNR")
