"""What the free text on a site's crop says of its kind, its harvest and its nitrogen."""

import re
from collections.abc import Sequence
from decimal import Decimal
from functools import cache, lru_cache

from core.values.logic import Fact, Statement
from core.values.quantities import Quantity
from core.values.spellings import normalize_name
from core.values.traced import Traced
from worksheets.shared.land.crops import CROPS
from worksheets.shared.law import Agronomy

ROOTS = frozenset(("potato", "carrot", "beet", "onion", "garlic", "radish", "turnip", "parsnip", "rutabaga", "ginseng"))
ON_THE_SOIL = frozenset(("cabbage", "lettuce", "spinach", "melon", "squash", "pumpkin", "cucumber", "strawberry"))
TURF = frozenset(("sod", "turf"))
NO_CROP = frozenset(("none", "fallow", "idle", "crp", "wood", "woodland", "forest"))
_QUALIFIERS = {"grain", "silage", "seeding", "winter", "spring", "hay", "pasture", "mixed", "rough", "sweet", "dry"}
"""These words in A2809's names do not say which plant it is."""
_NITROGEN = re.compile(r"(\d[\d,]*(?:\.\d+)?) ?(?:lbs?\.?|pounds?)(?: ?/ ?ac(?:re)?)? (?:of )?(?:n|nitrogen)\b")
_SLUDGE = re.compile(r"(?<!no )(?<!or )\b(?:sludge|biosolids?)\b")


@lru_cache(maxsize=256)
def words_in(name: str) -> frozenset[str]:
    """The words of a name, each both as it is and as its singular may be."""
    words = re.findall(r"[a-z]+", name.casefold())
    endings = (("s", ""), ("es", ""), ("ies", "y"))
    singular = (word.removesuffix(end) + new for word in words for end, new in endings if word.endswith(end))
    return frozenset((*words, *singular))


@lru_cache(maxsize=256)
def crops_begun_by(name: str) -> Sequence[str]:
    """The keys of those of A2809's crops whose names begin with this one."""
    start = normalize_name(name)
    return [
        key
        for key, crop in CROPS.rows.items()
        if len(start) > 2 and normalize_name(crop.label).startswith(start) and key != "other"
    ]


@lru_cache(maxsize=256)
def crops_mentioned_in(name: str) -> Sequence[str]:
    """The crops that a name begins or, with none, that share a word with it, as corn grain does with “Field corn”."""
    words = words_in(name) - _QUALIFIERS
    return crops_begun_by(name) or [key for key in CROPS.rows if key != "other" and words & words_in(key)]


@cache
def _highest_rate(key: str) -> Decimal | None:
    if CROPS.tagged(key, "corn") or CROPS.tagged(key, "wheat"):
        table = (Agronomy.corn if CROPS.tagged(key, "corn") else Agronomy.wheat).shipped
        rates = [table.shipped(*cell) for cell in table.cells]
    else:
        rates = [CROPS.shipped(key, "lean")]
    return max((rate for rate in rates if isinstance(rate, Decimal)), default=None)


def highest_need(name: Traced[str]) -> Quantity:
    """The most nitrogen that A2809 gives this crop on any soil. It is blank where A2809 gives none."""
    rates = [_highest_rate(key) for key in crops_mentioned_in(name.text)]
    most = None if None in rates else max(filter(None, rates), default=None)
    return Quantity(most, "Highest nitrogen rate in A2809", (name,), unit="lb/ac")


def nitrogen_named(note: Traced[str]) -> Quantity:
    """The sum of the figures in a note that read like “20 lb N”."""
    pounds = (Decimal(each.replace(",", "")) for each in _NITROGEN.findall(note.text.casefold()))
    return Quantity(sum(pounds, Decimal(0)), "Nitrogen in the other nutrients", (note,), unit="lb/ac")


def names_sludge(note: Traced[str]) -> Fact:
    found = bool(_SLUDGE.search(note.text.casefold()))
    return Statement(found, parts=(note,), words=f"{note.label}: {note.text}." if found else "")
