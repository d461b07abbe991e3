"""The words of a Word paragraph, with their emphasis, and whatever else stands among them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from docx.document import Document
from docx.oxml.ns import qn

from core.errors import quoted
from core.values.texts import in_script
from reports.word.marks import FILLER
from reports.word.markup import Element

VALUE = qn("w:val")
MOST_QUOTED = 400

_CHARACTERS = {
    "tab": "\t",
    "ptab": "\t",
    "br": "\n",
    "cr": "\n",
    "noBreakHyphen": "\N{NON-BREAKING HYPHEN}",
    "softHyphen": "\N{SOFT HYPHEN}",
}
_SYMBOLS = {"F0B0": "°", "F0B1": "±", "F0A3": "≤", "F0B3": "≥", "F0B4": "×", "F06D": "µ", "F0B7": "•"}
"""In the Symbol font."""
_SCRIPTS = {"superscript": "super", "subscript": "sub"}
_TRACKED = {
    "ins": "insertion",
    "cellIns": "insertion",
    "del": "deletion",
    "cellDel": "deletion",
    "moveFrom": "move",
    "moveTo": "move",
    "rPrChange": "change of format",
    "pPrChange": "change of format",
}
_COUNTERS = {"PAGE", "NUMPAGES", "SECTIONPAGES", "PAGEREF", "SEQ", "TOC"}
"""Fields that a word processor works out again by itself."""


def tag_of(element: Element) -> str:
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def below(element: Element, *tags: str) -> list[Element]:
    """Descendants with these tags, in any namespace, apart from the second copy that is kept for older programs."""
    found = element.iterdescendants(*(f"{{*}}{tag}" for tag in tags))
    return [each for each in found if next(each.iterancestors("{*}Fallback"), None) is None]


def words_in(element: Element) -> str:
    pieces = below(element, "t", "delText", "p")
    return " ".join(
        "".join(" " if tag_of(each) == "p" else each.text or "" for each in pieces).replace(FILLER, "").split()
    )


def setting(element: Element | None, *path: str) -> str | None:
    """The value of a property, which is "1" for one that is merely present."""
    found = None if element is None else element.find("/".join(qn(f"w:{step}") for step in path))
    return None if found is None else str(found.get(VALUE, "1"))


def is_on(value: str | None) -> bool:
    return value not in (None, "0", "false", "off")


def tracked_changes(element: Element) -> list[str]:
    """Each open tracked change, in words."""
    changes = [(_TRACKED[tag_of(each)], words_in(each)) for each in below(element, *_TRACKED)]
    worded = [f"{kind} of {quoted(words, MOST_QUOTED)}" for kind, words in changes if words]
    return list(dict.fromkeys(worded or (kind for kind, _ in changes)))


class Styles:
    def __init__(self, document: Document) -> None:
        self._by_id = {each.get(qn("w:styleId")): each for each in document.styles.element.iter(qn("w:style"))}

    def lineage(self, id: str | None) -> list[Element]:
        """A style, and then those on which it is based."""
        found: list[Element] = []
        while (style := self._by_id.get(id)) is not None and style not in found:
            found.append(style)
            id = setting(style, "basedOn")
        return found

    def name(self, id: str | None) -> str:
        return setting(self._by_id.get(id), "name") or ""


def inherited(lineage: list[Element], *path: str) -> str | None:
    return next((value for each in lineage if (value := setting(each, *path)) is not None), None)


class Run(NamedTuple):
    text: str
    style: str = ""
    bold: bool = False
    italic: bool = False
    is_counter: bool = False


@dataclass
class Content:
    """What one paragraph holds. Tracked changes count as not made."""

    items: list[Run | Element] = field(default_factory=list)
    """Words and pictures, in order."""
    strays: list[str] = field(default_factory=list)
    """What no passage can hold, in words."""

    @property
    def runs(self) -> list[Run]:
        return [each for each in self.items if isinstance(each, Run)]

    @property
    def line(self) -> str:
        """The text, without spacing or page numbers, which change when nobody has edited it."""
        words = (each.text * (not each.is_counter) if isinstance(each, Run) else " (picture) " for each in self.items)
        return " ".join("".join(words).split())


class RunReader:
    """Reads paragraphs in their order, since a field may run on from one into the next."""

    def __init__(self, styles: Styles) -> None:
        self._styles = styles
        self._fields: list[str] = []

    def read(self, paragraph: Element) -> Content:
        content, lineage = Content(), self._styles.lineage(setting(paragraph, "pPr", "pStyle"))
        hidden: list[str] = []
        struck: list[str] = []
        for run in self._runs(paragraph, content):
            style = setting(run, "rPr", "rStyle")
            own = [run, *self._styles.lineage(style)]
            is_hidden = is_on(inherited([*own, *lineage], "rPr", "vanish"))
            is_struck = any(is_on(inherited(own, "rPr", each)) for each in ("strike", "dstrike"))
            bold, italic = (
                is_on(inherited(own, "rPr", each)) and not is_on(inherited(lineage, "rPr", each)) for each in "bi"
            )
            script = _SCRIPTS.get(inherited(own, "rPr", "vertAlign") or "")
            for item in self._items(run, content):
                if is_hidden or is_struck:
                    (hidden if is_hidden else struck).append(item if isinstance(item, str) else " (picture) ")
                elif isinstance(item, str):
                    is_counter = any(_COUNTERS.intersection(each.upper().split()[:1]) for each in self._fields)
                    text = (script and in_script(item, script)) or item
                    content.items.append(Run(text, self._styles.name(style), bold, italic, is_counter))
                else:
                    content.items.append(item)
        for what, pieces in (("hidden text", hidden), ("struck-out text", struck)):
            if (words := "".join(pieces)).strip():
                content.strays.append(f"{what}, {quoted(words, MOST_QUOTED)}")
        return content

    def _runs(self, parent: Element, content: Content) -> Iterator[Element]:
        """Runs at any depth, so that a hyperlink, smart tag, field or content control keeps its text."""
        for child in parent:
            match tag_of(child):
                case "r":
                    yield child
                case "pPr" | "sdtPr" | "ins" | "moveTo":
                    pass
                case "oMath" | "oMathPara":
                    content.strays.append(f"an equation, {quoted(words_in(child), MOST_QUOTED)}")
                case "fldSimple":
                    self._fields.append(child.get(qn("w:instr"), ""))
                    yield from self._runs(child, content)
                    del self._fields[-1:]
                case _:
                    yield from self._runs(child, content)

    def _items(self, run: Element, content: Content) -> Iterator[str | Element]:
        for child in run:
            match tag := tag_of(child):
                case "t" | "delText" if text := (child.text or "").replace(FILLER, ""):
                    yield text
                case "fldChar" if child.get(qn("w:fldCharType")) == "begin":
                    self._fields.append("")
                case "fldChar" if child.get(qn("w:fldCharType")) == "end":
                    del self._fields[-1:]
                case "instrText" if self._fields:
                    self._fields[-1] += child.text or ""
                case "sym":
                    code, font = child.get(qn("w:char"), "").upper(), child.get(qn("w:font"))
                    if font == "Symbol" and code in _SYMBOLS:
                        yield _SYMBOLS[code]
                    else:
                        content.strays.append(f"a symbol in the font {quoted(font or '')}")
                case "drawing" | "pict" | "object" | "AlternateContent":
                    yield from _drawn(child, content)
                case _ if tag in _CHARACTERS and child.get(qn("w:type")) not in ("page", "column"):
                    yield _CHARACTERS[tag]


def _drawn(drawing: Element, content: Content) -> Iterator[Element]:
    if words := words_in(drawing):
        content.strays.append(f"a text box, {quoted(words, MOST_QUOTED)}")
    if tag_of(drawing) != "object" and (pictures := below(drawing, "blip", "imagedata")):
        yield from pictures
    elif not words:
        content.strays.append("a shape, chart or embedded object")
