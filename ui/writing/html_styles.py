"""What an element of pasted HTML looks like, as far as a passage cares."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bs4 import BeautifulSoup, Tag

from core.values.texts import in_script

_SYMBOL_FONT = dict(zip("\xb3\xa3\xb4\xb8\xbb\xb9\xae\xb7mDabp", "≥≤×÷≈≠→•µΔαβπ", strict=True))
"""What the Symbol font shows for these characters."""
_SAME_IN_SYMBOL_FONT = re.compile(r"[\s\d°±+=<>().,%/-]")
_PLAIN_COLORS = {"", "black", "windowtext", "#000000", "#000", "rgb(0, 0, 0)", "inherit", "initial", "auto"}
_PLAIN_GROUNDS = {"", "white", "transparent", "#ffffff", "#fff", "rgb(255, 255, 255)", "none", "inherit", "initial"}


class Lettering(NamedTuple):
    bold: bool = False
    italic: bool = False
    script: str = ""
    font: str = ""
    keeps_spaces: bool = False

    def spelled(self, text: str) -> tuple[str, list[str]]:
        """The text in characters that say the same with no font, such as “yd³”, and what cannot be said so."""
        lost = []
        if self.font == "symbol":
            text = "".join(chr(ord(each) - 0xF000) if "\uf020" <= each <= "\uf0ff" else each for each in text)
            if any(each not in _SYMBOL_FONT and not _SAME_IN_SYMBOL_FONT.match(each) for each in text):
                lost.append("some symbols (check them)")
            text = "".join(_SYMBOL_FONT.get(each, each) for each in text)
        elif "dings" in self.font and text.strip():
            lost.append("some symbols (check them)")
        if self.script:
            if (scripted := in_script(text, self.script)) is not None:
                return scripted, lost
            lost.append("raised or lowered letters")
        return text, lost


def _declarations(css: str) -> dict[str, str]:
    pairs = (each.partition(":") for each in css.lower().split(";"))
    return {name.strip(): " ".join(value.split()) for name, _, value in pairs}


class Styles:
    """The styles of one paste. Of its style sheets, only rules for a single class are read."""

    def __init__(self, soup: BeautifulSoup) -> None:
        self._classes: dict[str, dict[str, str]] = {}
        for rule in "".join(each.get_text() for each in soup.find_all("style")).split("}"):
            selectors, _, body = rule.rpartition("{")
            for name in re.findall(r"(?:^|[\s,])(?:p|span)?\.([\w-]+)\s*(?=,|$)", selectors):
                self._classes[name] = self._classes.get(name, {}) | _declarations(body)

    def _of(self, tag: Tag) -> dict[str, str]:
        style: dict[str, str] = {}
        for name in tag.get_attribute_list("class"):
            style |= self._classes.get(name, {})
        return style | _declarations(str(tag.get("style", "")))

    def lettering(self, tag: Tag, outer: Lettering) -> Lettering:
        style = self._of(tag)
        weight = style.get("font-weight", "bold" if tag.name in ("b", "strong") else "")
        slant = style.get("font-style", "italic" if tag.name in ("i", "em") else "")
        script = {"sup": "super", "sub": "sub"}.get(tag.name) or style.get("vertical-align", "")
        font = style.get("font-family", str(tag.get("face", "")).lower()).split(",")[0].strip("\"' ")
        return Lettering(
            bold=weight in ("bold", "bolder", "600", "700", "800", "900") if weight else outer.bold,
            italic=slant in ("italic", "oblique") if slant else outer.italic,
            script=script if script in ("super", "sub") else outer.script,
            font=font or outer.font,
            keeps_spaces=outer.keeps_spaces or tag.name == "pre" or style.get("white-space", "").startswith("pre"),
        )

    def is_list_marker(self, tag: Tag) -> bool:
        return self._of(tag).get("mso-list") == "ignore"

    def list_level(self, tag: Tag) -> int:
        level = re.search(r"level(\d)", self._of(tag).get("mso-list", ""))
        return int(level[1]) - 1 if level else 0

    def why_left_out(self, tag: Tag) -> str:
        """The name for an element that is no part of the text as it reads, if this is one."""
        style = self._of(tag)
        if tag.name == "del":
            return "text that a tracked change deletes"
        if style.get("mso-element") == "comment-list" or "MsoCommentReference" in tag.get_attribute_list("class"):
            return "comments"
        return "hidden text" if style.get("display") == "none" and tag.get_text().strip() else ""

    def unkept_looks(self, tag: Tag) -> Iterator[str]:
        style = self._of(tag)
        lines = style.get("text-decoration", "")
        if tag.name == "u" or "underline" in lines:
            yield "underlining"
        if tag.name in ("s", "strike") or "line-through" in lines:
            yield "striking out (the struck words are now ordinary text)"
        if tag.name == "ins":
            yield "the marks of tracked insertions"
        if tag.name == "a" and not str(tag.get("href", "#")).startswith("#"):
            yield "the addresses of links"
        ground = style.get("background", style.get("background-color", ""))
        if style.get("color", str(tag.get("color", ""))) not in _PLAIN_COLORS or ground not in _PLAIN_GROUNDS:
            yield "colors"
