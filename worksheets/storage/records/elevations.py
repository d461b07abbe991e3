"""The site's benchmark, and where each storage stands against it."""

from decimal import Decimal

from core.model.fields import NumberField, TextField, YesNoField
from core.model.records import Form, Slot
from core.values.quantities import Quantity
from core.values.traced import Place
from worksheets.shared.site.structures import WASTE_KINDS, structure_link

_PLACES = 2


class ElevationField(NumberField):
    """It is printed to the hundredth of a foot, as computed elevations are, unless more places were typed."""

    def __init__(self, label: str, help: str = "") -> None:
        super().__init__(label, "ft", most=10_000, help=help)

    def trace(self, value: Decimal | None, place: Place) -> Quantity:
        elevation = super().trace(value, place)
        if value is not None and value == round(value, _PLACES):
            elevation.places = _PLACES
        return elevation


def _ground_slope(label: str, toward: str) -> NumberField:
    return NumberField(label, "%", least=-30, most=30, help=f"Rising toward {toward}; negative if it falls.")


class Benchmark(Form, table="benchmark", title="Benchmark"):
    description = TextField("Benchmark", help="What it is and where, so that a surveyor can find it.")
    elevation = ElevationField("Benchmark elevation")
    datum = TextField("Vertical datum", help="Such as NAVD 88, or “assumed”.")


class Grades(Slot, table="storage-elevations", title="Storage elevations"):
    structure = structure_link("Structure", *WASTE_KINDS)
    floor = ElevationField("Floor elevation")
    rim = ElevationField("Rim elevation", "Its lowest point.")
    ground = ElevationField("Ground elevation", "The original ground, over the middle of the floor.")
    along = _ground_slope("Ground slope along its length", "the opposite end")
    across = _ground_slope("Ground slope across its width", "the opposite side")
    diverted = YesNoField("Runoff from the higher ground is diverted around it")
    counted = YesNoField("That ground is among the areas that drain into it")
    key = (structure,)
