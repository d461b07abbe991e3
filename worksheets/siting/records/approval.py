"""What decides whether local approval is needed: the proposal, the ordinance and earlier approvals."""

from core.model.fields import ChoiceField, DateField, FilesField, NumberField, TextField, YesNoField
from core.model.records import Form, Record
from core.values.choices import Option


class Project(Option):
    NEW = "new", "New facility"
    EXPANDED = "expanded", "Expanded facility"


class Proposal(Form, table="proposal", title="Proposal"):
    project = ChoiceField("New or expanded", Project, help="A facility long out of use counts as new.")
    baseline = NumberField("Animal units kept when approval was first required", "AU")


class Ordinance(Form, table="ordinance", title="Local ordinance"):
    government = TextField("County, town, city or village applied to")
    requires_approval = YesNoField("Its ordinance requires siting approval")
    own_threshold = YesNoField("Its size threshold differs from the State's")
    threshold = NumberField("Local threshold", "AU")
    threshold_zoned = YesNoField("That threshold is in a zoning ordinance")
    threshold_adopted = DateField("Date the threshold was adopted")
    stricter = YesNoField("It has stricter standards under ATCP 51.10(3)")
    stricter_standards = TextField("The stricter standards", long=True)
    meets_stricter = YesNoField("The facility meets them")
    line_setback = NumberField("Local setback from property lines", "ft", help="Enter 0 if the ordinance has none.")
    road_setback = NumberField("Local setback from roads", "ft", help="Enter 0 if the ordinance has none.")
    storage_setback = NumberField(
        "Local setback for waste storage", "ft", help="Only if the ordinance sets one specifically for waste storage."
    )
    fee = NumberField("Application fee", "$")
    duplicates = NumberField("Duplicates required", whole=True)


class EarlierApproval(Record, table="approvals", title="Earlier approvals"):
    name = TextField("Approval", help="Approval of a single structure is not approval of the facility.")
    granted = DateField("Granted")
    animal_units = NumberField(
        "Size approved", "AU", help="If it states none: the most that the facility was reasonably designed to house."
    )
    under_chapter = YesNoField("Under ATCP 51")
    copy = FilesField("Copy")
    key = (name,)
