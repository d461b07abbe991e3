"""What is written for the plan of operation: its paragraphs, its closure estimate and its cover letter."""

from core.model.fields import ChoiceField, DateField, FilesField, NumberField, TextField, YesNoField
from core.model.records import Form, Record
from core.model.writing import PassageField
from core.values.choices import Option


def _ask(label: str, prompt: str) -> PassageField:
    return PassageField(label, help=prompt)


class Narrative(Form, table="compost-plan", title="Plan of operation"):
    project = _ask("The project", "What will be built, and why?")
    area_served = _ask("Area served", "Which communities or customers will send material?")
    facility = _ask("The facility", "Where are the piles, and how do material and traffic move through the site?")
    routes = _ask("Haul routes", "By which roads does material come and compost leave?")
    land_use = _ask("Land use nearby", "What is the land around the site used for today?")
    drawings = FilesField("Drawings")
    drawings_show = YesNoField(
        "The drawings show the piles, traffic, process flow, boundaries, haul routes and nearby land use"
    )
    preparation = _ask("Preparing the material", "How is it debagged, sorted and ground before it goes in?")
    ratio = _ask("C:N ratio", "How is it measured, and what is done to keep it in range?")
    temperature = _ask("Temperature", "With what, where and how often is it read? What is done about it?")
    moisture = _ask("Moisture", "How is it tested and corrected?")
    oxygen = _ask("Oxygen", "How is it tested and corrected?")
    ph = _ask("pH", "How is it tested and corrected?")
    stability = _ask("Stability", "How is it known that a batch is done?")
    aerobic = _ask(
        "Keeping piles aerobic", "Give the turning equipment and frequency, or the blowers and residence time."
    )
    upsets = _ask("Odors and upsets", "What is done when a pile smells, overheats or stalls?")
    vehicles = _ask("Vehicles", "What brings material in, and takes compost away?")
    equipment = _ask("Equipment", "What turns, mixes and screens it?")
    markets = _ask("Markets", "Who is likely to use the compost?")
    specifications = _ask(
        "What those markets require", "Nutrients, pH, particle size, appearance, water holding and so on."
    )
    residue = _ask("Waste that will not compost", "Bags, screenings and the like: what, and about how much?")
    disposal = _ask("Where that waste goes", "Give each disposal facility's name and location.")
    pad = _ask(
        "Pad design and construction",
        "Give its layers, tests, and how building it is documented. The plan prints its material from Sizing.",
    )
    sampling = _ask(
        "Sampling of finished compost",
        "For which parameters, and how often? If you pick a frequency from a list, the plan prints it for you.",
    )
    storm_water = FilesField("Storm water pollution prevention plan")
    zoning = _ask("Local zoning and permits", "Which apply, and where does each stand?")
    amending = _ask("Amending the plan", "How will a change be proposed to DNR before it is made?")


class Cost(Record, table="closure-costs", title="Closure costs"):
    item = TextField("Item")
    quantity = NumberField("Quantity")
    unit = TextField("Unit")
    price = NumberField("Unit cost", "$")
    source = TextField("Source of the cost")
    key = (item,)


class ProofMethod(Option):
    BOND = "bond", "Bond, letter of credit or insurance"
    ACCOUNT = "account", "Escrow, trust or department account"


class Estimate(Form, table="closure-estimate", title="Closure estimate"):
    dated = DateField("Date of the estimate")
    whole = YesNoField(
        "It covers hiring a third party to remove all waste, compost and equipment when that would cost the most",
        help="With transport, disposal, labor, supervision, overhead and taxes.",
    ).known_as("It is a third party's cost, at the dearest time to close, of removing all waste, compost and equipment")
    method = ChoiceField("Type of financial assurance", ProofMethod).known_as("Method of proof")
    inflation = NumberField("Inflation rate", "%", most=100)
    earnings = NumberField("Weighted average return on the account", "%", most=100)


class Letter(Form, table="compost-letter", title="Cover letter"):
    to = TextField("Addressed to", long=True, help="DNR's plan reviewer for your region, and the address.")
    request = TextField(
        "Action asked of DNR", long=True, help="Such as approval of this plan, or of an amendment to it."
    )
    inspected = DateField("DNR's initial site inspection")
    certification = TextField(
        "Engineer's certification",
        long=True,
        help="Copy the exact words of NR 500.05(4)(a). They are reused in each revision.",
    )
