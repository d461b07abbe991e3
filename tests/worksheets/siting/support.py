"""Random edits, for testing what must hold whatever is typed."""

from core.model.edits import Edit
from core.model.fields import LinkField, TextField
from core.model.records import Form, Slot
from tests.support import valid_texts


def _some_row(book, kind, random):
    if issubclass(kind, Form):
        return book.form(kind)
    if not issubclass(kind, Slot):
        names = {each.name: f"Example {random.randrange(99)}" for each in kind.key if isinstance(each, TextField)}
        added = kind(f"9{random.randrange(10**6)}", names)
        return random.choice([*book.rows(kind), added])
    keys = [field.candidates(book) if isinstance(field, LinkField) else field.options for field in kind.key]
    return book.slot(kind, *map(random.choice, keys)) if all(keys) else None


def scramble(book, tables, random):
    """Makes one edit that a user could make: type a value, clear it, add a row or delete one."""
    kind = random.choices(tables, [1 if issubclass(each, Form) else 3 for each in tables])[0]
    if (row := _some_row(book, kind, random)) is None:
        return
    edit = Edit(book, "")
    if not issubclass(kind, Slot) and random.random() < 0.1:
        edit.remove(row)
    elif fields := [field for field in kind.fields.values() if field not in kind.key]:
        field = random.choice(fields)
        edit.enter(row, field, random.choice(["", *valid_texts(book, field)]))
    book.apply(edit.changes())
