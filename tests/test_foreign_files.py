"""A file from someone else runs no code, reads no local file and opens no connection."""

import socket
import sqlite3
import zipfile
from contextlib import closing
from datetime import UTC, datetime, timedelta
from io import BytesIO

import openpyxl
import pypdfium2
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import pkcs12
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import QFileDialog, QLabel, QTextEdit, QWidget
from reportlab.pdfgen.canvas import Canvas

from core.errors import InputError
from core.files.attachments import Attachment, digest, name_to_save
from core.gis.files import read_collections
from core.gis.ground import system_of
from core.importing.sources import read_grids
from core.model.fields import FilesField, TextField
from core.model.records import Slot
from core.storage import exchange
from core.storage.examples import EXAMPLES, example_content
from core.storage.workbook import Workbook, create_workbook
from reports.filing import signing
from reports.filing.verifying import State, verify
from reports.pdf.enclosures import pages_of
from reports.pdf.signature_fields import SignatureField, with_signature_fields
from reports.signatures import pades
from tests.support import PASSWORD, image_bytes, pdf_bytes, report_enclosing
from ui.dialogs import messages
from ui.widgets.preview import picture_of
from worksheets.catalog import CATALOG

SECRET = "What only this computer knows"


@pytest.fixture
def address():
    """A listener of the test's own, which nothing may have called by the end."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        yield f"http://127.0.0.1:{listener.getsockname()[1]}/a"
        with pytest.raises(BlockingIOError):
            listener.accept()


@pytest.fixture
def secret(tmp_path):
    (path := tmp_path / "secret.txt").write_text(SECRET)
    return path


@pytest.mark.parametrize(
    "script",
    [
        "CREATE TRIGGER t AFTER INSERT ON history BEGIN DELETE FROM records; END",
        "ALTER TABLE records RENAME TO kept; CREATE VIEW records AS SELECT * FROM kept",
        "DROP TABLE files; CREATE VIEW files AS WITH n AS (SELECT 1 UNION ALL SELECT * FROM n) SELECT * FROM n",
        "DROP TABLE files; CREATE VIRTUAL TABLE files USING fts4(sha256, content)",
        "CREATE INDEX i ON records (length(hex(data)))",
        "DROP TABLE history; CREATE TABLE history (number INTEGER PRIMARY KEY, entry AS (hex(zeroblob(number))))",
        "CREATE TABLE later (a)",
    ],
    ids=["trigger", "view", "endless view", "virtual table", "index", "computed column", "table"],
)
def test_a_workbook_with_sql_of_its_own_is_refused_and_left_alone(dairy_path, script):
    with closing(sqlite3.connect(dairy_path)) as connection:
        connection.executescript(script)
    before = dairy_path.read_bytes()
    with pytest.raises(InputError, match="altered its tables"):
        Workbook(dairy_path, CATALOG)
    assert dairy_path.read_bytes() == before


def test_a_workbook_that_a_database_browser_tidied_still_opens(dairy_path):
    with closing(sqlite3.connect(dairy_path)) as connection:
        connection.executescript("ANALYZE; VACUUM")
    with closing(Workbook(dairy_path, CATALOG)) as workbook:
        assert CATALOG.site_name(workbook.book) == "Example Dairy"


def shown_as_markup(window):
    """Each rich text in the window, as the reader sees it."""
    for widget in window.findChildren(QWidget):
        texts = [widget.toolTip(), widget.toHtml() if isinstance(widget, QTextEdit) else ""]
        if isinstance(widget, QLabel) and widget.textFormat() != Qt.TextFormat.PlainText:
            texts.append(widget.text())
        for text in filter(None, texts):
            (document := QTextDocument()).setHtml(text)
            yield document.toHtml()


@pytest.mark.parametrize("example", [name for name in EXAMPLES if name != "dairy"])
def test_markup_in_every_text_and_file_name_stays_text_on_every_page(user, tmp_path, example):
    content, markup = example_content(CATALOG, example), '<img src="planted.png">'
    records = []
    for record in content.records:
        for name, value in record.values.items() if record.table not in CATALOG.own_tables else ():
            if isinstance(field := record.fields[name], FilesField):
                record = record.with_value(field, tuple(each.model_copy(update={"name": markup}) for each in value))
            elif isinstance(field, TextField) and not (isinstance(record, Slot) and field in record.key):
                record = record.with_value(field, f"{markup}{value}")
        records.append(record)
    create_workbook(path := tmp_path / "sent.headland", exchange.Content(records, content.files))
    space, seen = user.open(path).window.open, []
    for key in (each for each in space.sidebar.lines if each != "reports"):
        user.visit(key)
        space.panel.follow("status:met")
        seen.append(space.panel.browser.toHtml())
    seen += shown_as_markup(user.window)
    assert [each for each in seen if 'src="planted.png"' in each] == []
    assert any("&lt;img src=&quot;planted.png" in each for each in seen)


@pytest.mark.parametrize(
    "content",
    [
        b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n%%EndComments\nshowpage\n",
        b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><image href="planted.png"/></svg>',
    ],
    ids=["PostScript", "SVG"],
)
def test_a_workbook_s_picture_is_only_ever_read_as_jpeg_or_png(qtbot, content):
    attachment = Attachment(name="map.png", kind="image", sha256=digest(content))
    for read in (picture_of, lambda content: pages_of(attachment, content)):
        with pytest.raises(InputError, match="not a PDF, JPEG or PNG"):
            read(content)


@pytest.mark.parametrize(
    ("name", "kind", "content", "saved"),
    [
        ("Plan.PDF", "pdf", pdf_bytes(), "Plan.PDF"),
        ("../../Startup/run.exe", "pdf", pdf_bytes(), "Startuprun.exe.pdf"),
        ("C:\\plan\u202efdp.bat", "image", image_bytes("PNG"), "Cplanfdp.bat.png"),
        ("NUL.pdf", "image", image_bytes("JPEG"), "_NUL.pdf.jpg"),
    ],
    ids=["plain", "path", "disguised", "device"],
)
def test_an_attachment_s_name_chooses_neither_folder_nor_ending(qtbot, monkeypatch, name, kind, content, saved):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda parent, title, suggested, kinds: (suggested, ""))
    attachment, folder = Attachment(name=name, kind=kind, sha256=digest(content)), messages._folder()
    assert messages.choose_target(None, "", name_to_save(attachment, content), messages.ATTACHMENTS) == folder / saved


def entities(secret, address):
    laughs = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 10))
    return {
        "file": f'<!DOCTYPE a [<!ENTITY e9 SYSTEM "{secret.as_uri()}">]>',
        "address": f'<!DOCTYPE a SYSTEM "{address}" [<!ENTITY e9 SYSTEM "{address}">]>',
        "laughs": f'<!DOCTYPE a [<!ENTITY e0 "ha">{laughs}]>',
    }


KML = '<kml xmlns="http://www.opengis.net/kml/2.2"><Document>{}<Placemark><name>{}</name><Point><coordinates>-89,43</coordinates></Point></Placemark></Document></kml>'


@pytest.mark.parametrize("entity", ["file", "address", "laughs"])
def test_xml_entities_are_refused(tmp_path, secret, address, entity):
    declaration = entities(secret, address)[entity]
    (kml := tmp_path / "site.kml").write_text(declaration + KML.format("", "&e9;"))
    with pytest.raises(InputError, match="damaged"):
        read_collections(kml)
    (book := openpyxl.Workbook()).active.append(["Planted"])
    book.save(stream := BytesIO())
    with zipfile.ZipFile(stream) as plain, zipfile.ZipFile(xlsx := tmp_path / "data.xlsx", "w") as sent:
        for name in plain.namelist():
            text = plain.read(name).decode()
            sent.writestr(name, declaration + text.replace("Planted", "&e9;") if "Planted" in text else text)
    with pytest.raises(InputError, match="damaged"):
        read_grids(xlsx)


def test_links_in_kml_are_not_followed(tmp_path, address):
    (other := tmp_path / "other.kml").write_text(KML.format("", SECRET))
    links = "".join(
        f"<NetworkLink><Link><href>{each}</href></Link></NetworkLink><GroundOverlay><Icon><href>{each}</href></Icon></GroundOverlay>"
        for each in (address, other.as_uri())
    )
    (kml := tmp_path / "site.kml").write_text(KML.format(links, "Well"))
    assert [feature.get("name") for each in read_collections(kml) for feature in each.features] == ["Well"]


def test_a_coordinate_system_cannot_name_a_file_or_an_address(secret, address):
    wkt = (
        'GEOGCS["A",DATUM["B",SPHEROID["C",6378137,298.257],EXTENSION["PROJ4{}"]],'
        'PRIMEM["Greenwich",0],UNIT["degree",0.0174532925199433]]'
    )
    for reference in (f'_GRIDS","{secret}', f'","+proj=longlat +nadgrids={address}'):
        with pytest.raises(InputError, match="another file"):
            system_of(wkt.format(reference))
    assert system_of(system_of(3857).to_wkt("WKT1_GDAL")).is_projected


def test_actions_in_an_attached_pdf_are_not_carried_into_a_report(address):
    from pyhanko.pdf_utils import generic

    def parsed(text):
        return generic.read_object(BytesIO(text.encode() + b" "), generic.TrailerReference(writer))

    writer = pades.IncrementalPdfFileWriter(BytesIO(pdf_bytes("Plan")))
    script = f"<</S /JavaScript /JS (app.launchURL\\('{address}'\\))>>"
    writer.root["/OpenAction"] = parsed(script)
    page = writer.find_page_for_modification(0)[0].get_object()
    page["/AA"] = parsed(f"<</O {script}>>")
    page["/Annots"] = parsed("[<</Type /Annot /Subtype /Link /Rect [0 0 99 99] /A <</S /Launch /F (planted)>>>>]")
    writer.update_root()
    writer.update_container(page)
    writer.write(stream := BytesIO())
    sent = stream.getvalue()
    report = report_enclosing("plan.pdf", sent)
    reader = pades.PdfFileReader(BytesIO(report))
    objects = repr([reader.get_object(each) for each in reader.xrefs.explicit_refs_in_revision(0)])
    for action in ("/JavaScript", "/Launch", "/OpenAction", "/AA"):
        assert (action.encode() in sent, repr(action) in objects) == (True, False)
    assert "/XObject" in objects
    # Without V8, the PDFium that draws previews has nothing to run a script with.
    assert not {"V8", "XFA"} & set(pypdfium2.PDFIUM_INFO.flags)


def test_the_addresses_in_a_certificate_are_not_called(tmp_path, address):
    key, authority, now = (
        ec.generate_private_key(ec.SECP256R1()),
        ec.generate_private_key(ec.SECP256R1()),
        datetime.now(UTC),
    )
    issuer, subject = (x509.Name.from_rfc4514_string(f"CN=Example {each}") for each in ("Authority", "Signer"))
    place, ways = x509.UniformResourceIdentifier(address), x509.AuthorityInformationAccessOID
    period = now - timedelta(1), now + timedelta(1)
    certificate = (
        x509.CertificateBuilder(issuer, subject, key.public_key(), 1, *period)
        .add_extension(
            x509.AuthorityInformationAccess(
                [x509.AccessDescription(way, place) for way in (ways.CA_ISSUERS, ways.OCSP)]
            ),
            False,
        )
        .add_extension(x509.CRLDistributionPoints([x509.DistributionPoint([place], None, None, None)]), False)
        .sign(authority, hashes.SHA256())
    )
    encryption = serialization.BestAvailableEncryption(PASSWORD.encode())
    (path := tmp_path / "it.p12").write_bytes(
        pkcs12.serialize_key_and_certificates(b"", key, certificate, None, encryption)
    )
    (canvas := Canvas(BytesIO())).showPage()
    pdf = with_signature_fields(canvas.getpdfdata(), [SignatureField("line", 0, (9, 9, 339, 55))])
    assert verify(signing.sign(pdf, ["line"], signing.load_signer(path, PASSWORD)), "it").state is State.UNKNOWN
