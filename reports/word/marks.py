"""How a Word file shows which of its words are the user's prose, in ways that Word and LibreOffice both keep.

A passage lies between two bookmarks, each in a thin paragraph of its own. So whatever is typed at its start or its
end, or over all of it, is inside.

Each live value has a character style of its own, which is copied
and moved with it. A custom XML part holds the `Manifest`, which says what they stand for.
"""

from __future__ import annotations

from collections.abc import Mapping

import pydantic
from docx.document import Document
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.oxml import serialize_part_xml
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml.parser import parse_xml

from core.files.attachments import digest
from core.model.passages import Passage

START, END = "_HeadlandStart", "_HeadlandEnd"
"""The passage's number follows. Word does not list a bookmark whose name begins with an underscore."""
FILLER = "\N{ZERO WIDTH SPACE}"
"""What each bookmark holds. LibreOffice writes one that is in an empty paragraph twice."""
EDGE_STYLE, BLANK_STYLE = "Passage Edge", "Passage Blank Line"
GAP_STYLE, LIVE_STYLE = "Gap To Fill", "Live Value"

_NAMESPACE = "urn:headland:passages"
_ROOT = f"{{{_NAMESPACE}}}manifest"
_PROPERTIES = (
    '<ds:datastoreItem xmlns:ds="http://schemas.openxmlformats.org/officeDocument/2006/customXml" '
    'ds:itemID="{6B0F5C1E-8D4A-4E57-9A53-2C7E1F40B9D6}"/>'
)


class Live(pydantic.BaseModel, frozen=True):
    key: str
    label: str
    words: str
    """What it printed."""


class Sent(pydantic.BaseModel):
    """A passage as it was exported."""

    place: tuple[str, str, str]
    stored: str
    """The fingerprint of the entry in the workbook."""
    printed: str = ""
    """The fingerprint of the passage as it was read back from the new file."""
    follows: str = ""
    """The fingerprint of the generated line above it."""


class Manifest(pydantic.BaseModel):
    """What was exported. It holds fingerprints and no prose, so a sentence that is deleted in Word is gone."""

    workbook: str = ""
    report: str = ""
    passages: dict[str, Sent] = {}
    """By number."""
    live: dict[str, Live] = {}
    """By style."""
    gaps: list[str] = []
    """The fingerprint of each gap's words, by which it is known if it loses its style."""
    pictures: dict[str, str] = {}
    """The digest of each picture's attachment, by the digest of its bytes in this file."""
    lines: list[str] = []
    """The fingerprint of each generated paragraph and table row, in order."""
    margins: list[str] = []
    """Likewise for headers and footers."""

    def attach_to(self, document: Document) -> None:
        (root := parse_xml(f'<manifest xmlns="{_NAMESPACE}"/>')).text = self.model_dump_json()
        package = document.part.package
        name = package.next_partname("/customXml/item%d.xml")
        item = Part(name, CONTENT_TYPE.XML, serialize_part_xml(root), package)
        properties = PackURI(name.replace("/item", "/itemProps"))
        item.relate_to(
            Part(properties, CONTENT_TYPE.OFC_CUSTOM_XML_PROPERTIES, _PROPERTIES.encode(), package),
            RELATIONSHIP_TYPE.CUSTOM_XML_PROPS,
        )
        document.part.relate_to(item, RELATIONSHIP_TYPE.CUSTOM_XML)

    @classmethod
    def of(cls, document: Document) -> Manifest | None:
        for link in document.part.rels.values():
            is_custom = link.reltype == RELATIONSHIP_TYPE.CUSTOM_XML and not link.is_external
            if is_custom and (root := parse_xml(link.target_part.blob)).tag == _ROOT:
                return cls.model_validate_json(root.text or "")
        return None


def fingerprint(prose: str | Passage | None, originals: Mapping[str, str] | None = None) -> str:
    """A short digest. A picture counts by its content, or by that of the one in `originals` that it was made from."""
    if not isinstance(prose, Passage):
        return digest((prose or "").encode(errors="replace"))[:16]
    content = prose.model_dump()
    for block in (each for each in content["blocks"] if "file" in each):
        block["file"] = (originals or {}).get(block["file"]["sha256"], block["file"]["sha256"])
    return fingerprint(ascii(content))
