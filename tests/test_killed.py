"""The process is killed while it imports or signs: every file opens, with each step whole or not at all."""

import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from core.model.filings import Filing
from core.storage.workbook import Workbook
from reports.filing.filings import file_of
from reports.filing.verifying import State, verify
from worksheets.catalog import CATALOG
from worksheets.shared.site.people import Owner

ROWS = 1500
LOOP = """
import contextlib, io, itertools, sys
from pathlib import Path
from ui.cli import run

def headland(*arguments):
    with contextlib.redirect_stdout(io.StringIO()):
        assert run([str(each) for each in arguments]) == 0

path, certificate = map(Path, sys.argv[1:])
{start}
for number in itertools.count(1):
    {step}
    print(number, flush=True)
"""
IMPORTING = LOOP.format(
    start="data = path.with_suffix('.csv')",
    step=f"""data.write_text("Name\\n" + "".join(f"Owner {{number}}.{{row}}\\n" for row in range({ROWS})))
    headland("import", path, "{Owner.table}", data)""",
)
EXPORT = """headland("export", path, pdf := path.with_suffix(".pdf"), "--report", "worksheet-5")
unsigned = pdf.read_bytes()"""
SIGNING = LOOP.format(
    start=EXPORT,
    step="""(fresh := path.with_name("fresh")).write_bytes(unsigned)
    pdf = fresh.rename(path.with_name(f"{number}.pdf"))
    headland("sign", pdf, "--role", "applicant", "--certificate", certificate)""",
)
# As the window does it: sign in memory, and keep the result in the workbook.
KEEPING = LOOP.format(
    start=f"""{EXPORT}
import os
from core.storage.workbook import Workbook
from reports.filing import filings, signing
from reports.documents.embedded import read_embedded
from worksheets.catalog import CATALOG
workbook, signer = Workbook(path, CATALOG), signing.load_signer(certificate, os.environ["HEADLAND_PASSWORD"])
lines = signing.lines_to_sign(unsigned, "it", read_embedded(CATALOG, unsigned, "it"), "applicant")""",
    step="""signed = signing.sign(unsigned + b"\\n" * number, lines, signer)
    workbook.apply(filings.keep_pdf(workbook.book, f"{number}.pdf", signed), undoable=False)""",
)


@pytest.fixture(params=range(2))
def killed(request, headland, dairy_path, certificates):
    """Gives how many steps were reported as done. An odd seed waits for a write to begin, where the danger is."""

    def run(script, sign_of_writing):
        command, random = [sys.executable, "-c", script, dairy_path, certificates["applicant"]], Random(request.param)
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=Path(__file__).parents[1]) as process:
            first = process.stdout.readline()
            while request.param % 2 and process.poll() is None and not any(dairy_path.parent.glob(sign_of_writing)):
                time.sleep(0.0001)
            time.sleep(random.uniform(0, 0.002 if request.param % 2 else 0.5))
            assert process.poll() is None
            process.kill()
            return int((first + process.stdout.read()).split()[-1])

    return run


def test_an_import_is_whole_or_absent(killed, dairy_path, home):
    done = killed(IMPORTING, "*-journal")
    with closing(Workbook(dairy_path, CATALOG)) as workbook:
        imports = len(workbook.store.history())
        added = [each for each in workbook.book.rows(Owner) if each.name.text.startswith("Owner ")]
        assert (imports in (done, done + 1), len(added), workbook.read_only) == (True, imports * ROWS, "")
    backups = sorted(home.rglob("*.headland"))
    assert len(backups) >= min(imports, 10)
    Workbook(backups[-1], CATALOG, write=False).close()


def test_a_pdf_is_signed_or_as_it_was(killed, dairy_path):
    done = killed(SIGNING, ".*.part")
    for path in dairy_path.parent.glob("[0-9]*.pdf"):
        if int(path.stem) <= done or path.read_bytes() != dairy_path.with_suffix(".pdf").read_bytes():
            result = verify(path.read_bytes(), path.name)
            assert (result.signers, result.state) == (["Example Applicant"], State.UNSIGNED)
    assert dairy_path.with_name(f"{done}.pdf").exists()


def test_a_filing_is_kept_with_its_pdf_or_not_at_all(killed, dairy_path):
    done = killed(KEEPING, "*-journal")
    with closing(Workbook(dairy_path, CATALOG)) as workbook:
        filings = workbook.book.rows(Filing)
        assert len(filings) in (done, done + 1)
        for filing in filings:
            assert verify(workbook.store.file(file_of(filing).sha256), "it").signers == ["Example Applicant"]
