"""What the user has written about a finding."""

from __future__ import annotations

from core.model.fields import TextField, YesNoField
from core.model.records import Slot


class Explanation(Slot, table="explanations", title="Explanations"):
    rule = TextField("Rule")
    subject = TextField("Subject")
    text = TextField("Explanation", long=True)
    not_recorded = YesNoField("Not recorded")
    key = (rule, subject)
