"""Prose that goes out to Word and comes back. Each edit is tried as it is made, and as LibreOffice saves it again."""

import copy
import random
import zipfile
from contextlib import closing
from functools import cache
from io import BytesIO

import docx
import pytest
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml.ns import nsdecls, qn
from docx.oxml.parser import parse_xml
from PIL import Image, ImageDraw

from core import limits
from core.files.attachments import digest, inspect_attachment
from core.model.edits import Edit
from core.model.passages import Grid, Paragraph, Passage, Picture, Span, as_passage
from core.model.writing import PassageField
from core.storage.backups import backups_of
from core.storage.workbook import Workbook, create_workbook
from reports.documents.printout import Printout
from reports.documents.registry import REPORTS
from reports.word.document import render
from reports.word.returning import read_returned
from tests.support import compost_content, image_bytes
from tools import make_examples
from worksheets.catalog import CATALOG
from worksheets.compost.records.materials import Feedstock
from worksheets.compost.records.plan import Narrative

PLAN = "plan-of-operation"


def drawing(*, arrow=False, kind="PNG", size=(600, 400)):
    image = Image.new("RGB", (600, 400), "white")
    ImageDraw.Draw(image).rectangle((100, 100, 400, 300), fill="green")
    if arrow:
        ImageDraw.Draw(image).line((450, 50, 550, 150), fill="red", width=3)
    image.resize(size).save(stream := BytesIO(), kind)
    return stream.getvalue()


def said(*spans, **look):
    return Paragraph(spans=tuple(Span(text=each) if isinstance(each, str) else each for each in spans), **look)


SKETCH = inspect_attachment("sketch.png", drawing())
TONS, GAP = Span(text="Tons a year", live="site.yearly-tons"), Span(text="name the road", gap=True)
FORMATTED = (
    said("Layout", style="subheading"),
    said("Piles are ", Span(text="turned", bold=True), " and ", Span(text="watered", italic=True), "."),
    said("Weigh", style="numbered"),
    said("Log it", style="bullet", level=1),
    said("Mix", style="numbered"),
    Grid(rows=(((Span(text="Month"),), (Span(text="Loads"),)), ((Span(text="January"),), (Span(text="120"),)))),
    Picture(file=SKETCH, caption="Sketch of piles"),
    said("That is the layout."),
)
WRITTEN = {
    "area_served": "We serve *Exampleton* <only>.\n\nNobody else comes.",
    "facility": Passage(blocks=FORMATTED),
    "project": Passage(blocks=(said("It takes ", TONS, " of leaves."),)),
    "routes": Passage(blocks=(said("Trucks use ", GAP, "."),)),
    "oxygen": Passage(blocks=(said("Oxygen is offered."), said("So is this.")), starter=True),
    "ph": None,
}


def changed(book, **entries):
    edit = Edit(book, "Write")
    for name, prose in entries.items():
        edit.set(book.form(Narrative), Narrative.fields[name], prose)
    (book := book.draft()).apply(edit.changes())
    return book


@cache
def site():
    farm = make_examples.compost()
    return changed(farm.book, **WRITTEN), (farm.files | {SKETCH.sha256: drawing()}).__getitem__


def word_of(book):
    return render(Printout(book, REPORTS[PLAN]), site()[1])


@cache
def exported():
    return word_of(site()[0])


def find(file, words):
    return next(each for each in file.paragraphs if words in each.text)


def add(paragraph, xml):
    paragraph._p.extend(parse_xml(f"<w:p {nsdecls('w')}>{xml}</w:p>"))


def run_of(words):
    return f'<w:r><w:t xml:space="preserve">{words}</w:t></w:r>'


def remove(element):
    element.getparent().remove(element)


def retype(words, index, text):
    return lambda file: setattr(find(file, words).runs[index], "text", text)


def append(xml, words="Nobody else"):
    return lambda file: add(find(file, words), xml)


def at_both_ends(file):
    find(file, "We serve").insert_paragraph_before("First.")
    find(file, "Nobody else")._p.addnext(parse_xml(f"<w:p {nsdecls('w')}>{run_of('Last.')}</w:p>"))


def joined_to_the_marks(file):
    first, last = find(file, "We serve")._p, find(file, "Nobody else")._p
    above, below = first.getprevious(), last.getnext()
    first[1:1] = above[1:]
    last.extend([*below[1:], parse_xml(run_of(" Ever.").replace("<w:r>", f"<w:r {nsdecls('w')}>"))])
    remove(above)
    remove(below)


def with_lists(file):
    last = find(file, "That is the layout")
    for style in ("Heading 2", "List Bullet 2", "List Number"):
        last.insert_paragraph_before(style, style)


