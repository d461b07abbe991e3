"""What the user enters on the application form, apart from the shared site, applicant and structures."""

from core.model.fields import ChoicesField, FilesField, NumberField, TextField, YesNoField
from core.model.records import Form
from worksheets.siting.law import ApplicationLaw

AreaMapItem = ApplicationLaw.area_map.shipped.options()
SiteMapItem = ApplicationLaw.site_map.shipped.options()


class HerdScope(Form, table="herd-scope", title="Herd"):
    includes_related = YesNoField(
        "The count includes every related facility",
        help="Those under the same owner or manager that are on adjacent parcels, or share manure storage or fields.",
    )


class Inventory(Form, table="inventory", title="Structure list"):
    all_listed = YesNoField("The list and the maps show the same structures, and leave none out")


class Maps(Form, table="maps", title="Maps"):
    area_map = FilesField("Area map")
    area_map_shows = ChoicesField("The area map shows", AreaMapItem)
    site_map = FilesField("Site map")
    site_map_shows = ChoicesField("The site map shows", SiteMapItem)


def _topic(label: str, prompt: str) -> TextField:
    return TextField(label, long=True, help=prompt)


class TrainingPlan(Form, table="training-plan", title="Employee training plan"):
    nutrients = _topic("Training in nutrient management", "What will staff learn about rates, setbacks and records?")
    odor = _topic("Training in odor management", "Which odor practices will they learn to run?")
    runoff = _topic("Training in runoff management", "What will they learn about lots, feed pads and clean water?")
    handling = _topic("Training in manure and waste handling", "Which equipment and procedures will it cover?")
    safety = _topic("Training in employee safety", "Which hazards will it cover, such as gases and machinery?")
    incidents = _topic("Training in incident response", "How will they learn what to do and whom to call?")
    trainees = NumberField("Number of employees trained", whole=True)
    jobs = TextField("Their job categories")
    format = TextField("Form of the training")
    frequency = NumberField("Sessions", "a year")
    presenters = TextField("Presenters")
    attendance = TextField("How attendance is recorded")


class ResponsePlan(Form, table="response-plan", title="Incident response plan"):
    overflow = _topic("Overflows and spills from storage", "How is the flow stopped, held and cleaned up?")
    failure = _topic("Catastrophic system failure", "What is done if a wall, berm, pump or line fails?")
    transport = _topic("Spills in transport or application", "What does the driver do first, and with what?")
    movement = _topic("Manure moving during or after application", "How is it noticed and stopped?")
    mortality = _topic("Disposal after catastrophic mortality", "Who takes the carcasses, and where?")
    complaints = _topic("Odor complaints", "Who takes them, and how are they followed up?")
    contact = TextField("Contact for the public")
    contact_phone = TextField("That contact's business phone")
    responders = _topic("First responders", "Give each one's name and phone.")
    emergency = _topic("Emergency response procedure", "What happens in what order?")
    recording = _topic("Record-keeping procedure", "What is written down, and where is it kept?")
    reporting = _topic("Reporting procedure", "Which agencies are told, by whom and how soon?")


class OdorPlan(Form, table="odor-plan", title="Odor management plan"):
    included = YesNoField("The application includes an odor management plan")
    conflict = _topic("Reducing community conflict", "How will neighbors be informed and heard?")
    dust = _topic("Reducing dust", "What is done about drives, lots and feed handling?")
    leachate = _topic("Reducing odor from feed leachate", "How is leachate kept small and moved away?")
    water = _topic("Conserving water", "How is water use kept down?")
    carcasses = _topic("Reducing odor from dead animals", "How soon and how are they removed?")


class Enclosures(Form, table="enclosures", title="Other enclosures"):
    files = FilesField(
        "Other enclosures", help="Such as the State's own pages, once you have copied the figures across."
    )
