"""Traced text, which is no answer while it only holds the place of one."""

from __future__ import annotations

import re
from functools import lru_cache

from core.errors import quoted
from core.values.traced import Traced

_PLACEHOLDER = re.compile(
    r"(?:(?:will|to) (?:be )?(?:determined?|decided?|announced?|confirm(?:ed)?|add(?:ed)?|provided?|follow|come)"
    r"|tb ?[acd]|t b [acd]|to ?do|pending|later|unknown|unk|not (?:yet )?(?:known|sure|decided|determined|available)"
    r"|(?:i )?(?:don t|dont|do not) know|idk|unsure|fill(?: this)? in|placeholder|x{3,}|n ?a|not applicable"
    r"|lorem ipsum.*)(?: later| yet)?|"
)
_GAP_IN_PROSE = re.compile(r"\b(?:TBD|TODO)\b|\?{3}|\[(?:insert|enter|fill in)\b", re.IGNORECASE)
SYMBOL_BULLETS = "\uf0b7\uf0a7\uf0d8\uf0fc\uf076"
"""The private characters that Word's symbol fonts use for a bullet, and that come with text pasted from it."""
_AS_BULLETS = str.maketrans(dict.fromkeys(SYMBOL_BULLETS, "•"))
_LINE_BREAK = re.compile(r"\r\n?|[\x0b\x0c]")
_UNPRINTED = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff\ufdd0\ufdd1\ufffc]")
"""The last three stand for a table or an object in Qt's text."""
_SCRIPTS = {"super": "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻", "sub": "₀₁₂₃₄₅₆₇₈₉₊₋"}
_SCRIPTED = "0123456789+-"


class Text(Traced[str]):
    @property
    def is_answer(self) -> bool:
        """“TBD”, “?” and “N/A” answer nothing, and neither does prose with such a gap left in it."""
        return self.value is not None and not is_placeholder(self.value)

    @property
    def shortfall(self) -> str:
        return f"{quoted(self.value)} is not a full answer" if self.value and not self.is_answer else ""


def with_plain_bullets(text: str) -> str:
    return text.translate(_AS_BULLETS)


def without_controls(text: str) -> str:
    """Word's control characters for a break and a hyphen become those, and the rest, which print nothing, go."""
    return _UNPRINTED.sub("", _LINE_BREAK.sub("\n", text).replace("\x1e", "\N{NON-BREAKING HYPHEN}"))


def in_script(text: str, script: str) -> str | None:
    """A number in “super” or “sub” characters, so that 10⁶ does not become 106. Other text has none."""
    text = text.replace("\N{MINUS SIGN}", "-")
    return text.translate(str.maketrans(_SCRIPTED, _SCRIPTS[script])) if set(text.strip()) <= set(_SCRIPTED) else None


@lru_cache(maxsize=1024)
def is_placeholder(text: str) -> bool:
    words = " ".join(re.findall(r"[^\W_]+", text.casefold()))
    return bool(_PLACEHOLDER.fullmatch(words) or _GAP_IN_PROSE.search(text))
