"""No module but `core.files.disk` writes, renames or copies a file, apart from the exceptions listed here."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PRODUCT = [
    ROOT / "main.py",
    ROOT / "installer" / "start.py",
    *(path for folder in ("core", "worksheets", "reports", "ui") for path in (ROOT / folder).rglob("*.py")),
]
EXCEPTIONS = {
    (
        "core/storage/database.py",
        "sqlite3.connect",
    ): "SQLite saves the open workbook, and fills a new one.",
    ("core/storage/database.py", "sqlalchemy.create_engine"): "The engine has only that connection.",
    ("core/storage/locking.py", "filelock.FileLock"): "The lock is an empty file that only the system can arbitrate.",
    (
        "core/storage/locking.py",
        "filelock.SoftFileLock",
    ): "A marker stands in where the drive has no locks.",
    ("ui/cli/__init__.py", "os.open"): "Output goes to the null device once its reader has gone.",
    ("ui/writing/clipboard.py", "PySide6.QtGui.QImageWriter"): "It encodes a pasted picture into memory.",
    ("ui/writing/pasted_html.py", "cell.extract"): "It takes an element out of parsed HTML, and unpacks no archive.",
}

WRITING_METHODS = {
    *("write_bytes", "write_text", "touch", "rename", "symlink_to", "hardlink_to", "copy_into", "move_into"),
    *("extract", "extractall", "tofile", "to_file", "savefig", "setOutputFileName"),
}
WRITING_FUNCTIONS = (
    *("shutil.copy", "shutil.move", "shutil.make_archive", "shutil.unpack_archive"),
    *("os.open", "os.fdopen", "os.write", "os.rename", "os.replace", "os.link", "os.symlink", "os.truncate"),
    *("tempfile.mkstemp", "tempfile.NamedTemporaryFile", "tempfile.TemporaryFile", "io.FileIO"),
    *("sqlite3.connect", "sqlalchemy.create_engine", "shelve.", "dbm.", "filelock.FileLock", "filelock.SoftFileLock"),
    *("logging.FileHandler", "logging.handlers.", "PySide6.QtGui.QPdfWriter", "PySide6.QtGui.QImageWriter"),
    *("PySide6.QtCore.QSettings", "PySide6.QtCore.QFile", "PySide6.QtCore.QSaveFile"),
)
TAKE_A_PATH_OR_A_STREAM = ("Canvas", "DocTemplate", "xlsxwriter.Workbook", "shapefile.Writer", ".save")


def imported_names(tree):
    names = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names |= {each.asname: each.name for each in node.names if each.asname}
        elif isinstance(node, ast.ImportFrom):
            names |= {each.asname or each.name: f"{node.module}.{each.name}" for each in node.names}
    return names


def is_buffer(node):
    return isinstance(node, ast.Call) and ast.unparse(node.func).endswith(("BytesIO", "StringIO"))


def buffer_names(tree):
    """The variables that are given an in-memory stream."""
    assignments = (node for node in ast.walk(tree) if isinstance(node, ast.Assign | ast.NamedExpr))
    targets = (getattr(node, "target", None) or node.targets[0] for node in assignments if is_buffer(node.value))
    return {ast.unparse(each) for each in targets}


def has_writing_mode(call):
    modes = [*call.args[:2], *(each.value for each in call.keywords if each.arg == "mode")]
    texts = (each.value for each in modes if isinstance(each, ast.Constant) and isinstance(each.value, str))
    return any(set(text) <= set("rwxabt+") and set(text) & set("wxa+") for text in texts)


def writes_in(source):
    """The full name of each call that can put bytes on the disk."""
    tree = ast.parse(source)
    imported, buffers, found = imported_names(tree), buffer_names(tree), set()
    for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
        first, dot, rest = ast.unparse(call.func).partition(".")
        name, method = imported.get(first, first) + dot + rest, getattr(call.func, "attr", "")
        target = call.args[0] if call.args else None
        target = target.target if isinstance(target, ast.NamedExpr) and is_buffer(target.value) else target
        in_memory = target is not None and (is_buffer(target) or ast.unparse(target) in buffers)
        if (
            method in WRITING_METHODS
            or name.startswith(WRITING_FUNCTIONS)
            # Path.replace takes one argument, where str.replace takes two and datetime.replace takes keywords.
            or (method == "replace" and len(call.args) == 1 and not call.keywords)
            or (name.endswith(("open", "ZipFile")) and has_writing_mode(call) and not in_memory)
            or (name.endswith(TAKE_A_PATH_OR_A_STREAM) and not name.startswith("ui.") and call.args and not in_memory)
        ):
            found.add(name)
    return found


def test_only_the_guard_writes_files():
    found = {
        (path.relative_to(ROOT).as_posix(), name)
        for path in PRODUCT
        if path != ROOT / "core" / "files" / "disk.py"
        for name in writes_in(path.read_text(encoding="utf-8"))
    }
    assert found == set(EXCEPTIONS)


@pytest.mark.parametrize(
    "source",
    [
        "path.write_text('x')",
        "open(path, 'ab')",
        "path.open(mode='r+')",
        "scratch.replace(path)",
        "import shutil as files; files.copy2(a, b)",
        "from os import replace as move; move(a, b)",
        "image.save(path, 'PNG')",
        "Canvas(str(path))",
        "zipfile.ZipFile(path, 'w')",
    ],
)
def test_each_way_of_writing_is_noticed(source):
    assert writes_in(source)