def own_table(file):
    return next(each for each in file.tables if each.cell(0, 0).text == "Month")


def nested_table(file):
    own_table(file).cell(1, 1).add_table(1, 1).cell(0, 0).text = "Inner words"


def picture_of(file):
    blip = next(find(file, "Sketch of piles")._p.getprevious().iter(qn("a:blip")))
    return blip, file.part.related_parts[blip.get(qn("r:embed"))]


def swap_picture(content):
    return lambda file: picture_of(file)[0].set(qn("r:embed"), file.part.get_or_add_image(BytesIO(content))[0])


def edit_a_calculation(file):
    cell = next(cell for table in file.tables for cell in table._cells if cell.text == "4,200")
    cell.paragraphs[0].runs[0].text = "9,999"


def duplicate(file):
    words = find(file, "Trucks use")._p
    file.element.body.sectPr.addprevious(end := parse_xml(f"<w:p {nsdecls('w')}/>"))
    for each in (words.getprevious(), words, words.getnext()):
        end.addprevious(copy.deepcopy(each))
    find(file, "Trucks use").runs[1].text = "Road Q"


def move_a_passage(file):
    words = find(file, "Trucks use")._p
    for each in (words.getnext(), words, words.getprevious()):
        find(file, "Nobody else")._p.getnext().addnext(each)


def with_a_footnote(file):
    notes = ['<w:footnote w:type="separator" w:id="0"><w:p/></w:footnote>']
    notes += ['<w:footnote w:type="continuationSeparator" w:id="1"><w:p/></w:footnote>']
    notes += [f'<w:footnote w:id="2"><w:p>{run_of("Low words")}</w:p></w:footnote>']
    xml = f"<w:footnotes {nsdecls('w')}>{''.join(notes)}</w:footnotes>"
    part = Part(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, xml.encode(), file.part.package)
    file.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
    add(find(file, "Nobody else"), '<w:r><w:footnoteReference w:id="2"/></w:r>')


