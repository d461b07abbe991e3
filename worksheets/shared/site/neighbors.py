"""The residences and high-use buildings around the site, which the map draws and worksheet 2 scores."""

from core.model.fields import (
    ChoiceField,
    DateField,
    TextField,
)
from core.model.records import Record
from core.values.choices import Option
from worksheets.shared.law import OdorLaw

Direction = OdorLaw.wind.shipped.options()


class Building(Option):
    RESIDENCE = "residence", "Residence"
    HIGH_USE = "high-use", "High-use building"


class Standing(Option):
    AFFECTED = "affected", "Affected neighbor"
    OWNED = "owned", "Owned by the operator"
    EXCLUDED = "excluded", "Owner agreed to exclusion"
    LATER = "later", "Not in the earlier approval"


class Neighbor(Record, table="neighbors", title="Neighbors"):
    name = TextField("Neighbor", help="As the area map labels it.")
    building = ChoiceField(
        "Building",
        Building,
        help="High-use: large apartment building, restaurant, hotel, school, care facility or non-farm workplace.",
    )
    standing = ChoiceField(
        "Does this neighbor count?", Standing, help="Ownership decides this, not who lives there."
    ).known_as("Standing")
    direction = ChoiceField(
        "Direction",
        Direction,
        help="From the facility toward the neighbor. On a boundary, take the smaller multiplier.",
    )
    agreed = DateField(
        "Date of owner's agreement", help="The date on which its owner agreed to be left out of the score."
    ).known_as("Exclusion agreed")
    key = (name,)
