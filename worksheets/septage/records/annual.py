"""TODO NR 113.11(3)(a) and (b): a calendar year's figures for DNR's forms, and their reconciliation."""

from core.model.fields import DateField, NumberField, TextField, YearField, YesNoField
from core.model.records import Form, Slot
from worksheets.septage.records.sites import site_link


class YearShown(Form, table="septage-year-shown", title="Year shown"):
    year = YearField("Year", help="Leave it empty for the latest year that has ended.")


class Year(Slot, table="septage-years", title="Annual reports"):
    year = TextField("Year")
    all_logged = YesNoField("Every load of the year is in the log")
    key = (year,)


class Submission(Slot, table="septage-submissions", title="Annual reports sent"):
    after_filing = True

    year = TextField("Year")
    sent = DateField("Keyed into DNR's forms on")
    key = (year,)


class AcresUsed(Slot, table="septage-acres-used", title="Acres used"):
    site = site_link()
    year = TextField("Year")
    acres = NumberField("Acres used")
    key = (site, year)
