"""A whole report as a Word file. It holds what is printed and nothing else, and is never the copy that is signed."""

import textwrap
from datetime import UTC, datetime
from io import BytesIO

import docx
from docx.document import Document as Docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import qn
from docx.shared import Pt

from core.files.attachments import FileReader
from core.files.irreplaceable import with_word_checksum
from reports.documents.assembly import Amendment, Document
from reports.documents.parts import Bullets, Part, Prose, Section
from reports.documents.printout import Printout
from reports.pdf.style import MARGIN, PAGE
from reports.word.body import Body
from reports.word.markup import element, field, paragraph, printable
from reports.word.passages import seal
from reports.word.story import Story
from reports.word.styles import define_styles

UNSIGNED = "This Word file is unsigned. The PDF is what is signed and filed."
_LONGEST_SITE, _LONGEST_HEADING = 45, 70
_TO_HEADER = 28
_LEFT_BY_THE_TEMPLATE = (RELATIONSHIP_TYPE.THUMBNAIL, RELATIONSHIP_TYPE.EXTENDED_PROPERTIES, "stylesWithEffects")
_WORD_2013 = 15
"""A file for any earlier version opens in “Compatibility Mode”."""


def render(printout: Printout, read_file: FileReader, amendment: Amendment | None = None) -> bytes:
    document = Document(printout, None, amendment, [UNSIGNED])
    document.parts += _attachments(printout)
    file = _blank()
    _label(file, document)
    Story(body := Body(file, read_file), document).write(document.parts)
    seal(body, printout)
    file.save(output := BytesIO())
    return with_word_checksum(output.getvalue())


def _attachments(printout: Printout) -> list[Section]:
    names = [
        Prose(f"Attachment {number}. {purpose}: {attachment.label}")
        for number, (purpose, attachment) in enumerate(printout.attachments, 1)
    ]
    listed: list[Part] = [Prose("These are enclosed in the PDF, and not in this file."), Bullets(names)]
    return [Section("Attachments", listed, anchor="attachments-listed")] if names else []


def _blank() -> Docx:
    file = docx.Document()
    define_styles(file)
    page = file.sections[0]
    page.page_width, page.page_height = map(Pt, PAGE)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Pt(MARGIN)
    page.header_distance = page.footer_distance = Pt(_TO_HEADER)
    for links in (file.part.package.rels, file.part.rels):
        for key in [key for key, link in links.items() if link.reltype.endswith(_LEFT_BY_THE_TEMPLATE)]:
            del links[key]
    version = element("compatSetting", name="compatibilityMode", uri="http://schemas.microsoft.com/office/word")
    version.set(qn("w:val"), str(_WORD_2013))
    file.settings.element[:] = [element("updateFields", val="true"), element("compat", version)]
    return file


def _label(file: Docx, document: Document) -> None:
    """Fill the header, the footer and the file's properties."""
    site = textwrap.shorten(document.site, _LONGEST_SITE, placeholder="…")
    heading = textwrap.shorten(document.printout.heading, _LONGEST_HEADING, placeholder="…")
    title, page = " · ".join(filter(None, [site, heading])), file.sections[0]
    numbers = "\tPage ", *field("PAGE"), " of ", *field("NUMPAGES")
    page.footer._element[:] = [paragraph("Footer", f"{title} · Unsigned copy", *numbers)]
    if document.is_draft:
        page.header._element[:] = [paragraph("Header", document.edition)]
    about = file.core_properties
    about.title, about.author, about.last_modified_by, about.comments = printable(title)[:255], "", "", ""
    about.created = about.modified = datetime.now(UTC)
