"""The entries of the annual reports under NR 113.11(3)(a) and (b) that the daily log does not give."""

from core.model.fields import DateField, NumberField, TextField, YearField, YesNoField
from core.model.records import Form, Slot
from worksheets.septage.records.sites import site_link
from worksheets.shared.annual_reports import SentReport, YearlyRow


class YearShown(Form, table="septage-year-shown", title="Year shown"):
    year = YearField("Year", help="Leave it empty for the latest year that has ended.")


class Year(YearlyRow, table="septage-years", title="Annual reports", inherited_first=True):
    all_logged = YesNoField("Every load of the year is in the log")


class Submission(SentReport, table="septage-submissions", title="Annual reports sent", inherited_first=True):
    sent = DateField("Keyed into DNR's forms on")


class AcresUsed(Slot, table="septage-acres-used", title="Acres used"):
    site = site_link()
    year = TextField("Year")
    acres = NumberField("Acres used")
    key = (site, year)
