"""Small stand-in papers and pictures for the examples' attachments."""

from io import BytesIO
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont
from reportlab.lib.pagesizes import letter
from reportlab.pdfgen.canvas import Canvas

NOTICE = "Made up for Headland's example. It describes no real place or approval."
_FONT = Path(__file__).parent.parent / "resources" / "fonts" / "SourceSansPro-Regular.ttf"


def paper(title: str, *lines: str) -> bytes:
    canvas = Canvas(stream := BytesIO(), pagesize=letter, invariant=1)
    canvas.setFont("Helvetica-Bold", 18)
    canvas.drawString(72, 700, title)
    canvas.setFont("Helvetica", 11)
    for index, line in enumerate((*lines, "", NOTICE)):
        canvas.drawString(72, 665 - 18 * index, line)
    canvas.save()
    return stream.getvalue()


def windrow_section() -> bytes:
    """A PNG of two windrows on their pad. It has no dimensions, which the plan gives as live values."""
    image = Image.new("RGB", (1500, 430), "white")
    draw, font = ImageDraw.Draw(image), ImageFont.truetype(_FONT, 30)
    for left in (90, 930):
        draw.polygon([(left, 300), (left + 180, 90), (left + 300, 90), (left + 480, 300)], "#c9b08c", "black", 3)
        draw.ellipse((left + 150, 170, left + 330, 270), "#e3cfae")
        draw.text((left + 240, 232), "Hot core", "black", font, "mm")
    draw.line([(1330, 105), (1190, 200)], "black", 4)
    draw.rectangle((30, 300, 1470, 340), "#404040")
    draw.rectangle((30, 340, 1470, 410), "#d9d9d9")
    for at, words, color in (
        ((330, 60), "Windrow", "black"),
        ((750, 270), "Aisle", "black"),
        ((1370, 80), "Thermometer", "black"),
        ((750, 320), "Asphalt", "white"),
        ((750, 375), "Crushed stone base", "black"),
    ):
        draw.text(at, words, color, font, "mm")
    image.quantize(32).save(stream := BytesIO(), "PNG", optimize=True)
    return stream.getvalue()


def pond_view() -> bytes:
    """A PNG that stands in for a photograph of an emptied pond."""
    image = Image.new("RGB", (1500, 500), "#dcebf5")
    draw, font = ImageDraw.Draw(image), ImageFont.truetype(_FONT, 28)
    draw.rectangle((0, 130, 1500, 500), "#8fae6b")
    draw.polygon([(330, 160), (1170, 160), (1460, 440), (40, 440)], "#b59b76")
    draw.polygon([(440, 250), (1060, 250), (1220, 410), (280, 410)], "#5d4b36")
    draw.line([(900, 140), (900, 215)], "white", 10)
    draw.text((750, 470), NOTICE, "black", font, "mm")
    image.quantize(16).save(stream := BytesIO(), "PNG", optimize=True)
    return stream.getvalue()
