"""Small stand-in maps and papers for the examples' attachments."""

from io import BytesIO

from PIL import Image, ImageDraw, ImageFont
from reportlab.lib.pagesizes import landscape, letter
from reportlab.pdfgen.canvas import Canvas

NOTICE = "Made up for Headland's example. It describes no real place or approval."

# Name, then left, bottom, width and height in feet, then whether it is proposed.
FOOTPRINTS = (
    ("Barn 1", 0, 330, 500, 120, False),
    ("Barn 2", 0, 170, 400, 120, True),
    ("Parlor", -150, 300, 110, 90, False),
    ("Heifer barn", 0, 30, 240, 70, False),
    ("Heifer lot", 0, -80, 140, 90, False),
    ("Calf hutches", -330, 40, 160, 90, False),
    ("Pond A", 600, 200, 340, 240, False),
    ("Pond B", 600, -130, 360, 260, True),
    ("Stacking pad", 300, -80, 120, 80, True),
    ("Old pit", -330, -110, 100, 100, False),
    ("Bunkers", -380, 520, 300, 160, False),
    ("Silage pad", 0, 540, 260, 150, True),
)


def paper(title: str, *lines: str) -> bytes:
    canvas = Canvas(stream := BytesIO(), pagesize=letter, invariant=1)
    canvas.setFont("Helvetica-Bold", 18)
    canvas.drawString(72, 700, title)
    canvas.setFont("Helvetica", 11)
    for index, line in enumerate((*lines, "", NOTICE)):
        canvas.drawString(72, 665 - 18 * index, line)
    canvas.save()
    return stream.getvalue()


def plan(title: str, feet_per_inch: int, neighbors: dict[str, tuple[int, int]]) -> bytes:
    canvas = Canvas(stream := BytesIO(), pagesize=landscape(letter), invariant=1)
    scale = 72 / feet_per_inch

    def at(east: float, north: float) -> tuple[float, float]:
        return 396 + (east - 300) * scale, 310 + (north - 280) * scale

    canvas.rect(36, 54, 720, 520)
    canvas.setDash(6, 3)
    canvas.rect(*at(-640, -520), 2020 * scale, 1480 * scale)
    canvas.setDash()
    canvas.setFont("Helvetica", 8)
    canvas.drawString(*at(-620, 985), "Property line")
    for name, left, bottom, width, height, proposed in FOOTPRINTS:
        canvas.setFillColorRGB(*((0.98, 0.85, 0.6) if proposed else (0.85, 0.87, 0.85)))
        canvas.rect(*at(left, bottom), width * scale, height * scale, fill=1)
        canvas.setFillGray(0)
        if not neighbors:
            canvas.drawCentredString(*at(left + width / 2, bottom + height / 2 - 10), name)
    for name, (east, north) in neighbors.items():
        canvas.circle(*at(east, north), 2, fill=1)
        canvas.drawString(*at(east + 70, north - 35), name)
    canvas.line(720, 520, 720, 555)
    canvas.drawCentredString(720, 559, "N")
    canvas.line(54, 80, 126, 80)
    canvas.drawString(54, 68, f"1 inch = {feet_per_inch:,} ft. Gray is existing; orange is proposed. {NOTICE}")
    canvas.setFont("Helvetica-Bold", 14)
    canvas.drawString(54, 550, title)
    canvas.save()
    return stream.getvalue()


def field_map() -> bytes:
    image = Image.new("RGB", (1000, 760), "white")
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(20)
    for index in range(12):
        left, top = 40 + index % 4 * 232, 70 + index // 4 * 212
        draw.rectangle((left, top, left + 220, top + 200), "#cfe3bd" if index % 3 else "#e8dfb0", "black")
        draw.text((left + 12, top + 10), f"Tract {index + 1}", "black", font)
    draw.text((40, 25), "Example Dairy LLC: land for spreading", "black", font)
    draw.text((40, 715), NOTICE, "black", font)
    image.quantize(16).save(stream := BytesIO(), "PNG", optimize=True)
    return stream.getvalue()


def compost_drawing() -> bytes:
    canvas = Canvas(stream := BytesIO(), pagesize=landscape(letter), invariant=1)
    canvas.setFont("Helvetica-Bold", 14)
    canvas.drawString(54, 550, "Example Compost Yard: site drawing")
    canvas.setFont("Helvetica", 9)
    areas = [("Asphalt pad", 70, 150, 520, 360), ("Bunkers", 85, 380, 70, 100), ("Leachate basin", 620, 150, 110, 130)]
    areas += [("Curing", 480, 330, 95, 150), ("Aerated pile", 480, 180, 95, 110), ("Finished", 620, 360, 110, 150)]
    areas += [("Windrow", 175, 170 + 39 * index, 285, 22) for index in range(8)]
    for name, left, bottom, width, height in areas:
        canvas.rect(left, bottom, width, height)
        canvas.drawString(left + 4, bottom + height - 13, name)
    canvas.drawString(54, 110, f"Not to scale. {NOTICE}")
    canvas.save()
    return stream.getvalue()
