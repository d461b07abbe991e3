"""Blanks in the manner of Appendix A, in several styles. The wording is made up."""

from io import BytesIO

import pypdf
from reportlab.pdfgen.canvas import Canvas

ITEMS = [
    ("1. Legal Name of Applicant (Business Entity):", [""]),
    ("2. Type of Business Entity: check one", ["[Individual", "[Corporation", "[Partnership", "[LLC", "[Trust"]),
    ("4. Contact Individual:", ["Name", "Telephone", "E-mail"]),
    ("5. Business Address:", ["Street Address", "City/Village/Town", "County", "State", "Zip"]),
    ("7. Description of Proposed Livestock Facility", ["[New livestock facility", "[Expanded livestock facility"]),
    ("", ["Premises ID", "Address", "County", "Section #"]),
    ("8. Total Animal Units (from worksheet 1):", [""]),
    ("9. Veterinarian", ["Name", "Telephone"]),
]
LIVESTOCK = ["Milking and Dry Cows", "Heifers (800 lbs. to 1200 lbs.)", "Heifers (400 lbs. to 800 lbs.)", "Alpacas"]


class Sheet:
    """Draws from the top down, and notes each box under a name of the test's own."""

    def __init__(self, labels="above", fields=True, turned=False):
        self.labels, self.fields, self.turned = labels, fields, turned
        self.stream, self.boxes, self.page = BytesIO(), {}, 0
        self.canvas = Canvas(self.stream, (612, 792), invariant=True)

    def new_page(self, title):
        if self.page:
            self.canvas.showPage()
        self.page, self.y = self.page + 1, 70
        self.text(40, 45, title, 14, bold=True)

    def text(self, x, y, words, size=8, bold=False):
        self.canvas.setFont("Helvetica-Bold" if bold else "Helvetica", size)
        self.canvas.drawString(x, 792 - y, words)

    def box(self, name, x, y, width, height=15, *, check=False, **options):
        self.boxes[name] = (self.page, x + width / 2, y + height - 4)
        field, bottom, form = f"f{len(self.boxes)}[0]", 792 - y - height, self.canvas.acroForm
        if self.fields and check:
            form.checkbox(name=field, x=x, y=bottom, size=height, **options)
        elif self.fields:
            form.textfield(name=field, x=x, y=bottom, width=width, height=height, **{"maxlen": 0, **options})
        elif self.labels == "above" or check:
            self.canvas.rect(x, bottom, width, height)
        else:
            self.canvas.line(x, bottom, x + width, bottom)

    def row(self, item, labels):
        x, step = 50, 520 // len(labels)
        for label in labels:
            name, room = f"{item} {label.lstrip('[')}", self.canvas.stringWidth(f"{label}: ", "Helvetica", 8)
            if label.startswith("["):
                self.box(name, x, self.y + 8, 10, 10, check=True)
                self.text(x + 14, self.y + 16, label[1:])
            elif self.labels == "left":
                self.text(x, self.y + 18, f"{label}:")
                self.box(name, x + room, self.y + 6, step - room - 6)
            else:
                self.text(x, self.y + (6 if self.labels == "above" else 24), label)
                self.box(name, x, self.y + (9 if self.labels == "above" else 0), step - 8)
            x += step
        self.y += 34

    def item(self, title, labels):
        self.number = title.partition(".")[0] or self.number
        self.text(40, self.y + 10, title, 9, bold=True)
        if labels == [""]:
            self.box(self.number, 270, self.y - 2, 290)
            self.y += 26
        else:
            self.y += 16 * bool(title)
            self.row(self.number, labels)

    def table(self, name, headings, rows, left=50):
        step = (570 - left) // len(headings)
        for n, heading in enumerate(headings):
            self.text(left + n * step + 3, self.y + 10, heading, bold=True)
        self.y += 14
        for index, words in enumerate(rows, 1):
            self.text(50, self.y + 11, words)
            for n, heading in enumerate(headings):
                if self.fields:
                    self.box(f"{name} {words or index} {heading}", left + n * step, self.y, step, 16)
                else:
                    self.canvas.rect(left + n * step, 792 - self.y - 16, step, 16)
                    self.boxes[f"{name} {words or index} {heading}"] = self.page, left + n * step + 9, self.y + 9
            self.y += 16
        self.y += 12

    def signature(self, name):
        self.y += 30
        self.canvas.line(50, 792 - self.y, 330, 792 - self.y)
        self.text(50, self.y + 9, "Signature of Applicant or Authorized Representative")
        self.boxes[name] = self.page, 100, self.y - 4
        self.y += 22
        self.row(name, ["Print Name", "Title", "Date"])

    def pdf(self):
        self.canvas.save()
        if not self.turned:
            return self.stream.getvalue()
        writer = pypdf.PdfWriter(clone_from=BytesIO(self.stream.getvalue()))
        for page in writer.pages:
            page.rotate(90)
            if not self.fields:
                # As a scanner's software leaves a page: drawn on its side, and turned back for viewing.
                page.transfer_rotation_to_content()
                page.rotate(270)
        writer.write(turned := BytesIO())
        return turned.getvalue()


def application(owners=2, **style):
    sheet = Sheet(**style)
    sheet.new_page("Application for Local Approval")
    for title, labels in ITEMS:
        if title.startswith("7."):
            sheet.text(40, sheet.y + 10, "6. Principal Owners or Officers", 9, bold=True)
            sheet.y += 14
            sheet.table("owner", ["Name", "Title", "Phone", "Address"], [""] * owners)
        sheet.item(title, labels)
    sheet.signature("signature")
    sheet.text(40, sheet.y + 10, "For Office Use Only", 9, bold=True)
    sheet.y += 16
    sheet.row("office", ["Application #", "County"])
    sheet.new_page("Worksheet 1 - Animal Units")
    sheet.table("herd", ["Animal Unit Factor", "Number of Animals", "Animal Units"], [*LIVESTOCK, "Total"], left=220)
    sheet.signature("worksheet 1 signature")
    return sheet


def worksheet_3(**style):
    sheet = Sheet(**style)
    sheet.new_page("Worksheet 3 - Waste and Nutrient Management")
    sheet.text(40, sheet.y, "Part A. Waste Generation and Storage", 11, bold=True)
    sheet.y += 8
    sheet.table("storage", ["Storage Unit", "Waste Storage Capacity", "Storage Duration in Days"], [""] * 3)
    sheet.text(40, sheet.y + 10, "Part B. Land Base for Applying Nutrients", 11, bold=True)
    sheet.y += 20
    for words in (
        "1. Enter total animal units (from worksheet 1):",
        "2a. Percent of waste applied to land:",
        "2b. Percent processed and sold as commercial fertilizer:",
        "4. Total acres of cropland currently available:",
        "7. Acres of woodland:",
    ):
        sheet.item(words, [""])
    sheet.new_page("Worksheet 3, Part C - Nutrient Management Checklist")
    sheet.text(498, sheet.y, "Yes", bold=True)
    sheet.text(538, sheet.y, "NA", bold=True)
    for words in (
        "1a. Field location, soil survey map unit(s), field boundary, and field identification number",
        "1c. Areas within 50 ft of a potable drinking water well where mechanically-applied manure is prohibited",
        "9. Is the herd vaccinated every spring?",
    ):
        sheet.text(40, sheet.y + 13, words)
        for x, answer in ((500, "Yes"), (540, "NA")):
            sheet.box(f"{words.partition('.')[0]} {answer}", x, sheet.y + 5, 10, 10, check=True)
        sheet.y += 20
    return sheet
