"""Nothing slow about a report runs on the interface thread, and waiting for it can be canceled."""

import threading

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QProgressDialog

from reports.documents.printout import Printout
from reports.filing import filings
from worksheets.shared.site.facility import Site


@pytest.fixture
def gate(monkeypatch):
    """While it is clear, no report is worked out. It lists the threads that asked for one."""
    gate, build = threading.Event(), Printout.__init__
    gate.threads = set()

    def waiting(*arguments):
        gate.threads.add(threading.current_thread())
        assert gate.wait(60)
        build(*arguments)

    monkeypatch.setattr(Printout, "__init__", waiting)
    yield gate
    gate.set()


def test_a_report_can_be_canceled_and_is_never_worked_out_on_the_interface_thread(user, dairy_path, tmp_path, gate):
    def cancel():
        if isinstance(dialog := QApplication.activeModalWidget(), QProgressDialog):
            user.click("Cancel", dialog)

    (timer := QTimer(interval=20, timeout=cancel)).start()
    user.open(dairy_path).visit("reports")
    page = user.page
    user.wait_until(lambda: "canceled" in page.standing.text())
    timer.stop()
    assert not page.sign.isEnabled()

    gate.set()
    page.choose(next(each for each in page.reports if each.name == "worksheet-1"))
    user.wait_until(lambda: bool(page.preview.pages.content))
    user.paths.append(tmp_path / "sent.pdf")
    user.click("Save PDF…")
    (filing,) = filings.filings_of(user.book, page.report)

    user.fill(user.book.form(Site), name="Another Example Farm")
    line = user.window.open.sidebar.lines["reports"]
    user.wait_until(lambda: "A filing is out of date" in line.toolTip())
    assert user.window.session.changes_since_filings().result()[filing.id]
    assert threading.main_thread() not in gate.threads
