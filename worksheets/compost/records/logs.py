"""The operating records: batches and their lineage, receipts, temperatures, and compost that leaves."""

import re

from core.importing.grids import Grid
from core.importing.matching import HasOwnFormat, Matching
from core.importing.series import Series, match_series
from core.model.book import Book
from core.model.fields import ChoiceField, DateField, LinkField, NumberField, TextField, TimeField, YesNoField
from core.model.records import Form, Record
from core.values.choices import Option
from worksheets.compost.records.materials import Feedstock

_PROBE = re.compile(
    r"(?i)^(?!.*(?<![a-z])((probe|sensor)\W*depth|id|serial|number|name|type|location|moisture|rh|humidity|oxygen|o2|ok)"
    r"(?![a-z])).*(?<![a-z])(temp(erature)?s?|probe|sensor|thermocouple)(?![a-z])|^(t|tc|p)\s*#?\d+$"
)
"""The heading of a probe that states no unit, and not of something about the probe, such as its number."""
_NOT_THE_PILE = re.compile(
    r"(?i)(?<![a-z])(air(tc?|tf|temp)?|ambient|outside(?! edge)|outdoors?|weather|dew\w*|tdew\w*|t?wet\s*bulb|panel"
    r"|ptemp|internal|cjc|ref(erence)?|alarm|limit|threshold|set\s*point|target|goal|required|change|delta|rise"
    r"|diff(erence)?|days|hours|(over|above)\s*\d{2,3}\s*$)(?![a-z])"
)
"""A column with one of these words holds something other than a batch's temperature."""


class Method(Option):
    WINDROW = "windrow", "Windrow"
    STATIC_PILE = "static-pile", "Aerated static pile"
    VESSEL = "in-vessel", "In-vessel"


class Batch(Record, table="batches", title="Batches"):
    name = TextField("Batch")
    method = ChoiceField("Method", Method, help="A static pile is aerated by blowers. A vessel mixes mechanically.")
    started = DateField("Start date")
    mix = TextField("Mix", help="The name of its mix, if it began from raw materials.")
    class_a = YesNoField("Class A", help="Whether it is meant to be class A. That page then checks it.")
    aerobic = YesNoField("Kept aerobic")
    insulated = YesNoField("Insulated", help="Asked only of a static pile that is to be class A.")
    finished = DateField(
        "Finished", help="When it was ready for use. Leave it empty if it all went into other batches."
    )
    tons = NumberField("Produced", "tons")
    yards = NumberField("Produced", "cy")
    key = (name,)


class Move(Record, table="batch-moves", title="Merges and splits"):
    source = LinkField("From batch", Batch)
    target = LinkField("Into batch", Batch)
    date = DateField("Date")
    key = (source, target)


class Bags(Option):
    NONE = "none", "Loose"
    PLASTIC = "noncompostable", "Plastic bags"
    COMPOSTABLE = "compostable", "Compostable bags"


class Receipt(Record, table="receipts", title="Receipts"):
    date = DateField("Date")
    material = LinkField("Material", Feedstock)
    time = TimeField("Time", on=date, help="When it arrived. Times are needed only where a deadline is close.")
    tons = NumberField("Weight", "tons")
    yards = NumberField("Volume", "cy")
    bags = ChoiceField("Bags", Bags)
    opened = DateField("Bags opened")
    opened_at = TimeField("Opened at", on=opened)
    mixed = DateField("Mixed in")
    mixed_at = TimeField("Mixed at", on=mixed)
    batch = LinkField("Into batch", Batch)
    cover = NumberField("Cover", "in")
    odor = YesNoField("Odor problem", help="Whether odor was a problem at the facility while this load waited.")
    dated_by = (date,)


class Reading(HasOwnFormat, table="temperatures", title="Temperatures"):
    batch = LinkField("Batch", Batch, owner=True)
    date = DateField("Date").known_as("Date time", "Timestamp", "Date and time")
    time = TimeField("Time", on=date)
    probe = TextField("Probe").known_as("Sensor")
    fahrenheit = NumberField("Temperature", "°F", least=-60, most=250).known_as("Temp")
    celsius = NumberField("Temperature", "°C", least=-50, most=120).known_as("Temp")
    turned = YesNoField("Turned").known_as("Turn", "Turning")
    initials = TextField("Initials").known_as("Read by")
    moisture = NumberField("Moisture", "%", most=100)
    oxygen = NumberField("Oxygen", "%", most=100).known_as("O2")
    note = TextField("Note").known_as("Notes")
    dated_by = (date,)

    @classmethod
    def recognize(cls, book: Book, grid: Grid) -> Matching:
        """A logger's file or a yard sheet, with a column for each probe or for each batch."""
        degrees, extras = (cls.fahrenheit, cls.celsius), (cls.initials, cls.moisture, cls.oxygen, cls.note)
        series = Series(degrees, cls.probe, cls.batch, (cls.turned,), _PROBE, _NOT_THE_PILE, extras)
        return match_series(book, cls, grid, series)


class Use(Option):
    SOLD = "sold", "Sold"
    GIVEN = "given", "Given away"
    USED = "used", "Used by us"


class Outgoing(Record, table="compost-ledger", title="Compost ledger"):
    date = DateField("Date")
    use = ChoiceField("Use", Use)
    recipient = TextField("To", private=True)
    batch = LinkField("Batch", Batch)
    tons = NumberField("Weight", "tons")
    yards = NumberField("Volume", "cy")
    class_a = YesNoField("As class A")
    dated_by = (date,)


class OpeningStock(Form, table="compost-opening-stock", title="Opening stock"):
    yards = NumberField(
        "Finished compost from before the first batch listed",
        "cy",
        help="It is asked for only if the ledger holds more than the batches. Enter 0 if there was none.",
    )
