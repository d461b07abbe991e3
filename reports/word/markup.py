"""The WordprocessingML that python-docx has no call for. Text enters only through `run`, so it is never markup."""

import re
from hashlib import sha256
from typing import Any, TypeAlias

from docx.oxml import OxmlElement
from docx.oxml.ns import qn

from core.values.texts import with_plain_bullets

Element: TypeAlias = Any
TWIPS_PER_POINT = 20
_FORBIDDEN_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_BREAKS = {"\n": "br", "\t": "tab"}
_BETWEEN_WORDS = re.compile("([\n\t])")
_NOT_YET_COUNTED = "…"
"""Only the program that opens the file knows where its pages break, and a guess could be wrong."""


def element(tag: str, /, *children: Element, **attributes: object) -> Element:
    """An element in Word's main namespace. A child that is None is left out."""
    made = OxmlElement(f"w:{tag}", {qn(f"w:{name}"): str(value) for name, value in attributes.items()})
    made.extend(child for child in children if child is not None)
    return made


def style_id(name: str) -> str:
    return name.replace(" ", "")


def printable(text: str) -> str:
    """A character that XML forbids is printed as its code point, as in the PDF."""
    text = with_plain_bullets(text)
    return _FORBIDDEN_IN_XML.sub(
        lambda found: " " if found[0].isspace() else f"[U+{ord(found[0]):04X}]", text.replace("\r\n", "\n")
    ).replace("\r", "\n")


def run(text: str, style: str = "") -> Element:
    made = element("r", element("rPr", element("rStyle", val=style_id(style))) if style else None)
    for piece in filter(None, _BETWEEN_WORDS.split(printable(text))):
        made.append(element(_BREAKS[piece]) if piece in _BREAKS else _kept_as_typed("t", piece))
    return made


def _kept_as_typed(tag: str, text: str) -> Element:
    made = element(tag)
    made.text = text
    made.set(qn("xml:space"), "preserve")
    return made


def paragraph(style: str, *content: Element | str) -> Element:
    runs = (run(each) if isinstance(each, str) else each for each in content if each != "")
    return element("p", element("pPr", element("pStyle", val=style_id(style))), *runs)


def field(instruction: str, shown: str = _NOT_YET_COUNTED) -> list[Element]:
    """The runs of a field. It shows these words until Word works it out."""
    begin, separate, end = (element("r", element("fldChar", fldCharType=each)) for each in ("begin", "separate", "end"))
    return [begin, element("r", _kept_as_typed("instrText", f" {instruction} ")), separate, run(shown), end]


def bookmark_name(anchor: str) -> str:
    """Word allows 40 letters, digits and underscores, and hides a name that begins with an underscore."""
    return f"_Ref{sha256(anchor.encode(errors='replace')).hexdigest()[:16]}"


def page_of(anchor: str) -> list[Element]:
    return field(f"PAGEREF {bookmark_name(anchor)} \\h")
