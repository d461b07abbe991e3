"""The ways in which people and instruments spell units of measurement."""

import re
import unicodedata
from functools import lru_cache

_SPELLINGS = {
    "ft": "feet foot '",
    "ft²": "sqft sf squarefeet",
    "ft³": "cuft cf cubicfeet",
    "in": 'inch inches "',
    "gal": "gallon gallons gals",
    "lb": "lbs pound pounds",
    "acres": "ac acre",
    "days": "day d",
    "hours": "hour hr hrs h",
    "minutes": "minute mins",
    "years": "year yr yrs",
    "°F": "f of *f degf degreesf fahrenheit degreesfahrenheit",
    "°C": "c oc *c degc degreesc celsius degreescelsius centigrade",
    "cy": "yd3 cuyd cubicyards yards",
    "tons": "ton t",
    "head": "hd",
    "%": "percent pct",
    "H:V": "ft/ft",
    "gal/acres": "gpa gal/a",
    "tons/acres": "tpa t/a ton/a tons/a",
    "ppm": "mg/kg mg/kg(ppm) ppm(mg/kg)",
    # No entry is in one of these. They are listed so that a value in one is never taken for something else.
    "m": "meter meters metre metres",
    "m²": "sqm",
    "m³": "cubicmeters",
    "cm": "centimeters",
    "mm": "millimeters",
    "km": "kilometers",
    "miles": "mile mi",
    "yd": "yds",
    "ha": "hectare hectares",
    "kg": "kgs kilograms kilos",
    "tonnes": "tonne metricton metrictons",
    "L": "liter liters litre litres",
    "K": "kelvin degk",
    "V": "volts mv",
    "degrees": "deg °",
    "lux": "lum",
}
_MEASURES = {
    "weight": "lb tons kg tonnes",
    "volume": "gal ft³ cy m³ L",
    "length": "in ft yd miles mm cm m km",
    "area": "ft² acres m² ha",
    "temperature": "°F °C K",
    "time": "minutes hours days years",
    "proportion": "% ppm degrees",
}
_MEASURE_OF = {unit: measure for measure, units in _MEASURES.items() for unit in units.split()}


def _folded(text: str) -> str:
    return re.sub(r"[\s.]", "", unicodedata.normalize("NFKC", text).casefold())


_STANDARD = {_folded(each): unit for unit, others in _SPELLINGS.items() for each in (unit, *others.split())}


@lru_cache(maxsize=1024)
def standard_unit(text: str) -> str:
    """The one spelling of a unit, so that "Lbs per ac" and "lb/acre" compare equal."""
    if whole := _STANDARD.get(_folded(text)):
        return whole
    return "/".join(_STANDARD.get(_folded(part), _folded(part)) for part in re.split(r"(?i)/|\bper\b", text))


def is_unit(text: str, unit: str) -> bool:
    """Whether the text is a spelling of this unit."""
    return standard_unit(text) == standard_unit(unit)


def measure_of(text: str) -> str:
    """What a unit measures, such as "weight" or "volume/area"; or nothing if the text is not wholly a unit."""
    measures = [_MEASURE_OF.get(part, "") for part in standard_unit(text).split("/")]
    return "/".join(measures) if all(measures) else ""


def names_a_unit(text: str) -> bool:
    """Whether the text is a known unit, or is built from one, as "1000 gal/ac" is."""
    words = (text, *re.split(r"[/\s]+", text))
    return any(_folded(word) in _STANDARD and word.casefold() != "of" for word in words)
