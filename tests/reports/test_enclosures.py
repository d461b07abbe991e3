"""An attachment is filed as it looks, and no more."""

from io import BytesIO
from pathlib import Path

import pypdf
import pytest
from PIL import Image, ImageChops, ImageCms, ImageDraw
from pypdf.generic import DecodedStreamObject, NameObject, read_object
from reportlab.pdfgen.canvas import Canvas

from core.errors import InputError
from core.files.attached_pdf import is_signed, rendered_pages
from core.files.attachments import Attachment, inspect_attachment
from core.files.pdfium import open_pdf
from core.files.rasters import encode, encode_picture, visible_pixels
from core.layout.charts import Box, Photo
from reports.filing.verifying import State, verify
from reports.pdf import enclosures
from reports.pdf.images import map_background
from tests.support import RELEASED, image_bytes, page_texts, pdf_bytes, report_enclosing

WHITE, BLACK, RED, BLUE = (255, 255, 255), (0, 0, 0), (255, 0, 0), (0, 0, 255)
RELEASED_FILING = (RELEASED / "format-1" / "compost.pdf").read_bytes()
SQUARE = "/Subtype /Square /C [1 0 0] /IC [1 0 0] /Rect [200 400 400 460]"


def sample(name):
    return (Path(__file__).parent / "attachments" / name).read_bytes()


def filed(name):
    return report_enclosing(name, sample(name))


def put(writer, target, entries):
    for key, text in dict(entries).items():
        target[NameObject(key)] = read_object(BytesIO(f"{text} ".encode()), writer)


def written(writer):
    writer.write(stream := BytesIO())
    return stream.getvalue()


def altered(content, root=(), page=(), password=None):
    """The PDF with entries, written in PDF syntax, added to its catalog and its first page."""
    writer = pypdf.PdfWriter(BytesIO(content), incremental=not password)
    put(writer, writer.root_object, root)
    put(writer, writer.pages[0], page)
    if password:
        writer.encrypt("", password, algorithm="AES-256")
    return written(writer)


def last_page(pdf):
    """The page's size, and its pixels at one to the point."""
    with open_pdf(pdf) as document:
        page = document[len(document) - 1]
        return page.get_size(), page.render().to_pil().convert("RGB")


def last_image(pdf):
    (image,) = pypdf.PdfReader(BytesIO(pdf)).pages[-1].images
    return image.image.convert("RGB")


def is_blank(image, box):
    return image.crop(box).convert("L").getextrema()[0] > 250


def everything_in(pdf):
    """Every object of a PDF, with its streams unpacked."""
    reader = pypdf.PdfReader(BytesIO(pdf))
    objects = [reader.get_object(number) for number in reader.xref[0]]
    return pdf + b"".join(each.get_data() for each in objects if hasattr(each, "get_data"))


def saved(image, kind, **options):
    image.save(stream := BytesIO(), kind, **options)
    return stream.getvalue()


def test_a_drawing_keeps_its_right_half_and_its_stamp_at_300_dpi():
    size, pixels = last_page(pdf := filed("02-stamped-drawing.pdf"))
    assert (size, last_image(pdf).size) == ((17 * 72, 11 * 72), (17 * 300, 11 * 300))
    assert not is_blank(pixels, (1044, 735, 1160, 755))
    assert not is_blank(pixels, (915, 635, 1020, 660))


def test_a_layer_that_is_off_is_not_drawn():
    _, pixels = last_page(filed("03-hidden-layer.pdf"))
    assert not is_blank(pixels, (195, 170, 465, 315))
    assert is_blank(pixels, (110, 340, 390, 500))


@pytest.mark.parametrize(
    ("layer", "shown"),
    [
        ("6 0 R", True),
        ("7 0 R", False),
        ("<</Type /OCMD /OCGs [6 0 R 7 0 R]>>", True),
        ("<</Type /OCMD /OCGs [6 0 R 7 0 R] /P /AllOn>>", False),
        ("<</Type /OCMD /VE [/And 6 0 R [/Not 7 0 R]]>>", True),
    ],
)
def test_a_mark_follows_its_layer(layer, shown):
    content = altered(sample("03-hidden-layer.pdf"), page={"/Annots": f"[<<{SQUARE} /OC {layer} >>]"})
    (page,) = rendered_pages("plan.pdf", content)
    assert page.pixels.getpixel((1250, 1500)) == (RED if shown else WHITE)


