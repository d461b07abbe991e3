"""TODO How long the storage lasts: on average, and month by month against the planned pump-outs."""

from core.model.fields import DateField, YesNoField
from core.model.records import Form


class Reduction(Form, table="storage-reduction", title="Reduced storage during an expansion"):
    had_full = YesNoField("The operation has had the full days of storage until now")
    for_expansion = YesNoField("The reduction is for a planned increase in the herd")
    notice = DateField("Written notice given to DNR")
    approved = DateField("DNR approved the plan to restore it")
    restored = DateField("Restored, under that plan, by")
    future_dates = (restored,)