BY = 'w:id="901" w:author="Example" w:date="2026-01-01T00:00:00Z"'
SERVED = WRITTEN["area_served"]
TEXT_BOX = (
    '<w:r><w:pict xmlns:v="urn:schemas-microsoft-com:vml"><v:shape type="#_x0000_t202" style="width:99pt;height:40pt">'
    f"<v:textbox><w:txbxContent><w:p>{run_of('Boxed words')}</w:p></w:txbxContent></v:textbox></v:shape></w:pict></w:r>"
)
WRAPPED = (
    f'<w:hyperlink w:anchor="top">{run_of(" Link")}</w:hyperlink>'
    f'<w:smartTag w:element="place">{run_of(" tag")}</w:smartTag>'
    f"<w:sdt><w:sdtContent>{run_of(' control')}</w:sdtContent></w:sdt>"
)
CASES = {
    "nothing": (lambda file: None, {}, []),
    "plain text stays plain": (append(run_of(" Ever.")), {"area_served": f"{SERVED} Ever."}, []),
    "paragraphs at both ends": (at_both_ends, {"area_served": f"First.\n{SERVED}\nLast."}, []),
    "joined to the marks": (joined_to_the_marks, {"area_served": f"{SERVED} Ever."}, []),
    "links and controls": (append(WRAPPED), {"area_served": f"{SERVED} Link tag control"}, []),
    "formatting is kept": (
        retype("That is the layout", 0, "Done."),
        {"facility": Passage(blocks=(*FORMATTED[:-1], said("Done.")))},
        [],
    ),
    "Word's own styles": (
        with_lists,
        {
            "facility": Passage(
                blocks=(
                    *FORMATTED[:-1],
                    said("Heading 2", style="subheading"),
                    said("List Bullet 2", style="bullet", level=1),
                    said("List Number", style="numbered"),
                    FORMATTED[-1],
                )
            )
        },
        [],
    ),
    "an unwritten entry": (retype("[Not yet written]", 0, "By meter."), {"ph": "By meter."}, []),
    "a gap typed over": (retype("Trucks use", 1, "Road Q"), {"routes": "Trucks use Road Q."}, []),
    "a gap left in": (
        retype("Trucks use", 1, "[name the road] only"),
        {"routes": Passage(blocks=(said("Trucks use ", GAP, " only."),))},
        [],
    ),
    "a gap with its formatting cleared": (
        lambda file: setattr(find(file, "Trucks use"), "text", "Trucks use [name the road]."),
        {},
        [],
    ),
    "starter text edited in part": (
        retype("So is this", 0, "Mine."),
        {"oxygen": Passage(blocks=(said("Oxygen is offered."), said("Mine.")), starter=True)},
        ["still starter text"],
    ),
    "starter text touched in every paragraph": (
        lambda file: [find(file, words).add_run("!") for words in ("Oxygen is offered", "So is this")],
        {"oxygen": Passage(blocks=(said("Oxygen is offered.!"), said("So is this.!")), starter=True)},
        ["still starter text"],
    ),
    "a power of ten": (
        append(f'{run_of(" 10")}<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>6</w:t></w:r>'),
        {"area_served": f"{SERVED} 10⁶"},
        [],
    ),
    "a table made too wide": (
        lambda file: [own_table(file).add_column(300_000) for _ in range(11)],
        {},
        ["limit of 12 columns"],
    ),
    "a passage moved with its marks": (move_a_passage, {}, ["Haul routes: it was moved"]),
    "a live value edited": (retype("It takes 4,200", 1, "9,000 tons"), {}, ["“4,200 tons” to “9,000 tons”"]),
    "a digit put before a live value": (retype("It takes 4,200", 1, "14,200 tons"), {}, ["to “14,200 tons”"]),
    "words typed after a live value": (
        retype("It takes 4,200", 1, "4,200 tons a year"),
        {"project": Passage(blocks=(said("It takes ", TONS, " a year of leaves."),))},
        [],
    ),
    "a live value deleted": (
        retype("It takes 4,200", 1, ""),
        {"project": "It takes  of leaves."},
        ["“Tons a year” was taken out"],
    ),
    "a calculated figure": (edit_a_calculation, {}, ["9,999"]),
    "a heading deleted": (lambda file: remove(find(file, "Haul routes")._p), {}, ["deletion of “Haul routes”"]),
    "text outside": (lambda file: file.add_paragraph("Stray words"), {}, ["“Stray words”, added"]),
    "a mark deleted": (
        lambda file: remove(find(file, "Trucks use")._p.getnext()),
        {},
        ["Haul routes: left as it is", "Trucks use"],
    ),
    "an open insertion": (
        append(f"{run_of(' Sure.')}<w:ins {BY}>{run_of('Maybe')}</w:ins>"),
        {},
        ["insertion of “Maybe”"],
    ),
    "an open deletion": (
        append(f"<w:del {BY}><w:r><w:delText>Gone</w:delText></w:r></w:del>"),
        {},
        ["deletion of “Gone”"],
    ),
    "an open change outside": (append(f"<w:ins {BY}>{run_of('Maybe')}</w:ins>", "Haul routes"), {}, ["“Maybe”"]),
    "hidden text": (append("<w:r><w:rPr><w:vanish/></w:rPr><w:t>Secret</w:t></w:r>"), {}, ["hidden text, “Secret”"]),
    "a text box": (append(TEXT_BOX), {}, ["text box, “Boxed words”"]),
    "a comment": (lambda file: file.add_comment(find(file, "We serve").runs, "Check this"), {}, ["“Check this”"]),
    "a footnote": (with_a_footnote, {}, ["footnote “Low words”"]),
    "a heading moved": (
        lambda file: file.element.body.sectPr.addprevious(find(file, "Haul routes")._p),
        {},
        ["Haul routes: it was moved", "deletion of “Haul routes”", "“Haul routes”, added"],
    ),
    "a footer": (lambda file: file.sections[0].footer.add_paragraph("Foot words"), {}, ["“Foot words”"]),
    "a nested table": (nested_table, {}, ["within a table, “Inner words”"]),
    "a picture compressed": (swap_picture(drawing(kind="JPEG", size=(450, 300))), {}, []),
    "a picture of another kind": (
        lambda file: find(file, "Nobody else").add_run().add_picture(BytesIO(image_bytes("GIF"))),
        {},
        ["no JPEG or PNG"],
    ),
}


def edited(change, path):
    change(file := docx.Document(BytesIO(exported())))
    file.save(path)
    return path


def saved_again(libreoffice, paths, folder):
    libreoffice("docx", paths, folder)
    return [folder / path.name for path in paths]


@pytest.fixture(scope="module")
def as_made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("made")
    return {name: edited(case[0], folder / f"{number}.docx") for number, (name, case) in enumerate(CASES.items())}


@pytest.fixture(scope="module")
def by_libreoffice(as_made, libreoffice, tmp_path_factory):
    return dict(zip(as_made, saved_again(libreoffice, as_made.values(), tmp_path_factory.mktemp("again")), strict=True))


def entries_changed(taken):
    before, after = (book.form(Narrative).values for book in (taken.edit.book, taken.after))
    assert {type(change.record) for change in taken.edit.changes()} <= {Narrative}
    return {name: after.get(name) for name in {*before, *after} if before.get(name) != after.get(name)}


