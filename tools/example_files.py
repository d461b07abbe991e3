"""Small stand-in papers for the examples' attachments."""

from io import BytesIO

from reportlab.lib.pagesizes import letter
from reportlab.pdfgen.canvas import Canvas

NOTICE = "Made up for Headland's example. It describes no real place or approval."


def paper(title: str, *lines: str) -> bytes:
    canvas = Canvas(stream := BytesIO(), pagesize=letter, invariant=1)
    canvas.setFont("Helvetica-Bold", 18)
    canvas.drawString(72, 700, title)
    canvas.setFont("Helvetica", 11)
    for index, line in enumerate((*lines, "", NOTICE)):
        canvas.drawString(72, 665 - 18 * index, line)
    canvas.save()
    return stream.getvalue()
