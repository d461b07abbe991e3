"""Formatted prose: its stored form, its live values, and its life in a workbook."""

import base64
import json
from contextlib import closing

import pytest

from core.errors import InputError
from core.files.attachments import digest, inspect_attachment
from core.model.edits import Edit
from core.model.history import entry_differences
from core.model.passages import Picture, Span, as_passage, as_stored, joined
from core.model.removals import losses
from core.programs.comparing import input_differences
from core.storage import exchange
from core.storage.rescue import rescued
from core.storage.trials import Trial
from core.storage.workbook import Workbook, create_workbook
from tests.support import compost_content, pdf_bytes
from tests.writing import formatted, line, passage, photograph, site_with_formatted_plan, table, write
from tools.entry import Typist
from worksheets.catalog import CATALOG
from worksheets.compost.records.piles import Pad
from worksheets.compost.records.plan import Narrative

PICTURE = inspect_attachment("pad.jpg", photograph())
BOLD = Span(text="Mix", bold=True)
AREA = Span(text="Pad area", live="pad.area")


def entry(value):
    return write(Typist(compost_content()), value).book.form(Narrative).facility


def test_each_typed_line_is_a_paragraph_or_an_item():
    assert as_passage("*One* <b>\n\n\uf0b7\tTwo") == passage("*One* <b>", line(), line("Two", style="bullet"))


@pytest.mark.parametrize(
    ("written", "stored"),
    [
        pytest.param(passage("One", "Two"), "One\nTwo", id="plain"),
        pytest.param(passage(line(" ", style="bullet"), table(["", ""])), None, id="no words"),
        pytest.param(passage(line(BOLD)), passage(line(BOLD)), id="bold"),
        pytest.param(passage("One", starter=True), passage("One", starter=True), id="starter"),
    ],
)
def test_what_is_stored(written, stored):
    assert as_stored(written) == stored


def test_neighbors_of_one_style_are_joined_but_live_values_are_not():
    spans = [Span(text="a"), Span(text=""), Span(text="b"), BOLD, AREA, AREA]
    assert joined(spans) == (Span(text="ab"), BOLD, AREA, AREA)


def test_a_live_value_follows_its_entry():
    site = write(Typist(compost_content()), passage(line("It covers ", AREA, ".")))
    for typed, shown in (("12345", "12,345"), ("500", "500")):
        site.enter(Pad, area=typed)
        assert site.book.form(Narrative).facility.text == f"It covers {shown} {Pad.area.unit}."


@pytest.mark.parametrize(
    ("value", "shortfall"),
    [
        pytest.param(passage(line("By ", Span(text="whom", gap=True))), "a gap is left: [whom]", id="gap"),
        pytest.param(passage("We mix.", starter=True), "the starter text is not yet accepted", id="starter"),
        pytest.param(passage(line(Span(text="Old", live="gone"))), "a figure in it is not known: Old", id="figure"),
        pytest.param(passage(line("Piles", style="subheading")), "it has only headings or pictures", id="heading"),
        pytest.param(passage(Picture(file=PICTURE)), "it has only headings or pictures", id="picture alone"),
        pytest.param(formatted(PICTURE), "", id="whole"),
    ],
)
def test_what_falls_short_of_an_answer(value, shortfall):
    assert (entry(value).shortfall, entry(value).is_answer) == (shortfall, not shortfall)


def pictured(content, caption="Pad"):
    return passage("Same", Picture(file=inspect_attachment("pad.jpg", content), caption=caption))


@pytest.mark.parametrize(
    ("old", "new", "shown"),
    [
        pytest.param("Same\nOld\nToo", "Same\nNew\nToo", ("Old", "New"), id="one paragraph"),
        pytest.param("Same", "Same\nMore", ("(not there)", "More"), id="added"),
        pytest.param("Same\nMore", "Same", ("More", "(removed)"), id="removed"),
        pytest.param("A\nB", "A\n\nB", ("(the same words)", "(spacing changed)"), id="blank line"),
        pytest.param("Same\nMix", passage("Same", line(BOLD)), ("Mix", "Mix (formatting changed)"), id="formatting"),
        pytest.param(
            passage(table(["Month", "Loads"], ["May", "1"])),
            passage(table(["Month", "Loads"], ["May", "2"])),
            ("May | 1", "May | 2"),
            id="row",
        ),
        pytest.param(
            pictured(photograph()),
            pictured(photograph("red")),
            ("(Picture: Pad)", "(Picture: Pad) (another picture)"),
            id="picture",
        ),
        pytest.param(
            passage("Same", starter=True), "Same", ("(starter text, not yet accepted)", "(accepted)"), id="accepted"
        ),
    ],
)
def test_a_comparison_gives_only_what_differs(old, new, shown):
    books = (write(Typist(compost_content()), each).book for each in (old, new))
    assert [(each.old, each.new) for each in input_differences(*books)] == [shown]


