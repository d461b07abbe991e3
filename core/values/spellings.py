"""The names by which a choice is known: its label, its key and its usual abbreviations."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from typing import Generic, TypeVar

T = TypeVar("T")

_VOCABULARIES: tuple[Mapping[str, str], ...] = (
    {"Yes": "Y, true, T, X, 1, ✓", "No": "N, false, F, 0", "N/A": "not applicable"},
    {"North": "N", "East": "E", "South": "S", "West": "W"},
    {
        "Northeast": "NE, NE 1/4, NE quarter",
        "Northwest": "NW, NW 1/4, NW quarter",
        "Southeast": "SE, SE 1/4, SE quarter",
        "Southwest": "SW, SW 1/4, SW quarter",
    },
    {"August": "Aug", "September": "Sept"},
    {"Gallons": "gal, gals, gallon", "Tons": "T, ton, tn"},
    {"lb/1,000 gal": "lbs/1000 gal, lb/1000 gallons, lbs/1000 gallons, lb/kgal", "lb/ton": "lbs/ton, lb/T, lbs/T"},
    {"Corporation": "corp, inc", "Cooperative": "co-op", "LLC": "limited liability company"},
    {"Registered professional engineer": "PE", "Certified agricultural engineering practitioner": "practitioner"},
    {
        "NAICC certified professional crop consultant": "CPCC, NAICC",
        "ASA certified crop adviser": "CCA",
        "ASA professional agronomist": "CPAg",
        "SSSA soil scientist": "CPSS, SSSA",
    },
    {  # The texture codes of the USDA soil survey.
        "Sand": "S",
        "Loamy sand": "LS",
        "Sandy loam": "SL",
        "Loam": "L",
        "Silt loam": "SiL",
        "Silt": "Si",
        "Sandy clay loam": "SCL",
        "Sandy clay": "SC",
        "Clay loam": "CL",
        "Silty clay loam": "SiCL",
        "Silty clay": "SiC",
        "Clay": "C",
    },
    {
        "Surface": "surf, sfc, surface applied, unincorporated",
        "Incorporated": "inc, incorp, incorporate, incorporation",
        "Injected": "inj, inject, injection",
    },
    {"Liquid": "liq", "Solid": "sol"},
    {"Wet": "W", "Dry": "D", "Saturated": "sat"},
    {"Owned": "own", "Rented": "rent, lease, leased"},
    {"Existing": "exist, exg", "New": "proposed"},
    {"Concrete": "conc", "Steel": "stl"},
    {"Geomembrane": "HDPE", "Geosynthetic clay": "GCL"},
    {"HDPE, EPDM or PVC membrane": "HDPE, EPDM, PVC", "Geosynthetic clay liner": "GCL"},
    {"P Index": "PI", "Soil test P": "STP"},
    {"Corn grain": "CG", "Corn silage": "CS", "Soybeans": "soy, SB", "Winter wheat": "WW"},
    {"Windrow": "turned windrow", "Aerated static pile": "ASP"},
    {
        "Septic tank": "ST, septic",
        "Holding tank": "HT, holding",
        "Grease interceptor": "GI, GT, grease trap",
        "Portable restroom": "PR, portable, portable toilet",
    },
    {"Treatment plant": "WWTP, WWTF, POTW", "Landfill": "LF"},
    {
        "Arsenic": "As",
        "Cadmium": "Cd",
        "Chromium": "Cr",
        "Copper": "Cu",
        "Lead": "Pb",
        "Mercury": "Hg",
        "Molybdenum": "Mo",
        "Nickel": "Ni",
        "Selenium": "Se",
        "Zinc": "Zn",
        "C:N ratio": "C:N",
    },
)
"""Abbreviations by label. A vocabulary applies to a list that has at least two of its labels, so that “S” is sand
among soil textures and not among kinds of bedding."""


@lru_cache(4096)
def normalize_name(text: str) -> str:
    """Text reduced to what matters when matching a heading or a choice."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text).casefold())


def _spelling(text: str) -> str:
    """Punctuation is ignored within words, but not in a bare number or mark: “0.1” is not “01”, nor “-1” “1”."""
    return normalize_name(text) if any(map(str.isalpha, text)) else text.strip()


class Spellings(Generic[T]):
    """Finds the one choice that a text names. A label outranks another name, which outranks an abbreviation."""

    def __init__(self, labels: Mapping[T, str], other_names: Iterable[tuple[str, T]] = ()) -> None:
        by_label = {label: choice for choice, label in labels.items()}
        abbreviations = [
            (abbreviation, by_label[label])
            for vocabulary in _VOCABULARIES
            if len(shared := vocabulary.keys() & by_label.keys()) > 1
            for label in shared
            for abbreviation in vocabulary[label].split(", ")
        ]
        self._named: dict[str, set[T]] = {}
        for names in (abbreviations, other_names, [(label, choice) for choice, label in labels.items()]):
            rank = defaultdict(set)
            for name, choice in names:
                rank[_spelling(name)].add(choice)
            self._named |= rank

    def find(self, text: str) -> T | None:
        """The choice, or None if the text names none or several."""
        return only(self._named.get(_spelling(text), ()))


def only(matches: Collection[T]) -> T | None:
    return next(iter(matches)) if len(matches) == 1 else None


def begun_by(text: str, labels: Mapping[T, str]) -> list[T]:
    """The choices whose label is the text; failing that, begins with it; failing that, has a word that does.

    A number is never taken for the beginning of a longer one: “Field 1” does not begin “Field 10”.
    """
    typed = re.escape(" ".join(text.split())) + (r"(?!\d)" if text.rstrip()[-1:].isdigit() else "")
    for pattern in (f"^{typed}$", f"^{typed}", rf"(?<!\w){typed}"):
        if found := [choice for choice, label in labels.items() if re.search(pattern, label, re.IGNORECASE)]:
            return found
    return []
