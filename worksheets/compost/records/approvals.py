"""The dates on which a site was approved, built, licensed and opened, and DNR's conditions."""

from core.model.fields import DateField, FilesField, NumberField, TextField, YesNoField
from core.model.records import Form, Record


class Condition(Record, table="plan-conditions", title="Conditions of approval"):
    after_filing = True

    number = TextField("No.")
    text = TextField("Condition", long=True)
    kept = YesNoField("Complied with")
    key = (number,)


class Approval(Form, table="compost-approvals", title="Approvals"):
    after_filing = True

    approved = DateField("Plan approved")
    revision = NumberField(
        "Revision that was approved", least=1, whole=True, help="Later revisions print what they change."
    )
    letter = FilesField("DNR's approval letter")
    built_from = DateField("Construction began")
    documentation_asked = YesNoField("DNR asks for a construction documentation report")
    documentation = FilesField("Construction documentation report")
    documentation_approved = DateField("That report approved")
    proof = DateField("Proof of financial responsibility given")
    approved_before = DateField("Plan for the current operation approved")
    current_since = DateField(
        "The current operation began", help="The opening date, or a later day on which the site grew into this tier."
    )
    licensed = DateField("First license issued")
    opened = DateField("First waste accepted", help="Sampling and inspections fall due from this day.")
