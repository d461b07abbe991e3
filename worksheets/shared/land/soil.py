"""What every kind of field has, and the ways in which waste is put on it."""

from core.model.fields import ChoiceField, NumberField, TextField
from core.model.records import Record
from core.values.choices import Choice, Option
from core.values.traced import Traced

DISTANCE_HELP = "From the nearest ground that is spread."


class Texture(Option):
    SAND = "sand", "Sand"
    LOAMY_SAND = "loamy-sand", "Loamy sand"
    SANDY_LOAM = "sandy-loam", "Sandy loam"
    LOAM = "loam", "Loam"
    SILT_LOAM = "silt-loam", "Silt loam"
    SILT = "silt", "Silt"
    SANDY_CLAY_LOAM = "sandy-clay-loam", "Sandy clay loam"
    SANDY_CLAY = "sandy-clay", "Sandy clay"
    CLAY_LOAM = "clay-loam", "Clay loam"
    SILTY_CLAY_LOAM = "silty-clay-loam", "Silty clay loam"
    SILTY_CLAY = "silty-clay", "Silty clay"
    CLAY = "clay", "Clay"
    PEAT = "peat", "Peat"
    MUCK = "muck", "Muck"


def grade_of(texture: Choice[Texture]) -> Traced[str]:
    """The texture's class in NRCS 590 and NR 243: fine, medium or coarse."""
    fine = texture.is_(Texture.CLAY, Texture.SILTY_CLAY, Texture.SILTY_CLAY_LOAM, Texture.CLAY_LOAM)
    coarse = texture.is_(Texture.SAND, Texture.LOAMY_SAND, Texture.SANDY_LOAM, Texture.PEAT, Texture.MUCK)
    return Traced(
        texture.value and ("fine" if fine.value else "coarse" if coarse.value else "medium"), parts=(texture,)
    )


class Method(Option):
    SURFACE = "surface", "Surface"
    INCORPORATED = "incorporated", "Incorporated"
    INJECTED = "injected", "Injected"


def distance(label: str, help: str = "") -> NumberField:
    return NumberField(label, "ft", help=f"{DISTANCE_HELP} {help}".strip())


class Land(Record):
    name = TextField("Field").known_as("Field name", "Field ID")
    slope = NumberField("Slope", "%", most=100, help="The steepest that is spread.").known_as("F. Slp %", "Slp %")
    texture = ChoiceField("Soil texture", Texture, help="Of the surface.").known_as("Texture")
    bedrock = NumberField("Depth to bedrock", "ft", help="The shallowest that is spread. Split a field that varies.")
    water_table = NumberField("Depth to water table", "in", help="The shallowest apparent water table.")
    clear = NumberField(
        "No other feature within",
        "ft",
        help="Used for each distance that you leave empty.",
    ).known_as("All else is beyond")
    key = (name,)
