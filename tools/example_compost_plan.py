"""The prose of the compost example's plan of operation, as amended after the site's first year."""

from core.model.passages import Passage, Picture
from core.model.writing import live_values
from tools import example_files as files
from tools.entry import Typist
from worksheets.compost.pages.drafting import drafted
from worksheets.compost.records.plan import Narrative

REQUEST = (
    "We ask the department to approve this amendment to the plan of operation that it approved on August 12, 2025. "
    "The amendment brings the plan up to date after a first year of operation. It changes neither the pad nor the "
    "capacity."
)

_PROSE = {
    "project": """
{site.owner} operates {site.name} in the {site.municipality}, {site.county} County. The yard composts food scraps from
  campus dining halls with the city's leaves and grass and with clean ground wood, and so keeps them out of the
  landfill. It is {site.tier}.
The yard is designed for {site.yearly-tons} of material a year, or about {site.yearly-volume} as delivered. It holds
  at most {site.on-site} of raw and composting material at one time, and {site.finished} of finished compost. Most of
  the material is composted in turned windrows, and the rest in one aerated static pile.
## What this amendment changes
The department approved the plan in August 2025. The pad was built that fall, and the yard took its first load on
  January 5, 2026. This amendment makes three changes in the light of that first year:
1. Laboratory results from 2026 replace the published values for food scraps, leaves and wood in paragraph (e).
1. Both mixes in paragraph (f) are worked out again from those results.
1. Paragraph (h) now sets out, step by step, how staff respond to an odor or a complaint.
The materials accepted, the pad, the basin and the largest size of each pile stay as approved.
""",
    "area_served": """
The yard serves the City of Example and Example College, both within 10 miles of the gate. It takes material only
  under contract, and has no public drop-off.
- **Example College** sends about {material.yearly-tons:Cafeteria scraps} of food scraps a year from its dining halls.
- **The City of Example** sends about {material.yearly-tons:Fall leaves} of leaves, mostly in October and November,
  and {material.yearly-tons:Grass clippings} of grass clippings from May to September.
- **Local warehouses** supply about {material.yearly-tons:Ground pallets} of unpainted, untreated pallets.
""",
    "facility": """
The yard stands on a 33-acre parcel on the north side of Example Road. All mixing, composting and curing take place on
  one {pad.material} pad of {pad.area}, which drains to a lined leachate basin. The gate is locked when no one is on
  duty.
## Process flow
Material moves from west to east, so that finished compost never crosses the path of raw food.
1. **Receiving.** Each load is weighed or measured, logged, and tipped in one of the bunkers at the west end.
1. **Mixing.** The loader blends food and grass with leaves and wood to one of the mixes in paragraph (f).
1. **Composting.** The mix spends eight to twelve weeks in a windrow or in the aerated pile.
1. **Curing.** It then rests in the curing rows for at least six weeks.
1. **Screening and storage.** Cured compost is screened and stored at the northeast corner until it leaves.
## Windrows and traffic
There is room for {pile.count:Windrows} windrows, each up to {pile.length:Windrows} long, {pile.width:Windrows} wide
  and {pile.height:Windrows} high. Aisles of {pile.aisle:Windrows} let the loader and the water truck reach both sides
  of each.
Traffic is one-way. Trucks enter by the west drive, follow the south edge of the pad, and leave by the east drive.
  Only the yard's own equipment works between the windrows.
""",
    "routes": """
All trucks come and go by County Road X and Example Road, which are paved and have no seasonal weight limit. The route
  does not pass through the village, and each hauling contract names it. The yard receives two or three trucks on a
  usual day, and up to twelve during the fall leaf collection.
""",
    "land_use": """
Land within {rule.land-use-radius} of the facility is mostly farmed.
- **North:** a closed gravel pit, now in grass, and Example Creek beyond it.
- **East:** cropland.
- **South:** Example Road, with cropland beyond it.
- **West:** cropland, and one house with a private well. It is the nearest residence.
There is no school, park or public well in that area.
""",
    "preparation": """
The operator looks over every load as it is tipped. A load with more plastic, glass or metal than staff can pick out
  is reloaded and sent back, and the customer is told why.
- **Food scraps** arrive loose. They are tipped on a bed of leaves that soaks up free liquid, picked over, and mixed
  in on the same day. The new section of the pile is covered with 8 in of leaves or compost; the rule asks for
  {rule.cover}.
- **Grass clippings** arrive loose and are mixed in by the next day, well within the {rule.grass-hours} allowed. A
  load that already smells is mixed in at once.
- **Leaves** arrive loose or in compostable paper bags, which the turner shreds. Plastic bags are not accepted.
- **Pallets** are ground to pass a 2 in screen, and a magnet on the grinder removes the nails.
Only leaves and ground wood are stockpiled off the pad. The C:N of each is above {rule.off-pad-ratio}.
""",
    "ratio": """
A laboratory tests the food scraps, leaves and wood for carbon and nitrogen each year, and the mixes are then worked
  out again. The loader operator builds each batch by counting buckets from a card in the cab.
The autumn mix starts at a C:N of {mix.ratio:Autumn mix}, and the summer mix at {mix.ratio:Summer mix}. Both are above
  the required {rule.least-ratio} and below the advised {rule.ratio-high}. If a pile smells of ammonia, leaves or wood
  are added at the next turning.
""",
    "temperature": """
Staff read each batch with a 3 ft probe thermometer every morning until pathogen reduction is complete, and about
  twice a week after that until it cools. Each reading and turning is logged. The probe is checked in ice water every
  quarter.
| Method | Temperature | Held for | Also required |
| Turned windrow | {rule.hot} or more | {rule.hot-days} | {rule.turnings} turnings in that time |
| Aerated static pile | {rule.hot} or more | {rule.hot-hours} | An insulating cover |
A pile that reaches {rule.aeration} is turned that day, or its blower is run longer. A batch that misses these
  conditions is rebuilt, or is not offered as class A compost.
""",
    "moisture": """
The aim is {rule.moisture-low} to {rule.moisture-high}. As built, the autumn mix holds {mix.moisture:Autumn mix} water
  and the summer mix {mix.moisture:Summer mix}. Staff squeeze a handful at each turning, and check their judgment
  against an oven-dried sample once a month.
A dry pile is watered as it is turned, and a wet one gets more ground wood. Leachate is used *only* on new piles,
  before pathogen reduction begins.
""",
    "oxygen": """
Oxygen is read once a week with a probe meter, at the depth of the temperature readings. The aim is 10% or more. A
  windrow under 5% is turned that day. If it is low again at the next reading, it is rebuilt with more ground wood.
""",
    "ph": """
The pH of each new batch is measured with a meter, in a slurry of the mix and distilled water. Both mixes start
  slightly acid, as paragraph (f) shows, and the pH rises as the acids in the food break down. A pile that is still
  below 6 after two weeks is opened up with wood and turned. Lime is not used, because it drives off ammonia.
""",
    "stability": """
A batch is finished when it has cured and no longer reheats after it is wetted and turned. Each batch that is offered
  as class A compost must also pass the laboratory's respirometry test. One that fails cures for another month and is
  tested again.
""",
    "aerobic": """
**Windrows.** Ground wood keeps the mix open, so that air is drawn in at the sides as warm air leaves the top. A
  straddle turner passes every third day for the first four weeks, and after that as the temperature and oxygen call
  for it.
**Aerated static pile.** The pile is built on perforated pipe in a bed of wood chips, and is covered with a foot of
  finished compost. Two blowers run on a timer, at first for five minutes in every twenty. Material stays on air for
  at least eight weeks.
""",
    "upsets": """
The operator walks the downwind property line each morning. Windrows are not turned while a light wind blows toward
  the house to the west. The table gives the response to each upset.
| Sign | Likely cause | Response |
| Sour or rotten smell | Too wet or too dense | Open the pile, mix in ground wood, and cap it with finished compost |
| Smell of ammonia | Too little carbon | Add leaves or wood at the next turning |
| Pile does not heat | Too dry, or too little nitrogen | Add water, or blend it with fresh mix |
| Pile overheats or smolders | Too tall and too dry | Spread it out and wet it. Call 911 for any flame |
| Flies or birds | Food is exposed | Add cover, and clean the bunker |
## Complaints
The yard received one odor complaint in 2026. For each complaint, the manager will:
1. Log the time, the place, the wind and the work under way.
1. Go to the place within two hours, and trace the odor to its source.
1. Correct the cause, and stop taking food if the odor lasts more than two days.
1. Tell the caller what was done, and count the complaint in the annual report.
""",
    "vehicles": """
Food scraps come in sealed packer trucks that do not leak. The city brings leaves and grass in covered dump trucks,
  and pallets come on flatbeds. Compost leaves in tarped dump trucks or in customers' trailers. A truck that has
  carried food is washed before it carries compost.
""",
    "equipment": """
| Equipment | Use | If it is out of service |
| Wheel loader, 3 cy bucket | Mixing, building piles and loading | A rental is delivered in one day |
| Straddle turner, 16 ft | Turning windrows | The loader turns them |
| Horizontal grinder | Grinding pallets | Ground wood is drawn from stock |
| Trommel screen, 1/2 in | Screening cured compost | Compost waits in the curing rows |
| Two blowers with timers | Aerating the static pile | One blower can serve the pile |
| Water truck | Wetting piles and laying dust | A pump and hose are used |
The loader has a second bucket that is used only for finished compost.
""",
    "markets": """
Compost is sold in bulk, mostly in spring and fall. In 2026 the largest buyers were a garden center and a landscaper.
  Some was given to residents, and some was used on the yard's own berms. The county highway department is a likely
  buyer for seeding and erosion control.
If stock nears {site.finished}, the surplus will be offered to nearby farms at the cost of hauling.
""",
    "specifications": """
All buyers want a dark, earthy compost with no visible plastic and no sharp pieces. Beyond that, they ask for the
  following.
| Market | Particle size | pH | Other needs |
| Garden centers | Under 1/2 in | 6.5 to 8 | Class A, with a nutrient analysis |
| Landscapers | Under 1/2 in | 6.5 to 8 | Stable, free of weed seed, and holds water well |
| Highway work | Under 2 in | 6 to 8.5 | Coarse enough to stay on a slope |
| Farms | Unscreened | No limit | A nutrient analysis |
""",
    "residue": """
The yard produces about 20 tons a year of waste that will not compost. It is mostly film plastic, cutlery and gloves
  from the dining halls, with screen overs that hold too much plastic to use again. Clean overs go back into new
  batches. Waste is kept in a covered container beside the bunkers, which is emptied at least every two weeks.
""",
    "disposal": """
A licensed hauler takes the waste to the Example County Landfill, 900 Example Drive, Town of Example. Nails from the
  grinder go to a scrap dealer. Leachate that is not used on new piles is hauled to the City of Example's wastewater
  treatment plant.
""",
    "pad": """
The pad is {pad.material}, and covers {pad.area}. It slopes at 2% to the leachate basin, and a curb keeps clean runoff
  out. A design storm of {leachate.storm} yields {leachate.volume} of leachate, and {leachate.capacity} is kept free
  for it.
## Materials and testing
| Layer | Thickness | Test during construction |
| Dense-graded hot-mix asphalt, in two lifts | 4 in | Density and thickness of one core for each 10,000 ft² |
| Crushed stone base | 12 in | Field density on a 100 ft grid |
| Compacted subgrade | 8 in | Proof-rolled with a loaded truck |
## Documentation and upkeep
The engineer observed the work, and reported the test results, surveyed grades and photographs. The department
  approved that report on December 5, 2025. Staff inspect the surface each spring and fall, and seal any cracks. A
  rebuilt section will be tested and documented in the same way.
""",
    "sampling": """
Each batch that is offered as class A compost is sampled as well. A sample is mixed from 15 grabs taken
  around the pile, and is sent on ice to a certified laboratory, which tests it for:
- **Metals:** arsenic, cadmium, chromium, copper, lead, mercury, molybdenum, nickel, selenium and zinc.
- **Pathogens:** fecal coliform or *Salmonella*.
- **Maturity and stability:** C:N, seedling emergence and vigor, and respirometry.
- **Physical contaminants,** such as glass, metal and plastic.
Results go to the department with the annual report, and to any customer or member of the public who asks.
""",
    "zoning": """
The parcel is zoned for agriculture, where composting is a conditional use. The yard holds these approvals:
- A conditional use permit from the {site.municipality}, which limits deliveries to daylight hours.
- A driveway permit from {site.county} County for the two drives.
- Coverage under the department's construction site storm water permit, granted on August 20, 2025.
This amendment calls for no change to any of them.
""",
    "amending": """
The manager reviews this plan each January, while preparing the annual report. Before the yard takes a new material,
  builds a larger pile, or changes its process, pad or basin, {site.owner} will:
1. Send the department the revised plan, with a letter that says what changes and why.
1. Wait for the department's written approval before acting on the change.
1. Replace the copy in the yard office, and go over the change with staff.
""",
}


def write_compost_plan(site: Typist) -> None:
    """Enter the prose. In it, a row's live value is named by the row's name in place of its id."""
    offered = live_values(site.book).values()
    live = {each.key: each for each in offered}
    live |= {f"{each.key.partition(':')[0]}:{each.label.partition(':')[0]}": each for each in offered}
    blocks = {name: list(drafted(notation, live)) for name, notation in _PROSE.items()}
    section = site.attach("Windrow section.png", files.windrow_section())
    blocks["facility"].insert(-1, Picture(file=section, caption="Section through two windrows on the pad"))
    site.enter(Narrative, **{name: Passage(blocks=tuple(each)) for name, each in blocks.items()})