@pytest.fixture
def workbook(tmp_path):
    create_workbook(path := tmp_path / "it.headland", site_with_formatted_plan().content())
    with closing(Workbook(path, CATALOG)) as opened:
        yield opened


def rewriting(workbook, value):
    return Edit(workbook.book, "Write").set(workbook.book.form(Narrative), Narrative.facility, value)


def test_it_survives_the_file_and_its_json(workbook):
    content = exchange.load(CATALOG, exchange.dump(workbook.content()), "it")
    stored = Typist(content).book.form(Narrative).facility.value
    assert stored == site_with_formatted_plan().book.form(Narrative).facility.value
    assert content.files[PICTURE.sha256] == photograph()


def test_the_schema_describes_a_closed_format():
    defined = exchange.schema(CATALOG)["$defs"]
    assert set(defined["Span"]["properties"]) == {"text", "bold", "italic", "gap", "live"}
    assert not any(
        defined[each]["additionalProperties"] for each in ("Passage", "Paragraph", "Grid", "Picture", "Span")
    )


def test_a_removed_picture_is_named_and_leaves_the_file_on_closing(tmp_path):
    create_workbook(path := tmp_path / "it.headland", site_with_formatted_plan().content())
    with closing(Workbook(path, CATALOG)) as workbook:
        edit = rewriting(workbook, "No picture.")
        assert "(private name.jpg)" in losses(edit)[0]
        workbook.apply(edit)
        (change,) = entry_differences(workbook.book, workbook.store.history()[-1])
        assert "(Picture: The north pad)" in change.old and change.new == "No picture."
        assert PICTURE.sha256 in workbook.store.digests()
    with closing(Workbook(path, CATALOG)) as workbook:
        assert PICTURE.sha256 not in workbook.store.digests()


def test_a_picture_that_was_tried_is_kept_with_the_trial(workbook):
    trial, red = Trial(workbook), photograph("red")
    trial.copy.apply(rewriting(trial.copy, pictured(red)).keep_file(red))
    workbook.apply(trial.edit())
    trial.end()
    assert workbook.book.form(Narrative).facility.value == pictured(red) and workbook.store.file(digest(red)) == red


def test_a_rescue_leaves_a_gap_for_a_lost_picture(workbook):
    form = workbook.book.form(Narrative).with_value(Narrative.facility, pictured(photograph("red")))
    content, lost = rescued(workbook, [form])
    assert [each.name for each in lost] == ["pad.jpg"]
    assert content.records[0].facility.value == passage("Same", line(Span(text="Lost: Pad", gap=True)))


def words(*spans, **more):
    return {"blocks": [{"kind": "paragraph", "spans": list(spans), **more}]}


def rows(*cells):
    return {"blocks": [{"kind": "table", "rows": [[[]] * count for count in cells]}]}


def picture(content, kind="image"):
    return {"blocks": [{"kind": "picture", "file": {"name": "a.png", "kind": kind, "sha256": digest(content)}}]}


PDF, POSTSCRIPT = pdf_bytes(), b"%!PS-Adobe-3.0 EPSF-3.0\n"
REFUSED = {
    "long": (words({"text": "a" * 100_001}), "100,000 characters"),
    "many blocks": ({"blocks": [{"kind": "paragraph"}] * 5001}, "at most 5000"),
    "many spans": (words(*[{"text": ""}] * 50_001), "50,000 times"),
    "many rows": (rows(*[1] * 2001), "at most 2000"),
    "many columns": (rows(13), "1 to 12 columns"),
    "ragged": (rows(2, 1), "the same 1 to 12"),
    "deep list": (words(level=3), "less than or equal to 2"),
    "nested": (words(json.loads("[" * 200 + "]" * 200)), "valid dictionary"),
    "link": (words({"text": "a", "href": "example"}), "unknown to this version"),
    "unknown block": ({"blocks": [{"kind": "script"}]}, "does not match"),
    "control character": (words({"text": "a\0"}), "control character U\\+0000"),
    "half a character": (words({"text": "\ud800"}), "not valid JSON"),
    "number": (5, "valid dictionary"),
    "PDF": (picture(PDF, "pdf"), "must be an image"),
    "PDF called an image": (picture(PDF), "not a JPEG or PNG"),
    "PostScript": (picture(POSTSCRIPT), "not a JPEG or PNG"),
    "missing picture": (picture(b"absent"), "lacks the attachment"),
}


@pytest.mark.parametrize(("value", "cause"), REFUSED.values(), ids=REFUSED)
def test_json_that_is_no_passage_is_refused(value, cause):
    document = {
        "format": exchange.FORMAT,
        "version": 2,
        "tables": {
            "workbook": [{"id": "workbook", "programs": ["compost"]}],
            Narrative.table: [{"id": Narrative.table, "facility": value}],
        },
        "files": {digest(each): base64.b64encode(each).decode() for each in (PDF, POSTSCRIPT)},
    }
    with pytest.raises(InputError, match=cause):
        exchange.load(CATALOG, json.dumps(document).encode(), "it")
