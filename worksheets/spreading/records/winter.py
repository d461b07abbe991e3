"""A permitted CAFO's winter emergencies, and headland stacks."""

from core.model.fields import (
    DateField,
    LinkField,
    NumberField,
    TextField,
    YesNoField,
)
from core.model.records import Record
from worksheets.shared.land.fields import CropField


class Stack(Record, table="headland-stacks", title="Headland stacks"):
    site = TextField("Site", help="The same name each time that the same spot is used.")
    begun = DateField("Stacking began").known_as("Begun")
    field = LinkField("Field", CropField)
    removed = DateField("Date removed", help="When the last of it was spread.").known_as("Spread by")
    solids = NumberField("Solids", "%", most=100)
    volume = NumberField("Volume", "ft³")
    wintry = YesNoField("On frozen or snow-covered ground").known_as("On frost or snow")
    approved = DateField("DNR approved the site")
    sound = YesNoField(
        "Meets the terms of approval",
        help="Soil group, number of stacks and the stack's own slope; leachate stays in the stacking area.",
    ).known_as("Keeps to its approval")
    susceptible = YesNoField(
        "Susceptible site", help="Near a municipal well or direct conduit, or on thin or coarse soil: NR 151.015(18)."
    )
    slope = NumberField("Slope below the stack", "%", most=100).known_as("Slope below")
    saturation = NumberField("Depth to saturation", "ft").known_as("To saturation")
    bedrock = NumberField("Depth to bedrock", "ft").known_as("To bedrock")
    well = NumberField("To a well", "ft")
    lake = NumberField("To a lake or karst", "ft", help="Or a quarry.")
    stream = NumberField("To a stream", "ft", help="Or a wetland or surface inlet.")
    channel = NumberField("To a channel", "ft", help="Or a floodplain.")
    tile = NumberField("To a tile line", "ft")
    key = (site, begun)


class Emergency(Record, table="emergencies", title="Winter emergencies"):
    name = TextField("Emergency")
    approved = DateField("DNR approved", help="Orally, before anything was spread.")
    ends = DateField("Last day approved").known_as("Last day")
    storage_kept = YesNoField(
        "180 days of storage were maintained", help="The storage was designed, kept and emptied for 180 days."
    ).known_as("180 days were kept")
    unforeseen = YesNoField(
        "Cause was beyond the farm's control",
        help="Unusual weather or equipment failure threatens the margin of safety. More animals are no such cause.",
    ).known_as("Beyond control")
    reported = DateField("Reported in writing")
    key = (name,)
    this_year_dates = (ends,)
