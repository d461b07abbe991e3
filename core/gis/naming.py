"""Finding the attributes that name a GIS file's features and state their acres."""

import re
from collections.abc import Iterable, Sequence

from core.gis.features import Feature

_NAMES = ("field_?na?me?|fld_?na?me?", "name", "label", "field", "title", "common_?name|clu_?name")
_NUMBERS = ("(field|fld)_?(id|no|nbr|num.*)", "clu(_?(no|nbr|num.*))?")
_TRACTS = ("tract(_?(no|nbr|num.*))?",)
_HOLDINGS = ("farm.*", "tract.*", "client.*|grower.*")
_ACRES = ("(calc|gis|clu|field)?_?acre(s|age)?",)
_JOIN = "+"


def _attributes(features: Iterable[Feature]) -> list[str]:
    return list({key.casefold(): key for each in features for key in each.attributes}.values())


def _matching(features: Sequence[Feature], patterns: Sequence[str]) -> list[str]:
    known = _attributes(features)
    return [key for each in patterns for key in known if re.fullmatch(each, key.casefold().replace(" ", "_"))]


def _likely(features: Sequence[Feature]) -> list[str]:
    """The attributes that usually hold names, best first. FSA numbers its fields anew within each tract."""
    numbers = _matching(features, _NUMBERS)
    by_tract = [f"{tract}{_JOIN}{number}" for tract in _matching(features, _TRACTS) for number in numbers]
    return [*_matching(features, _NAMES), *by_tract, *numbers]


def naming_choices(features: Sequence[Feature]) -> list[str]:
    """Every attribute that could name these features, with the likely ones first."""
    return list(dict.fromkeys([*_likely(features), *_attributes(features)]))


def name_from(feature: Feature, attribute: str) -> str:
    """The feature's name. The attribute “TRACTNBR+CLUNBR” gives a name such as “4410-2”."""
    values = [feature.get(each.strip()) for each in attribute.split(_JOIN)]
    return feature.get(attribute) or ("-".join(values) if all(values) else "")


def naming_attribute(features: Sequence[Feature]) -> str:
    """The likeliest attribute that tells the features apart, or else the likeliest, or else empty text."""
    likely = _likely(features)
    telling = (key for key in likely if len({name_from(each, key) for each in features} - {""}) > 1)
    return next(telling, likely[0] if likely else "")


def holdings(features: Sequence[Feature]) -> list[str] | None:
    """Each feature's farm, tract or grower, if one of those is different for every feature."""
    for attribute in _matching(features, _HOLDINGS):
        values = [each.get(attribute) for each in features]
        if all(values) and len(set(values)) == len(values):
            return values
    return None


def stated_acres(feature: Feature) -> float | None:
    """The acres that the file itself gives for a feature, if any."""
    values = (feature.get(each) for each in _matching([feature], _ACRES))
    return next((float(each) for each in values if re.fullmatch(r"\d+(\.\d+)?", each)), None)