@pytest.mark.parametrize(
    ("layer", "configurations"),
    [
        ({"/Usage": "<</View <</ViewState /ON>> >>"}, "[]"),
        ({"/Intent": "/Design"}, "[]"),
        ({}, "[<</Name (Everything) /Intent /View>>]"),
    ],
    ids=["usage", "intent", "another configuration"],
)
def test_nothing_else_in_the_file_switches_on_a_layer_that_is_off(layer, configurations):
    writer = pypdf.PdfWriter(BytesIO(sample("03-hidden-layer.pdf")))
    properties = writer.root_object["/OCProperties"]
    put(writer, properties, {"/Configs": configurations})
    put(writer, properties["/D"]["/OFF"][0].get_object(), layer)
    _, pixels = last_page(report_enclosing("plan.pdf", written(writer)))
    assert not is_blank(pixels, (195, 170, 465, 315))
    assert is_blank(pixels, (110, 340, 390, 500))


@pytest.mark.parametrize("name", ["black-box.pdf", "cropped.pdf", "sticky-note.pdf"])
def test_what_a_viewer_does_not_show_is_nowhere_in_the_filing(name):
    assert b"PRIVATE" in everything_in(sample(name))
    assert b"PRIVATE" not in everything_in(pdf := filed(name))
    assert list(pypdf.PdfReader(BytesIO(pdf)).attachments) == ["headland.json"]


@pytest.mark.parametrize(
    ("entries", "size"),
    [
        ({"/UserUnit": "2"}, (1224, 1584)),
        ({"/Rotate": "90"}, (792, 612)),
        ({"/CropBox": "[50 60 350 260]", "/Rotate": "270", "/UserUnit": "1.5"}, (300, 450)),
    ],
)
@pytest.mark.parametrize("password", [None, "for editing only"])
def test_a_page_keeps_its_size_on_paper(entries, size, password):
    (page,) = rendered_pages("plan.pdf", altered(pdf_bytes(), page=entries, password=password))
    assert page.size == size
    assert page.pixels.size == tuple(round(each * 300 / 72) for each in size)


def test_a_large_sheet_keeps_its_size_within_the_pixel_budget():
    (page,) = rendered_pages("plan.pdf", sample("user-unit.pdf"))
    assert page.size == (34 * 72, 44 * 72)
    assert page.pixels.width * page.pixels.height == pytest.approx(54_000_000, rel=0.001)


@pytest.mark.parametrize(
    "mark",
    [
        SQUARE,
        "/Subtype /Line /C [1 0 0] /L [210 430 390 430] /LE [/None /OpenArrow] /Rect [200 400 400 460]",
        "/Subtype /Polygon /C [1 0 0] /Vertices [210 410 390 410 300 450] /Rect [200 400 400 460]",
        "/Subtype /PolyLine /C [1 0 0] /Vertices [210 410 390 410 300 450] /Rect [200 400 400 460]",
        "/Subtype /FreeText /DA (1 0 0 rg /Helv 12 Tf) /BS <</W 0>> /Contents (Raise berm) /Rect [200 400 400 460]",
        "/Subtype /Stamp /Name /Approved /Rect [200 400 400 460]",
    ],
    ids=lambda mark: mark.split()[1],
)
def test_a_mark_with_no_appearance_is_drawn(mark):
    (page,) = rendered_pages("plan.pdf", altered(pdf_bytes(), page={"/Annots": f"[<<{mark}>>]"}))
    colors = page.pixels.crop((830, 1380, 1670, 1640)).getcolors()
    assert any(red > 200 and green == blue == 0 for _, (red, green, blue) in colors)


def filled_form():
    canvas = Canvas(stream := BytesIO(), (612, 792))
    canvas.acroForm.textfield(name="county", value="FILLED IN", x=72, y=600, borderWidth=0, fillColor=None)
    canvas.showPage()
    canvas.save()
    return pypdf.PdfWriter(stream)


