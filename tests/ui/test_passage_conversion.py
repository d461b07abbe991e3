"""A passage goes into Qt's document and comes out the same."""

from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtGui import QTextDocument

from core.files.attachments import Attachment
from core.model.passages import Grid, Paragraph, Passage, Picture, Span, joined
from ui.writing import conversion
from ui.writing.formats import blocks_of

words = st.text("ab *<>&[]\t\n\xa0é🌱", min_size=1, max_size=6)
emphasis = {"bold": st.booleans(), "italic": st.booleans()}
spans = st.lists(
    st.builds(Span, text=words, gap=st.booleans(), **emphasis)
    | st.builds(Span, text=st.just("Tier"), live=st.sampled_from(["tier", "ratio:7"]), **emphasis),
    max_size=4,
).map(joined)
paragraphs = st.builds(Paragraph, style=st.sampled_from(["body", "subheading"]), spans=spans) | st.builds(
    Paragraph, style=st.sampled_from(["bullet", "numbered"]), level=st.integers(0, 2), spans=spans
)
grids = st.integers(1, 3).flatmap(
    lambda width: st.builds(Grid, rows=st.lists(st.tuples(*[spans] * width), min_size=1, max_size=3).map(tuple))
)
pictures = st.builds(Picture, file=st.just(Attachment(name="pad.png", kind="image", sha256="0" * 64)), caption=words)


def test_any_passage_comes_back_unchanged(qapp):
    @given(st.lists(paragraphs | grids | pictures, min_size=1, max_size=7))
    def comes_back(blocks):
        conversion.fill(document := QTextDocument(), Passage(blocks=tuple(blocks)))
        assert list(conversion.read(document).blocks) == blocks

    comes_back()


def test_numbers_run_on_past_a_nested_list_and_start_again_after_a_paragraph(qapp):
    shapes = [("numbered", 0), ("numbered", 1), ("numbered", 0), ("numbered", 1), ("body", 0), ("numbered", 0)]
    blocks = tuple(Paragraph(style=style, level=level, spans=(Span(text="x"),)) for style, level in shapes)
    conversion.fill(document := QTextDocument(), Passage(blocks=blocks))
    shown = [each.textList().itemText(each) if each.textList() else "" for each in blocks_of(document)]
    assert shown == ["1.", "1.", "2.", "1.", "", "1."]
