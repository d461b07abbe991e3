"""What a viewer does with a PDF's annotations and PDFium does not.

PDFium draws an annotation whose layer is switched off. It also leaves out a line, polygon, text box or stamp that has
no appearance stream, where other viewers draw one from the annotation's properties.
"""

import math
import re
from collections.abc import Iterator, Sequence
from typing import Any

from pypdf.generic import is_null_or_none
from reportlab.lib.rl_accel import fp_str
from reportlab.lib.utils import simpleSplit

_FILL_OPERATORS = {1: "g", 3: "rg", 4: "k"}
_TEXT_COLOR = re.compile(r"(?:[\d.]+\s+){1,4}(?:rg|g|k)\b")
_TEXT_SIZE = re.compile(r"(\d*\.?\d+)\s+Tf")


def entry(dictionary: Any, key: str, default: Any = None) -> Any:
    """The value of a key in a pypdf dictionary, with references followed. A null counts as absent."""
    value = dictionary.get(key) if isinstance(dictionary, dict) else None
    return default if is_null_or_none(value) else value.get_object()  # type: ignore[union-attr]


def is_switched_on(layer: Any, settings: Any) -> bool:
    """Whether a layer, a combination of layers or a visibility expression shows under a document's default settings."""
    layer = layer.get_object()
    if isinstance(layer, list):
        states = [is_switched_on(each, settings) for each in layer[1:]]
        return {"/And": all(states), "/Or": any(states), "/Not": not any(states)}[layer[0]]
    if entry(layer, "/Type") == "/OCMD":
        if expression := entry(layer, "/VE"):
            return is_switched_on(expression, settings)
        members = entry(layer, "/OCGs", [])
        states = [is_switched_on(each, settings) for each in (members if isinstance(members, list) else [members])]
        policies = {"/AnyOn": any(states), "/AllOn": all(states), "/AnyOff": not all(states)}
        return not states or policies.get(entry(layer, "/P", "/AnyOn"), not any(states))
    on, off = (any(each.get_object() is layer for each in entry(settings, key, [])) for key in ("/ON", "/OFF"))
    if off or entry(entry(entry(layer, "/Usage"), "/View"), "/ViewState") == "/OFF":
        return False
    return on or bool(entry(settings, "/BaseState") != "/OFF")


def missing_appearance(mark: Any) -> str:
    """Drawing operators in page coordinates for an annotation that PDFium would leave out, or else an empty string."""
    if entry(entry(mark, "/AP"), "/N") is not None:
        return ""
    match entry(mark, "/Subtype"):
        case "/Line" | "/PolyLine" | "/Polygon":
            operators = _outline(mark)
        case "/FreeText":
            operators = _text_box(mark, entry(mark, "/Contents", ""), entry(mark, "/DA", ""), entry(mark, "/C", []))
        case "/Stamp":
            words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", entry(mark, "/Name", "/Draft")[1:])
            operators = _text_box(mark, words.upper(), "0.8 0 0 rg 14 Tf", [])
        case _:
            return ""
    # PDFium names the graphics state that holds the annotation's opacity GS.
    return "\n".join(["/GS gs", f"{fp_str(_border_width(mark))} w", *operators])


def _numbers(mark: Any, key: str) -> list[float]:
    return [float(each.get_object()) for each in entry(mark, key, [])]


def _border_width(mark: Any) -> float:
    border = entry(mark, "/Border", [])
    return float(entry(entry(mark, "/BS"), "/W", border[2] if len(border) > 2 else 1))


def _fill_color(components: Sequence[float]) -> str:
    return f"{fp_str(*components)} {_FILL_OPERATORS[len(components)]}" if len(components) in _FILL_OPERATORS else ""


def _points(numbers: Sequence[float]) -> list[tuple[float, float]]:
    return list(zip(numbers[::2], numbers[1::2], strict=False))


def _path(points: Sequence[tuple[float, float]]) -> str:
    return " ".join(f"{fp_str(*point)} {'l' if index else 'm'}" for index, point in enumerate(points))


def _outline(mark: Any) -> Iterator[str]:
    points, fill = _points(_numbers(mark, "/L") or _numbers(mark, "/Vertices")), _fill_color(_numbers(mark, "/IC"))
    if len(points) < 2:
        return
    closing = "b" if fill else "s"
    yield from (_fill_color(_numbers(mark, "/C")).upper(), fill, "q")
    if entry(border := entry(mark, "/BS"), "/S") == "/D":
        yield f"[{fp_str(*_numbers(border, '/D') or [3])}] 0 d"
    yield f"{_path(points)} {closing if mark['/Subtype'] == '/Polygon' else 'S'} Q"
    for ending, (tip, tail) in zip(entry(mark, "/LE", []), (points[:2], points[:-3:-1]), strict=False):
        if ending in ("/OpenArrow", "/ClosedArrow"):
            angle, length = math.atan2(tail[1] - tip[1], tail[0] - tip[0]), 6 * max(1, _border_width(mark))
            left, right = (
                (tip[0] + length * math.cos(angle + spread), tip[1] + length * math.sin(angle + spread))
                for spread in (-math.pi / 6, math.pi / 6)
            )
            yield f"{_path([left, tip, right])} {closing if ending == '/ClosedArrow' else 'S'}"


def _text_box(mark: Any, text: str, style: str, background: Sequence[float]) -> Iterator[str]:
    (left, right), (bottom, top) = (sorted(_numbers(mark, "/Rect")[start::2]) for start in (0, 1))
    size = (float(found[1]) if (found := _TEXT_SIZE.search(str(style))) else 0) or 10
    color = found[0] if (found := _TEXT_COLOR.search(str(style))) else "0 g"
    box, inset = f"{fp_str(left, bottom, right - left, top - bottom)} re", _border_width(mark) + 1
    if fill := _fill_color(background):
        yield f"{fill} {box} f"
    if _border_width(mark):
        yield f"{color.upper()} {box} S"
    # PDFium draws a font that the stream does not define as Helvetica.
    yield f"BT {color} /Helvetica {fp_str(size)} Tf {fp_str(size)} TL {fp_str(left + inset, top - inset)} Td"
    for line in simpleSplit("\n".join(str(text).splitlines()), "Helvetica", size, right - left - 2 * inset):
        yield f"<{line.encode('cp1252', 'replace').hex()}> '"
    yield "ET"