@pytest.mark.parametrize("cut_from_its_form", [False, True])
@pytest.mark.parametrize("has_appearance", [False, True])
def test_form_values_are_drawn(cut_from_its_form, has_appearance):
    form = filled_form()
    if cut_from_its_form:
        del form.root_object["/AcroForm"]
    if not has_appearance:
        del form.pages[0]["/Annots"][0].get_object()["/AP"]
    _, pixels = last_page(report_enclosing("form.pdf", written(form)))
    assert pixels.crop((74, 158, 190, 190)).convert("L").getextrema()[0] < 128


@pytest.mark.parametrize("position", [0, 1])
def test_a_box_over_a_form_field_hides_its_value(position):
    form, box = filled_form(), b"<</Subtype /Square /C [1 0 0] /IC [1 0 0] /Rect [60 590 220 650]>>"
    form.pages[0]["/Annots"].insert(position, read_object(BytesIO(box), form))
    _, pixels = last_page(report_enclosing("form.pdf", written(form)))
    assert [color for _, color in pixels.crop((70, 152, 200, 196)).getcolors()] == [RED]


def test_a_mark_that_was_deleted_carelessly_does_not_refuse_the_file():
    marks = f"[null 999 0 R <</Subtype /Widget /Rect [0 0 9 9]>> <</Subtype /Line /Border [0 0]>> <<{SQUARE}>>]"
    (page,) = rendered_pages("plan.pdf", altered(pdf_bytes(), page={"/Annots": marks}))
    assert page.pixels.getpixel((1250, 1500)) == RED


def test_the_footer_goes_where_the_drawing_is_blank():
    pdf = filed("02-stamped-drawing.pdf")
    assert "Attachment 1. Plan: 02-stamped-drawing.pdf" in page_texts(pdf)[-1]
    with open_pdf(pdf) as document:
        text = document[len(document) - 1].get_textpage()
        # The drawing's border is 20 points above the edge, and 1 point wide.
        assert max(text.get_rect(index)[3] for index in range(text.count_rects())) < 19.5


def test_a_sheet_with_no_blank_margin_is_named_on_the_page_before():
    *_, before, sheet = page_texts(filed("mark-with-no-appearance.pdf"))
    assert "mark-with-no-appearance.pdf The attachment is the next page." in before
    assert sheet == ""


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        (sample("04-dynamic-form.pdf"), "dynamic form.*print it to PDF"),
        (sample("04-dynamic-form.pdf").replace(b"Rendering true ", b"Rendering false"), "dynamic form"),
        (altered(pdf_bytes(), root={"/Collection": "<<>>"}), "portfolio.*save each file"),
        (altered(pdf_bytes(), page={"/UserUnit": "20"}), "limit of 200 inches"),
    ],
    ids=["form", "unflagged form", "portfolio", "huge"],
)
def test_a_file_that_cannot_be_shown_is_refused_and_an_attached_one_is_named(content, advice):
    with pytest.raises(InputError, match=advice):
        inspect_attachment("form.pdf", content)
    pages = page_texts(pdf := report_enclosing("form.pdf", content))
    assert "Attachment 1 is not shown" in pages[0]
    assert "This attachment is not shown" in pages[-1]
    assert b"/Subtype/Image" not in pdf


def test_a_signed_original_goes_only_by_choice_and_is_not_taken_for_the_report():
    original = altered(
        pdf_bytes(), root={"/AcroForm": "<</Fields [<</T (a) /Kids [<</FT /Sig /V <</ByteRange [0 1]>> >>]>>]>>"}
    )
    assert [is_signed("it", each) for each in (original, RELEASED_FILING, filed("cropped.pdf"))] == [True, True, False]
    assert list(pypdf.PdfReader(BytesIO(report_enclosing("seal.pdf", original))).attachments) == ["headland.json"]
    pdf = report_enclosing("seal.pdf", original, enclose_original=True)
    assert pypdf.PdfReader(BytesIO(pdf)).attachments["Attachment 1 as received.pdf"] == [original]
    assert "seal.pdf (original enclosed)" in " ".join(page_texts(pdf))
    assert [line.state for line in verify(pdf, "it").lines] == [State.UNSIGNED]
    assert b"/ByteRange" not in pdf


