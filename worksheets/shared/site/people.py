"""The business, and the people who sign for it."""

from typing import Any

from core.model.fields import ChoiceField, TextField, YesNoField
from core.model.records import Form, Record
from core.rules.verdicts import Verdict, complete
from core.values.choices import Option
from core.values.traced import Traced


class Entity(Option):
    INDIVIDUAL = "individual", "Individual"
    CORPORATION = "corporation", "Corporation"
    PARTNERSHIP = "partnership", "Partnership"
    COOPERATIVE = "cooperative", "Cooperative"
    LLC = "llc", "LLC"
    TRUST = "trust", "Trust"
    OTHER = "other", "Other"


class Applicant(Form, table="applicant", title="Applicant"):
    legal_name = TextField("Applicant's legal name")
    entity = ChoiceField("Type of business", Entity)
    other_entity = TextField("Describe the business")
    other_names = TextField("Other business names", help="Leave it empty if there are none.")
    contact = TextField("Contact person")
    phone = TextField("Contact's phone")
    email = TextField("Contact's email")
    at_facility = YesNoField("The business address is the same as the facility's")
    street = TextField("Business street address")
    municipality = TextField("Business city, village or town")
    county = TextField("Business county")
    state = TextField("Business state")
    zip = TextField("Business ZIP code")
    signer = TextField("Name of the person signing")
    signer_title = TextField("Title of the person signing")


class Owner(Record, table="owners", title="Owners and officers"):
    name = TextField("Name")
    position = TextField("Title")
    phone = TextField("Phone")
    address = TextField("Address")
    key = (name,)


class PlannerCredential(Option):
    NAICC = "naicc-cpcc", "NAICC certified professional crop consultant"
    CCA = "asa-cca", "ASA certified crop adviser"
    AGRONOMIST = "asa-agronomist", "ASA professional agronomist"
    SOIL_SCIENTIST = "sssa-soil-scientist", "SSSA soil scientist"
    OTHER = "other", "Other, approved by DATCP"


class Planner(Form, table="planner", title="Nutrient management planner"):
    name = TextField("Planner's name")
    credential = ChoiceField("Planner's credential", PlannerCredential)
    other_credential = TextField("Describe the credential")
    firm = TextField("Planner's firm", help="Leave it empty for a planner who works alone.")
    address = TextField("Planner's address")
    phone = TextField("Planner's phone")
    is_operator = YesNoField("The planner is the livestock operator")


class EngineerCredential(Option):
    ENGINEER = "professional-engineer", "Registered professional engineer"
    PRACTITIONER = "practitioner", "Certified agricultural engineering practitioner"


class Engineer(Form, table="engineer", title="Engineer"):
    name = TextField("Engineer's name")
    credential = ChoiceField("Engineer's credential", EngineerCredential)
    license = TextField("Wisconsin license number")
    firm = TextField("Engineer's firm")
    address = TextField("Engineer's address")
    checked_by = TextField("Calculations checked by", help="Leave it empty to print a line for initials.")


def planner_details(planner: Planner, *, asking: bool = False) -> list[Traced[Any]]:
    """The entries that are printed under the planner's signature. A page also asks for the firm, if there is one."""
    described = [planner.other_credential] if planner.credential.value is PlannerCredential.OTHER else []
    firm = [planner.firm] if asking or not planner.firm.is_blank else []
    return [planner.name, planner.credential, *described, *firm, planner.address, planner.phone]


def engineer_details(engineer: Engineer) -> list[Traced[Any]]:
    """The entries that are printed under the engineer's signature. A practitioner has no license number."""
    licensed = [] if engineer.credential.value is EngineerCredential.PRACTITIONER else [engineer.license]
    return [engineer.name, engineer.credential, *licensed, engineer.firm, engineer.address]


def engineer_named(engineer: Engineer) -> Verdict:
    return complete(*engineer_details(engineer))