@pytest.mark.parametrize("saved", ["as_made", "by_libreoffice"])
@pytest.mark.parametrize("case", CASES)
def test_an_edit_is_taken_or_named(case, saved, request):
    _, entries, notes = CASES[case]
    taken = read_returned(*site(), request.getfixturevalue(saved)[case])
    assert entries_changed(taken) == entries
    assert {each.where for each in taken.changes} == {Narrative.fields[name].label for name in entries}
    assert len(taken.notes) == len(notes), taken.notes
    for words, note in zip(notes, taken.notes, strict=True):
        assert words in note


def test_a_duplicated_passage_is_left_and_its_words_are_named(tmp_path):
    taken = read_returned(*site(), edited(duplicate, tmp_path / "plan.docx"))
    assert entries_changed(taken) == {}
    assert "Haul routes: left as it is" in taken.notes[0]
    assert "Trucks use Road Q." in taken.notes[1]


def test_a_picture_that_was_drawn_on_is_a_new_attachment(tmp_path):
    taken = read_returned(*site(), edited(swap_picture(new := drawing(arrow=True)), tmp_path / "plan.docx"))
    (picture,) = entries_changed(taken)["facility"].pictures()
    assert (picture.caption, taken.edit.files) == ("Sketch of piles", {picture.file.sha256: new})


def test_what_was_cropped_away_is_not_kept(tmp_path):
    def crop(file):
        picture_of(file)[0].addnext(parse_xml(f'<a:srcRect {nsdecls("a")} l="25000" b="50000"/>'))

    (content,) = read_returned(*site(), edited(crop, tmp_path / "plan.docx")).edit.files.values()
    assert Image.open(BytesIO(content)).size == (450, 200)


def test_each_numbered_list_begins_again():
    book = changed(
        site()[0], ph=Passage(blocks=(said("Uno", style="numbered"), said("-"), said("Otro", style="numbered")))
    )
    file = docx.Document(BytesIO(word_of(book)))
    weigh, mix, uno, otro = (
        next(each for each in file.paragraphs if each.text == words)._p.pPr.numPr.numId.val
        for words in ("Weigh", "Mix", "Uno", "Otro")
    )
    assert weigh == mix
    assert len({mix, uno, otro}) == 3


def test_later_work_in_the_workbook_is_kept(as_made):
    book, read_file = site()
    later = changed(book, area_served="Newer words.", facility=None)
    untouched = read_returned(later, read_file, as_made["nothing"])
    assert (entries_changed(untouched), untouched.notes) == ({}, [])
    both = read_returned(later, read_file, as_made["plain text stays plain"])
    assert (entries_changed(both), both.conflicts) == ({}, ["Area served"])
    assert "Nobody else comes. Ever." in both.notes[0]
    chosen = read_returned(later, read_file, as_made["plain text stays plain"], replace=True)
    assert entries_changed(chosen) == {"area_served": f"{SERVED} Ever."}


def test_figures_that_moved_since_the_export_are_no_edits(as_made):
    book, read_file = site()
    tons = [each.value for each in book.form(Narrative).project.live.values()]
    (later := book.draft()).apply(Edit(book, "Remove").remove(book.rows(Feedstock)[0]).changes())
    assert [each.value for each in later.form(Narrative).project.live.values()] != tons
    taken = read_returned(later, read_file, as_made["nothing"])
    assert (entries_changed(taken), taken.notes) == ({}, [])


WORDS = [
    "leaves",
    " ",
    "  ",
    "*a*",
    "<b>&amp;",
    "1.",
    "5",
    "[x]",
    "\t",
    "\n",
    "é°½",
    "\uf0b7",
    "\xa0",
    "\xad",
    "\u2011",
    "-",
]


def any_prose(dice):
    def text():
        return "".join(dice.choices(WORDS, k=dice.randint(1, 5)))

    def spans():
        kinds = [Span(text=text()), Span(text=text()), TONS, GAP, Span(text="Gone", live="mix.ratio:none")]
        chosen = dice.choices(kinds, k=dice.randint(0, 4))
        return tuple(
            each.model_copy(update={"bold": dice.random() < 0.3, "italic": dice.random() < 0.3}) for each in chosen
        )

    def block():
        style = dice.choice(["body", "subheading", "bullet", "numbered", "table", "picture"])
        if style == "table":
            width = dice.randint(1, 4)
            return Grid(rows=tuple(tuple(spans() for _ in range(width)) for _ in range(dice.randint(1, 3))))
        if style == "picture":
            return Picture(file=SKETCH, caption=dice.choice(["", text()]))
        return Paragraph(style=style, level=dice.randint(0, 2) * (style in ("bullet", "numbered")), spans=spans())

    formatted = Passage(blocks=tuple(block() for _ in range(dice.randint(1, 6))), starter=dice.random() < 0.3)
    return dice.choice([formatted, formatted, formatted, f"a{text()}{text()}z", None])