def test_the_choice_is_stored_only_when_it_is_made():
    stored = {"name": "a.pdf", "kind": "pdf", "sha256": "0" * 64}
    for each in (stored, stored | {"enclose_original": True}):
        assert Attachment(**each).model_dump() == each


def test_a_second_look_renders_nothing(monkeypatch):
    first = last_image(filed("cropped.pdf"))
    monkeypatch.delattr(enclosures, "rendered_pages")
    assert last_image(filed("cropped.pdf")) == first


@pytest.mark.parametrize("colors", [2, 3, 16, 200, 300])
@pytest.mark.parametrize("gray", [False, True])
def test_line_work_is_filed_without_loss(colors, gray):
    draw = ImageDraw.Draw(image := Image.new("RGB", (1001, 1200), "white"))
    for index in range(1, colors):
        draw.line((0, 4 * index, 1000, 3 * index), (255 - index % 256, 255 - index // 256, 254))
    image = image.convert("L").convert("RGB") if gray else image
    assert encode(image).encoding != "jpeg"
    assert not ImageChops.difference(last_image(report_enclosing("plan.png", saved(image, "PNG"))), image).getbbox()


def test_a_scan_keeps_its_own_pixels():
    scan = Image.effect_noise((850, 1100), 60).convert("1")
    (page,) = rendered_pages("scan.pdf", saved(scan, "PDF", resolution=200))
    assert page.pixels.convert("L").tobytes() == scan.convert("L").tobytes()


def test_a_compact_scan_keeps_the_pixels_of_its_mask():
    text = Image.effect_noise((600, 600), 60).convert("1")
    writer = pypdf.PdfWriter(BytesIO(saved(Image.new("L", (200, 200)), "PDF", resolution=100)))
    (mask := DecodedStreamObject()).set_data(text.tobytes())
    put(writer, mask, {"/Subtype": "/Image", "/ImageMask": "true", "/Width": 600, "/Height": 600})
    (ink,) = writer.pages[0]["/Resources"]["/XObject"].values()
    ink.get_object()[NameObject("/Mask")] = writer._add_object(mask)
    (page,) = rendered_pages("scan.pdf", written(writer))
    assert page.pixels.convert("L").tobytes() == text.convert("L").tobytes()


def test_a_full_size_sheet_of_line_work_is_small_enough_to_email():
    canvas = Canvas(stream := BytesIO(), (36 * 72, 24 * 72))
    for index in range(150):
        canvas.setStrokeColorRGB(index % 2, 0, index % 3 // 2)
        canvas.bezier(0, 11 * index, 900, 17 * index, 1700, 5 * index, 2592, 11 * index)
        canvas.drawString(16 * index, 11 * index, "INV 986.53")
    canvas.save()
    assert len(report_enclosing("plan.pdf", stream.getvalue())) < 1_000_000


def test_a_heavy_photograph_keeps_its_pixels_and_is_small_enough_to_email():
    content = saved(Image.effect_noise((4000, 3000), 5).convert("RGB"), "JPEG", quality=95)
    raster = encode_picture("photo.jpg", content)
    assert len(content) > 3_000_000
    assert (raster.encoding, raster.size, len(raster.data) < 1_000_000) == ("jpeg", (4000, 3000), True)


@pytest.mark.parametrize(
    ("kind", "dpi", "tags", "inches"),
    [
        ("PNG", (150, 150), {}, (17, 11)),
        ("JPEG", (150, 150), {}, (17, 11)),
        ("JPEG", (150, 300), {0x0112: 6}, (5.5, 17)),
        ("JPEG", (150, 150), {0x8769: {0x829A: 0.01}}, (11, 8.5)),
        ("JPEG", (72, 72), {}, (11, 8.5)),
        ("PNG", (600, 600), {}, (11, 8.5)),
    ],
    ids=["PNG scan", "JPEG scan", "turned", "camera", "screen", "small"],
)
def test_a_scanned_sheet_keeps_its_size_on_paper_and_another_picture_is_fitted(kind, dpi, tags, inches):
    (exif := Image.Exif()).update(tags)
    content = saved(Image.new("L", (2550, 1650), 255), kind, dpi=dpi, exif=exif)
    assert last_page(report_enclosing("sheet", content))[0] == tuple(72 * each for each in inches)


def test_a_photograph_is_an_upright_jpeg_of_its_own_size_with_nothing_else():
    draw = ImageDraw.Draw(image := Image.open(BytesIO(image_bytes("PNG", (800, 600)))))
    draw.rectangle((0, 0, 99, 99), RED)
    (exif := Image.Exif()).update({0x0112: 6, 0x013B: "PRIVATE owner"})
    content = saved(image, "JPEG", quality=90, exif=exif, comment="PRIVATE", xmp=b"PRIVATE") + b"PRIVATE trailer"
    raster = encode_picture("photo.jpg", content)
    result = Image.open(BytesIO(raster.data))
    assert (result.format, result.size, [name for name, _ in result.applist]) == ("JPEG", (600, 800), ["APP0"])
    assert result.getpixel((550, 50)) == pytest.approx(RED, abs=5)
    assert 0.7 < len(raster.data) / len(content) < 1.2
    assert b"PRIVATE" not in everything_in(report_enclosing("photo.jpg", content))
    assert b"Exif" not in everything_in(filed("phone-photo.jpg"))


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
@pytest.mark.parametrize("exif", [b"Exif\0\0not a TIFF header", b"Exif\0\0II*\0", b"Exif\0\0%PDF-1.4 page 1"])
def test_a_picture_with_damaged_metadata_is_filed(kind, exif):
    content = saved(Image.new("RGB", (16, 16), RED), kind, dpi=(300, 300), exif=exif)
    assert inspect_attachment("picture", content).kind == "image"
    assert last_image(report_enclosing("picture", content)).getpixel((8, 8)) == pytest.approx(RED, abs=3)


def swapped_primaries():
    """An sRGB profile whose red and blue have changed places."""
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return profile.replace(b"rXYZ", b"____").replace(b"bXYZ", b"rXYZ").replace(b"____", b"bXYZ")


@pytest.mark.parametrize(
    ("mode", "color", "kind", "options", "seen"),
    [
        ("RGBA", (255, 0, 0, 0), "PNG", {}, WHITE),
        ("LA", (0, 128), "PNG", {}, (127, 127, 127)),
        ("RGB", RED, "PNG", {"transparency": RED}, WHITE),
        ("P", RED, "PNG", {"transparency": 0}, WHITE),
        ("1", 0, "PNG", {}, BLACK),
        ("I;16", 0x4000, "PNG", {}, (64, 64, 64)),
        ("I;16", 0x4000, "PNG", {"transparency": 0x4000}, WHITE),
        ("CMYK", (0, 255, 255, 0), "JPEG", {}, RED),
        ("L", 90, "JPEG", {}, (90, 90, 90)),
        ("RGB", RED, "JPEG", {"icc_profile": swapped_primaries()}, BLUE),
        ("RGB", RED, "PNG", {"icc_profile": b"damaged"}, RED),
    ],
)
def test_a_picture_has_the_color_that_a_viewer_shows(mode, color, kind, options, seen):
    content = saved(Image.new(mode, (16, 16), color), kind, **options)
    assert last_image(report_enclosing("picture", content)).getpixel((8, 8)) == pytest.approx(seen, abs=3)
    assert visible_pixels("picture", content).info == {}


def test_a_map_holds_only_the_part_of_its_picture_inside_the_frame():
    (image := Image.new("RGB", (400, 400), RED)).paste(BLUE, (0, 0, 200, 200))
    content = saved(image, "JPEG", comment="PRIVATE")
    # The picture is turned a quarter clockwise, and the frame's right half lies beyond its top edge.
    photo = Photo(inspect_attachment("aerial.jpg", content), [(60, 0), (60, 200), (-140, 0)], Box(10, 10, 100, 50, ""))
    raster = map_background(photo, lambda sha256: content)
    result = Image.open(BytesIO(raster.data))
    assert result.getpixel((80, 80)) == pytest.approx((115, 115, 255), abs=4)
    assert result.getpixel((260, 80)) == pytest.approx(WHITE, abs=2)
    assert result.getchannel("B").getextrema()[0] > 180
    assert b"PRIVATE" not in raster.data
