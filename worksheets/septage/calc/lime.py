"""TODO"""

from core.values.logic import Fact, all_of, at_least, claimed, less_than
from core.values.quantities import Quantity
from worksheets.septage.law import SeptageLaw
from worksheets.septage.records.loads import Load


def corrected_ph(law: SeptageLaw, ph: Quantity, temperature: Quantity) -> Quantity:
    figure = law.treatment.number
    at_standard = ph + figure("correction") * (temperature - figure("standard"))
    return at_standard.named(f"{ph.label} at {figure('standard')}", against=[figure("ph")])


def unloaded_too_soon(law: SeptageLaw, row: Load) -> Fact:
    """Whatever the readings say, septage cannot have been held for longer than it was aboard."""
    return claimed(less_than(row.minutes_aboard, law.treatment.number("minutes")))


def is_lime_stabilized(law: SeptageLaw, row: Load) -> Fact:
    readings = ((row.first_ph, row.first_temperature), (row.second_ph, row.second_temperature))
    high = (at_least(corrected_ph(law, *reading), law.treatment.number("ph")) for reading in readings)
    held = all_of(*high, at_least(row.minutes, law.treatment.number("minutes")))
    return ~soon if held.value and (soon := unloaded_too_soon(law, row)).value else held
