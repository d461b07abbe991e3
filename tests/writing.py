"""Passages for tests, and a compost site whose plan holds them."""

from io import BytesIO

from PIL import ExifTags, Image

from core.model.edits import Edit
from core.model.passages import Grid, Paragraph, Passage, Picture, Span
from tests.support import compost_content
from tools.entry import Typist
from worksheets.compost.records.plan import Narrative

CAMERA = "Example secret camera"


def line(*spans, style="body", level=0):
    return Paragraph(style=style, level=level, spans=[Span(text=s) if isinstance(s, str) else s for s in spans])


def table(*rows):
    return Grid(rows=[[[Span(text=cell)] if cell else [] for cell in row] for row in rows])


def passage(*blocks, starter=False):
    return Passage(blocks=[line(each) if isinstance(each, str) else each for each in blocks], starter=starter)


def photograph(color="seagreen"):
    exif = Image.Exif()
    exif[ExifTags.Base.Model] = CAMERA
    Image.new("RGB", (600, 300), color).save(stream := BytesIO(), "JPEG", exif=exif)
    return stream.getvalue()


def formatted(picture):
    return passage(
        line("Receiving", style="subheading"),
        line("Loads are ", Span(text="never", bold=True), " left ", Span(text="overnight", italic=True), "."),
        line("Weigh the load", style="numbered"),
        line("on the north scale", style="numbered", level=1),
        line("in any weather", style="bullet", level=2),
        line("Mix it", style="numbered"),
        table(["Month", "Loads"], ["January", "120"]),
        Picture(file=picture, caption="The north pad"),
    )


def write(site, value, field=Narrative.facility):
    site.book.apply(Edit(site.book, "").set(site.book.form(Narrative), field, value).changes())
    return site


def site_with_formatted_plan():
    site = Typist(compost_content())
    return write(site, formatted(site.attach("private name.jpg", photograph())))
