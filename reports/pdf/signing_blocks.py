"""A certification over its line to sign, beside a clear space for any seal."""

from reportlab.platypus import Flowable

from reports.documents.assembly import Printable
from reports.documents.parts import Certification
from reports.pdf import style
from reports.pdf.flowables import SEAL, SealSpace, SignatureLines, grid
from reports.pdf.text import paragraph

_PADDING = [(f"{side}PADDING", (0, 0), (-1, -1), 8) for side in ("LEFT", "RIGHT", "TOP", "BOTTOM")]


def signing_block(certification: Certification, document: Printable) -> Flowable:
    text, (name, under) = document.wording.text, document.wording.signer(certification)
    is_sealed = certification.checked_by is not None
    words = [
        paragraph(f"{certification.signed_as}'s certification · {document.edition}", style.STRONG),
        paragraph(text(certification.statement), style.STATEMENT),
        SignatureLines(None if document.is_draft else certification.line),
        paragraph(name, style.STRONG),
        paragraph(under, style.CELL),
    ]
    cells, widths = ([words, SealSpace()], [style.WIDTH - SEAL - 20, SEAL + 20]) if is_sealed else ([words], [1])
    block = grid([cells], widths, ("BOX", (0, 0), (-1, -1), 0.8, style.MUTED), *_PADDING)
    block.splitInRow = 0
    return block
