"""Rewrites a PDF's layers and form fields so that PDFium shows what other viewers show.

PDFium lets a layer's usage, or an alternate configuration, switch on a layer that the document opens with off. It draws
no form field in pages that were cut from their form, and draws the others on top of a box that should hide them.
"""

from io import BytesIO
from typing import Any

import pypdf
from pypdf.generic import ArrayObject, DictionaryObject, NameObject

from core.files.pdf_marks import entry, is_switched_on


def is_field(mark: Any) -> bool:
    return bool(entry(mark and mark.get_object(), "/Subtype") == "/Widget")


def has_overlays(reader: pypdf.PdfReader) -> bool:
    """Whether the PDF has layers or form fields."""
    marks = (mark for page in reader.pages for mark in entry(page, "/Annots", []))
    return entry(reader.root_object, "/OCProperties") is not None or any(map(is_field, marks))


def with_overlays_settled(reader: pypdf.PdfReader) -> bytes:
    """Give the PDF with each layer plainly on or off, and each field in a form and beneath the other annotations."""
    writer = pypdf.PdfWriter(clone_from=reader)
    _settle_layers(entry(writer.root_object, "/OCProperties"))
    if entry(writer.root_object, "/AcroForm") is None:
        writer.root_object[NameObject("/AcroForm")] = DictionaryObject({NameObject("/Fields"): ArrayObject()})
    for page in writer.pages:
        entry(page, "/Annots", []).sort(key=is_field, reverse=True)
    writer.write(stream := BytesIO())
    return stream.getvalue()


def _settle_layers(properties: Any) -> None:
    if not (layers := [each for each in entry(properties, "/OCGs", []) if isinstance(each.get_object(), dict)]):
        return
    off = ArrayObject(each for each in layers if not is_switched_on(each, entry(properties, "/D")))
    properties[NameObject("/D")] = DictionaryObject({NameObject("/OFF"): off})
    properties.pop("/Configs", None)
    for layer in layers:
        for key in ("/Usage", "/Intent"):
            layer.get_object().pop(key, None)
