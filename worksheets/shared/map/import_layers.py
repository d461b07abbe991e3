"""Choosing the map layer for each shapefile or folder of a GIS file."""

import re
from collections.abc import Sequence

from worksheets.shared.map.records import Layer

_WORDS: dict[str, tuple[Layer, ...]] = {
    "field|clu": (Layer.FIELD,),
    "structure|barn|building|lot": (Layer.STRUCTURE, Layer.BUILDING, Layer.NEIGHBOR),
    "neighbor|residence|house": (Layer.NEIGHBOR,),
    "windrow|pile": (Layer.WINDROW,),
    "pad": (Layer.PAD,),
    "leachate": (Layer.BASIN,),
    "parcel|propertyline": (Layer.PROPERTY,),
    "road|highway": (Layer.ROAD, Layer.HIGHWAY, Layer.ROUTE),
    "well": (Layer.PRIVATE_WELL, Layer.PUBLIC_WELL, Layer.COMMUNITY_WELL),
    "stream|river|waterway": (Layer.STREAM, Layer.BARRED),
    "lake|pond": (Layer.LAKE, Layer.STRUCTURE),
    "wetland": (Layer.WETLAND,),
    "karst|sinkhole": (Layer.KARST,),
    "setback|buffer|restriction": (Layer.BARRED,),
    "park": (Layer.PARK,),
    "contour": (Layer.CONTOUR,),
    "soil|ssurgo|zone": (),
}
"""The layers on which a part with one of these words in its name could belong."""
_NEVER_PLACES = ("wetland", "karst", "soil", "ssurgo", "contour", "setback", "buffer")
"""Words that say what a part shows even in the singular, since no farm is named for them."""


def _suggested(part: str) -> set[Layer] | None:
    """The layers that a part's name suggests, or None if it says nothing of them.

    The innermost folder that says anything decides. “Roads” and “road” do, but “Mill Road” is the name of a place.
    """
    for folder in reversed(part.split("/")):
        name = re.sub(r"(?i)\.(kml|kmz|zip)$", "", folder)
        words = [each.lower() for each in re.findall(r"[A-Z]?[a-z]+|[A-Z]+", name)]
        whole = "".join(words)
        telling = [whole, *(each for each in words if each.endswith("s") or each in _NEVER_PLACES)]
        said = [
            layers
            for pattern, layers in _WORDS.items()
            if any(re.fullmatch(f"({pattern})s?", each) for each in telling)
        ]
        if said:
            return {layer for layers in said for layer in layers}
    return None


def named_for_another_layer(part: str, layer: Layer) -> bool:
    suggested = _suggested(part)
    return suggested is not None and layer not in suggested


def layers_for(parts: Sequence[str], chosen: Layer | None) -> dict[str, Layer | None]:
    """The layer for each part, or None for a part whose name says that it shows something else.

    With no layer chosen, the parts are taken as fields. Folders of fields are often named for their farms, so a name
    that says nothing is taken too. For any other layer, the parts that are named for it are the only ones taken.
    A file of one part is always taken.
    """
    layer = chosen or Layer.FIELD
    suggested = {part: _suggested(part) for part in parts}
    named = [part for part, layers in suggested.items() if layers and layer in layers]
    silent = [part for part, layers in suggested.items() if layers is None]
    taken = named + silent if layer is Layer.FIELD else named or silent
    if len(suggested) == 1:
        taken = list(parts)
    return {part: layer if part in taken else None for part in parts}
