"""The example dairy's three plans."""

TRAINING_PLAN = {
    "nutrients": "Applicators walk the restriction maps with the planner each spring, and learn each field's rate.",
    "odor": "Barn staff learn the scraping schedule, and how to keep the crust on Pond A whole while filling.",
    "runoff": "Feeders learn to keep the pads swept, the leachate inlets clear and the roof gutters working.",
    "handling": "Pump operators learn start-up, agitation, hose checks and how to read the pond level markers.",
    "safety": "Everyone learns the dangers of manure gas, confined spaces, silage faces and skid steers.",
    "incidents": "Everyone learns where the spill kit and the call list are, and takes part in one drill a year.",
    "trainees": 14,
    "jobs": "Herd manager, milkers, feeders, barn staff and applicators",
    "format": "A classroom morning and a walk of the site, in English and Spanish",
    "frequency": 2,
    "presenters": "The manager and the nutrient management planner",
    "attendance": "A signed sheet for each session, kept in the office",
}
RESPONSE_PLAN = {
    "overflow": "Stop all inflow, dam the ditch below the pond with stockpiled clay, and pump back or spread.",
    "failure": "Clear people from below the berm, block the road culvert, and call the excavator and the engineer.",
    "transport": "The driver stops, shuts the valve, warns traffic and berms the spill. It is scraped up that day.",
    "movement": "Applicators check field edges and tile outlets hourly, and stop and till a barrier if manure moves.",
    "mortality": "Call the veterinarian and DATCP. The contracted renderer takes the carcasses.",
    "complaints": "The manager logs each complaint with the weather, looks for the cause, and calls back in two days.",
    "contact": "Example Operator",
    "contact_phone": "920-555-0100",
    "responders": "Example Operator, 920-555-0100\nExample Partner, 920-555-0101\nExample Excavating, 920-555-0140",
    "emergency": "Protect people, stop the source, contain the spill, make the calls, and then clean up.",
    "recording": "The time, cause, volume, actions and photographs go in the incident book in the office.",
    "reporting": "The manager calls the DNR spill line at once, and the county the same day.",
}
ODOR_PLAN = {
    "included": True,
    "conflict": "Neighbors get a text message three days before agitation. Nothing is spread on holiday weekends.",
    "dust": "The feed lane is paved, and the gravel drives are watered during harvest.",
    "leachate": "Silage is covered on the day it is packed, and leachate is pumped to Pond B daily.",
    "water": "Plate cooler water is reused for drinking and for washing the holding area.",
    "carcasses": "Dead animals are screened from the road and collected within a day.",
}