@pytest.mark.parametrize("again", [False, True], ids=["as made", "saved again"])
def test_whatever_is_written_comes_back_unchanged(again, tmp_path, request):
    names = [name for name, field in Narrative.fields.items() if isinstance(field, PassageField)]
    books = [changed(site()[0], **{name: any_prose(dice) for name in names}) for dice in map(random.Random, range(2))]
    paths = [tmp_path / f"{seed}.docx" for seed in range(len(books))]
    for book, path in zip(books, paths, strict=True):
        path.write_bytes(word_of(book))
    if again:
        paths = saved_again(request.getfixturevalue("libreoffice"), paths, tmp_path / "again")
    for book, path in zip(books, paths, strict=True):
        taken = read_returned(book, site()[1], path)
        assert (taken.changes, taken.edit.changes(), taken.notes) == ([], [], [])


@pytest.fixture
def yard(tmp_path, headland):
    """A workbook, and its plan with one entry edited in Word."""
    create_workbook(path := tmp_path / "yard.headland", compost_content())
    headland("export", path, plan := tmp_path / "plan.docx", "--report", PLAN)
    find(file := docx.Document(plan), "All trucks come").add_run(" The gate is marked.")
    file.save(plan)
    return path, plan


def routes_in(book):
    return as_passage(book.form(Narrative).routes.value).plain()


def test_the_command_previews_backs_up_and_imports_once(headland, yard):
    path, plan = yard
    before = digest(path.read_bytes())
    preview = headland("import", path, "narrative", plan, "--dry-run")
    assert (preview.status, digest(path.read_bytes())) == (0, before)
    assert preview.out.startswith("Haul routes, changed: ")
    assert preview.out.endswith("The gate is marked.\nNothing was changed.\n")
    assert headland("import", path, "narrative", plan).out.endswith("Imported.\n")
    assert backups_of(path)
    with closing(Workbook(path, CATALOG, write=False)) as workbook:
        assert routes_in(workbook.book).endswith("The gate is marked.")
    assert headland("import", path, "narrative", plan).out == "Nothing differs.\n"


def test_the_window_previews_it_and_undoes_it_in_one_step(user, yard):
    path, plan = yard
    user.open(path)
    before = routes_in(user.book)
    user.paths.append(plan)

    def accept(dialog):
        assert dialog.tabs.currentWidget().item(0, 3).text().endswith("The gate is marked.")
        user.click("Accept the changes", dialog)

    user.in_dialog(lambda: user.choose("File", "Import a plan edited in Word"), accept)
    assert routes_in(user.book) == f"{before} The gate is marked."
    user.choose("Edit", "Undo")
    assert routes_in(user.book) == before


def with_part(name, content):
    with zipfile.ZipFile(BytesIO(exported())) as old, zipfile.ZipFile(stream := BytesIO(), "w", 8) as new:
        for each, data in ({each: old.read(each) for each in old.namelist()} | {name: content}).items():
            new.writestr(each, data)
    return stream.getvalue()


def blank_word_file():
    docx.Document().save(stream := BytesIO())
    return stream.getvalue()


REFUSED = {
    "another workbook": (exported, "another workbook"),
    "no plan": (blank_word_file, "not a plan that Headland exported"),
    "an old .doc": (lambda: b"\xd0\xcf\x11\xe0" + bytes(600), "old .doc"),
    "no Word file": (lambda: b"Month,Loads", "not a Word"),
    "cut short": (lambda: exported()[:5000], "damaged"),
    "a zip bomb": (lambda: with_part("word/media/a.png", bytes(20 * limits.MEGABYTE)), "times its size"),
    "entities": (lambda: with_part("word/document.xml", '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'), "entities"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_file_that_cannot_be_used_is_refused(case, headland, blank_path, tmp_path):
    make, words = REFUSED[case]
    (path := tmp_path / "plan.docx").write_bytes(make())
    result = headland("import", blank_path, "narrative", path)
    assert result.status == 2
    assert words in result.err


def test_too_much_text_is_refused(headland, blank_path, as_made, monkeypatch):
    monkeypatch.setattr(limits, "WORD_TEXT_BYTES", 1000)
    assert "larger than the limit" in headland("import", blank_path, "narrative", as_made["nothing"]).err
