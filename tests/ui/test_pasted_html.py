"""What a paste keeps, and that it names what it does not."""

import base64
import tempfile
from unittest.mock import Mock

import pytest

from core.errors import InputError
from core.model.passages import Grid, Paragraph, Span
from tests.systems import makes_special_files
from tests.ui.clipboards import LIBREOFFICE, WORD_TEXT, png, word, word_item, word_picture
from ui.writing.clipboard import plain_excerpt
from ui.writing.pasted_html import read_html


def line(text, style="body", level=0):
    return Paragraph(style=style, level=level, spans=(Span(text=text),))


def grid(*rows):
    return Grid(rows=tuple(tuple((Span(text=cell),) if cell else () for cell in row) for row in rows))


@pytest.fixture
def temp(tmp_path, monkeypatch):
    (folder := tmp_path / "Temp").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


@pytest.mark.parametrize("html", [word(*WORD_TEXT), LIBREOFFICE], ids=["Word", "LibreOffice"])
def test_headings_emphasis_lists_and_tables_are_kept(html):
    excerpt, lost = read_html(html)
    sentence = (
        Span(text="We turn "),
        Span(text="twice", bold=True),
        Span(text=" a week, "),
        Span(text="weather permitting", italic=True),
        Span(text="."),
    )
    assert excerpt.passage.blocks == (
        line("Turning", "subheading"),
        Paragraph(spans=sentence),
        line("Loader", "bullet"),
        line("3 yd³ bucket", "bullet", 1),
        line("Probe", "numbered"),
        line("Turn", "numbered"),
        grid(["Month", "Yards"], ["January", "120"]),
    )
    assert lost == []


def test_merged_and_unclosed_cells_lose_no_text():
    html = "<table><caption>Loads</caption><tr><td rowspan=2>A<td colspan=2>B<tr><td>C<td><p>D</p><p>E</p></table>"
    excerpt, lost = read_html(html)
    assert excerpt.passage.blocks == (line("Loads"), grid(["A", "B", ""], ["", "C", "D\nE"]))
    assert lost == ["the merging of cells (their text is kept)"]


def test_a_table_past_the_limit_is_refused():
    assert read_html(f"<table><tr>{'<td>x</td>' * 12}</tr></table>")[0].passage.blocks == (grid(["x"] * 12),)
    with pytest.raises(InputError, match="12 columns"):
        read_html(f"<table><tr>{'<td>x</td>' * 13}</tr></table>")


def test_words_temporary_picture_is_kept_with_its_caption(temp):
    (path := temp / "msohtmlclip1" / "01" / "clip_image002.png").parent.mkdir(parents=True)
    path.write_bytes(png())
    excerpt, lost = read_html(word(word_picture(path.as_uri()), "<p class=MsoCaption>The pad</p>"))
    (picture,) = excerpt.passage.blocks
    assert (picture.caption, excerpt.files[picture.file.sha256], lost) == ("The pad", png(), [])


def test_an_embedded_picture_is_kept():
    excerpt, lost = read_html(f'<p>Before<img src="data:image/png;base64,{base64.b64encode(png()).decode()}">After</p>')
    assert [each.kind for each in excerpt.passage.blocks] == ["paragraph", "picture", "paragraph"]
    assert (list(excerpt.files.values()), lost) == ([png()], [])


@pytest.mark.parametrize(
    "case", ["outside", "dots", pytest.param("link", marks=makes_special_files), "missing", "text"]
)
def test_no_other_file_is_taken(temp, case):
    (private := temp.parent / "private.png").write_bytes(png())
    (temp / "text.png").write_text("Not a picture")
    if case == "link":
        (temp / "link.png").symlink_to(private)
    path = {"outside": private, "dots": temp / ".." / "private.png"}.get(case, temp / f"{case}.png")
    excerpt, (lost,) = read_html(word("<p>Kept</p>", word_picture(path.as_uri())))
    assert (excerpt.passage.blocks, excerpt.files) == ((line("Kept"),), {})
    assert lost.startswith("a picture that is")


NOT_KEPT = {
    "underlining": ("<u>Pad</u>", "Pad"),
    "striking out": ("<s>Pad</s>", "Pad"),
    "tracked change": ("Pad<del>dock</del>", "Pad"),
    "hidden text": ("Pad<span style='display:none'>dock</span>", "Pad"),
    "addresses of links": ("<a href='notes.html'>Pad</a>", "Pad"),
    "colors": ("<span style='color:red'>Pad</span>", "Pad"),
    "text box": ("Pad<!--[if gte vml 1]><v:shape id='a'><v:textbox>Note</v:textbox></v:shape><![endif]-->", "Pad"),
    "embedded object": ("Pad<svg><text>Note</text></svg>", "Pad"),
    "lettering or numbering": (word_item("a)", "Pad"), "• Pad"),
    "levels past 3": (word_item("·", "Pad", 4), "• Pad"),
    "within a table": ("<table><tr><td><table><tr><td>A</td><td>B</td></tr></table></td></tr></table>", "A | B"),
}


@pytest.mark.parametrize("name", NOT_KEPT)
def test_what_is_not_kept_is_named(name):
    html, text = NOT_KEPT[name]
    excerpt, (lost,) = read_html(word(html))
    assert name in lost
    assert excerpt.passage.plain().strip() == text


def test_the_symbol_font_keeps_its_meaning():
    assert read_html("<p><span style='font-family:Symbol'>³</span> 131</p>")[0].passage.plain() == "≥ 131"


def test_plain_text_with_words_bullets_becomes_a_list():
    blocks = plain_excerpt("\uf0b7\tLoader\r\no\tBucket\r\n·       Screen\r\no dear, *so* <b>").passage.blocks
    assert blocks == (
        line("Loader", "bullet"),
        line("Bucket", "bullet", 1),
        line("Screen", "bullet"),
        line("o dear, *so* <b>"),
    )


def test_markup_that_the_parser_rejects_is_refused(monkeypatch):
    """Python 3.11.7 rejects this markup in this way. Later releases take it for a comment."""
    monkeypatch.setattr("html.parser.HTMLParser.parse_html_declaration", Mock(side_effect=AssertionError))
    with pytest.raises(InputError, match="Paste it as plain text"):
        read_html("<p>Turn the piles<![ weekly</p>")
