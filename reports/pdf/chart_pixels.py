"""A chart as a picture, drawn just as it is in a PDF."""

from contextlib import closing
from io import BytesIO

from PIL import Image
from reportlab.pdfgen.canvas import Canvas

from core.files.attachments import FileReader
from core.files.pdfium import open_pdf
from core.layout.charts import Chart
from reports.pdf import style
from reports.pdf.flowables import Drawn

_PIXELS_PER_POINT = 300 / 72
BLEED = 4
"""Points of paper around it, for the lines and labels that lie on its edge."""


def chart_pixels(chart: Chart, read_file: FileReader) -> Image.Image:
    canvas = Canvas(page := BytesIO(), (style.WIDTH + 2 * BLEED, chart.height + 2 * BLEED))
    Drawn(chart, read_file).drawOn(canvas, BLEED, BLEED)
    canvas.save()
    with open_pdf(page.getvalue()) as pdf, closing(pdf[0].render(_PIXELS_PER_POINT)) as bitmap:
        pixels: Image.Image = bitmap.to_pil().convert("RGB")
    return pixels
