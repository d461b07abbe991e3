"""The operator's answers on the standards that no number decides: NR 502.04(1), and NR 502.12(10) and (11)."""

from core.model.fields import DateField, FilesField, NumberField, YesNoField
from core.model.records import Form


class Practice(Form, table="compost-standards", title="Compost standards"):
    surface_water = YesNoField("Surface water is protected from harm")
    wetlands = YesNoField("Wetlands are protected from significant adverse impact")
    groundwater = YesNoField("Groundwater is protected, and stays below NR 140's limits")
    species = YesNoField("Endangered and threatened species are protected from any take")
    gas = YesNoField("Explosive gas is kept from building up in structures or at the boundary")
    air = YesNoField("Hazardous air emissions stay within NR 445.07")
    separated = YesNoField("Materials arrive source-separated, and what will not compost is sorted out")
    prompt = YesNoField(
        "Bags are opened and wet materials are mixed in on time, and stored waste is managed like the piles"
    )
    animals = YesNoField("Dogs and wild animals are kept from carcasses and food")
    size = YesNoField("Materials are ground or chopped where they need it")
    aerobic = YesNoField("Piles are mixed, built and aerated so that they stay aerobic")
    equipment = YesNoField("Windrow size and spacing suit the equipment")
    wetted = YesNoField("Piles are wetted as needed for dust and for composting")
    stable = YesNoField("The compost is stabilized against pathogens and reheating")
    sharps = YesNoField("The compost is free of sharp particles")
    toxins = YesNoField("The compost is free of harmful amounts of toxins and pathogens")
    marketed = YesNoField("Compost is stored briefly, and marketed so that it does not pile up")
    nuisance = YesNoField("The site is run free of nuisance, and soundly for the environment")
    vegetated = YesNoField(
        "Runoff goes to a gentle, vegetated slope large enough to prevent erosion and any channel to water"
    )
    controls = YesNoField("Slopes, ditches, basins and berms limit erosion and keep drainage diffuse")
    sloped = YesNoField("The area slopes enough not to pond, and run-on is kept out")
    improved = YesNoField("Storm water controls are improved promptly when an inspection shows the need")
    room = YesNoField("There is room for stockpiles, windrows, curing, finished compost and equipment")
    disturbed = NumberField("Land disturbed by construction", "acres", help="Enter 0 if there is none.")
    storm_permit = FilesField("Construction site storm water permit")
    storm_permitted = DateField("Storm water permit granted")
