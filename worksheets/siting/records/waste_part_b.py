"""TODO Worksheet 3, part B: the land base, and the exemption from the checklist in ATCP 51.16(1)(c)."""

from core.model.fields import FilesField, NumberField, TextField, YesNoField
from core.model.records import Form


class LandBase(Form, table="land-base", title="Land base"):
    spread = NumberField("Waste applied to land", "%", most=100)
    sold = NumberField("Waste processed and sold as licensed fertilizer", "%", most=100)
    other = NumberField("Waste disposed of in other ways", "%", most=100)
    other_ways = TextField("How the waste that is not spread is disposed of", long=True)
    change = TextField(
        "Why less will be spread than in the last year",
        long=True,
        help="Only if the practice is about to change. It is printed, and sets the log aside for line 2a.",
    )
    acres = NumberField("Cropland now available", "acres", help="Owned, rented, or under a spreading agreement.")
    spreading_map = FilesField("Map of where waste will be spread")
    files_anyway = YesNoField("File the checklist anyway")
