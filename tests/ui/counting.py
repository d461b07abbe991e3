"""A user who does one job in the real window, step by step and never back, while every entry is counted.

job = CountedJob(user, tmp_path, "checklist")
job.fill(job.form(Applicant), legal_name="Example Dairy LLC")
job.next()
barn = job.add(Structure, name="Barn", kind="Housing")
assert job.finish() <= 30
"""

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QCheckBox, QLineEdit, QPlainTextEdit, QPushButton

from core.programs.catalog import all_findings, jobs_of, steps_of
from core.storage.workbook import blank_content, create_workbook
from reports.documents.printout import Printout
from reports.documents.registry import REPORTS
from worksheets.catalog import CATALOG


class CountedJob:
    def __init__(self, user, folder=None, name=None):
        """Open an empty workbook for the named job. With no name, take up the workbook that is open."""
        self.user, self.entries = user, []
        if name:
            content = blank_content([CATALOG.program_of(CATALOG.jobs[name]).name], [name])
            create_workbook(path := folder / f"{name}.headland", content)
            user.open(path)
        self.book, self.form, self.slot = user.book, user.book.form, user.book.slot
        self._show(self.steps[0])

    @property
    def steps(self):
        return [step.key for step in steps_of(self.book)]

    @property
    def step(self):
        return self.user.window.open.key

    def next(self):
        self._show(self.steps[self.steps.index(self.step) + 1])

    def on_to(self, key):
        """Go on to a later step."""
        assert self.steps.index(key) >= self.steps.index(self.step), f"“{key}” comes before “{self.step}”"
        self._show(key)

    def enter(self, value, text):
        """Type or pick one value, in an editor or a cell. The text is pasted, which is quicker than keys."""
        place = value.place
        self._focus(place.key, value.label)
        self._paste(text)
        record = self.book.get(type(place.record), place.record.id) or place.record
        assert place.field.name not in record.unreadable, f"{value.label} does not take “{text}”"
        self.entries.append(value.label)

    def fill(self, record, /, **entries):
        for name, text in entries.items():
            self.enter(getattr(record, name), text)

    def add(self, kind, /, **entries):
        """Add a row to a table, and give it. The first entry is that of the table's first column."""
        (first, text), *rest = entries.items()
        before = {row.id for row in self.book.rows(kind)}
        self._focus((kind.table, "", ""), kind.title)
        self._paste(text)
        (row,) = (row for row in self.book.rows(kind) if row.id not in before)
        assert first in row.values, f"“{text}” did not go into {first}: {row}"
        self.entries.append(getattr(row, first).label)
        self.fill(row, **dict(rest))
        return row

    def tick(self, value, *words):
        """Tick the boxes whose texts begin with these words, or else every empty one. Each is an entry."""
        self._focus(value.place.key, value.label)
        boxes = self.user.focus.parent().findChildren(QCheckBox)
        wanted = [next(box for box in boxes if box.text().startswith(each)) for each in words]
        for box in wanted or [box for box in boxes if not box.isChecked()]:
            self.entries.append(box.text())
            box.click()
        self._settle()

    def attach(self, value, path):
        self._focus(value.place.key, value.label)
        self.user.paths.append(path)
        self.user.press("Space")
        self.user.activate()
        self._settle()
        self.entries.append(value.label)

    def click(self, words):
        """Press the step's button whose text begins with these words."""
        buttons = [each for each in self.user.page.findChildren(QPushButton) if each.isVisible()]
        found = next((each for each in buttons if each.text().startswith(words)), None)
        assert found, f"“{self.step}” has no button “{words}”: {[each.text() for each in buttons]}"
        found.click()
        self._settle()
        self.entries.append(words)

    def finish(self, report=None):
        """See that nothing is open and that the job's document can be signed. Gives the number of entries."""
        printout = Printout(self.book, REPORTS[report or jobs_of(self.book)[0].reports[0]])
        still_open = [each for each in (*all_findings(self.book), *printout.findings) if each.status.is_open]
        assert not still_open, "\n".join(dict.fromkeys(f"{each.heading}: {each.message}" for each in still_open))
        assert not printout.lacking, printout.lacking
        assert printout.signatures
        return len(self.entries)

    def _show(self, key):
        self.user.window.open.go_to(key)
        self.user.activate()

    def _focus(self, key, label):
        assert self.user.page.focus_on(key), f"“{self.step}” does not offer {label}"
        QApplication.processEvents()

    def _paste(self, text):
        self.user.take_ticks_as_text()
        QGuiApplication.clipboard().setText(str(text))
        if isinstance(focus := self.user.focus, QLineEdit | QPlainTextEdit):
            focus.selectAll()
        self.user.press("Ctrl+V")
        self._settle()

    def _settle(self):
        """What a pause in typing does: the entry ends, and the page is laid out again."""
        session = self.user.window.session
        session.end_typing()
        session.settle()
        QApplication.processEvents()
