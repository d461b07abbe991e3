"""The firm that prepares a workbook's documents, and the firm's people who may be named in it."""

from typing import Any

from core.model.fields import ChoiceField, ChoicesField, Field, FilesField, TextField
from core.model.records import Form, Record
from core.values.choices import Option
from worksheets.shared.site.people import Engineer, EngineerCredential, Planner, PlannerCredential


class Firm(Form, table="firm", title="Letterhead"):
    """The letterhead. A workbook has its own copy, so that it prints the same on any computer."""

    name = TextField("Preparing firm")
    address = TextField("Preparing firm's address")
    phone = TextField("Preparing firm's phone")
    logo = FilesField("Preparing firm's logo")
    internal = True


class Role(Option):
    PLANNER = "planner", "Nutrient management planner"
    ENGINEER = "engineer", "Engineer"
    REVIEWER = "reviewer", "Reviewer"


class Person(Record, table="people", title="People"):
    """One of the user's own people. No program lists this table, so no workbook can hold it."""

    name = TextField("Name")
    phone = TextField("Phone", help="Leave it empty to use the firm's.")
    roles = ChoicesField("Roles", Role)
    planner_credential = ChoiceField("Planner's credential", PlannerCredential)
    other_credential = TextField("Describe the credential")
    engineer_credential = ChoiceField("Engineer's credential", EngineerCredential)
    license = TextField("Wisconsin license number")
    key = (name,)


ROLE_NAMED_BY: dict[Field[Any, Any], Role] = {
    Planner.name: Role.PLANNER,
    Engineer.name: Role.ENGINEER,
    Engineer.checked_by: Role.ENGINEER,
}
"""The entries that name a person, and the role of those who are offered for each."""


def entries_for(name: Field[Any, Any], person: Person, firm: Firm) -> dict[Field[Any, Any], object]:
    """What picking the person for this entry fills in. A blank is filled in too, so that nobody else's details stay."""
    details: dict[Field[Any, Any], object] = {}
    if name is Planner.name:
        details = {
            Planner.credential: person.planner_credential.value,
            Planner.other_credential: person.other_credential.value,
            Planner.firm: firm.name.value,
            Planner.address: firm.address.value,
            Planner.phone: person.phone.value or firm.phone.value,
        }
    elif name is Engineer.name:
        details = {
            Engineer.credential: person.engineer_credential.value,
            Engineer.license: person.license.value,
            Engineer.firm: firm.name.value,
            Engineer.address: firm.address.value,
        }
    return {name: person.name.value, **details}
