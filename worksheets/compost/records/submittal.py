"""TODO NR 500.04 and 500.05: the plan's cover letter, its signatures, and its completeness checklist."""

from core.model.fields import DateField, TextField
from core.model.records import Form


class Letter(Form, table="compost-letter", title="Cover letter"):
    to = TextField("Addressed to", passage=True, help="DNR's plan reviewer for your region, and the address.")
    request = TextField(
        "Action asked of DNR", passage=True, help="Such as approval of this plan, or of an amendment to it."
    )
    inspected = DateField("DNR's initial site inspection")
    certification = TextField(
        "Engineer's certification",
        passage=True,
        help="Copy the exact words of NR 500.05(4)(a). They are reused in each revision.",
    )
