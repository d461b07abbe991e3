"""The user's own checks of the rule tables: kept once for all workbooks, and passed on as a file."""

import os
from collections.abc import Callable, Iterable, Mapping
from datetime import date
from pathlib import Path

from core.errors import InputError
from core.files.disk import data_folder, read_file, write_user_file
from core.limits import MEGABYTE
from core.model.book import Book
from core.model.fields import DateField, NumberField, Reading
from core.programs.catalog import programs_of
from core.rules.law import Review, RuleTable, Scope, Table, Value, cell_key, rule_tables, show_value
from core.storage.exchange import invalid, json_bytes, read_json
from core.storage.tables import FORMAT_VERSION

FORMAT = "headland-rule-tables"
_OWN_FILE = "rule-tables.json"


def dump_reviews(reviews: Iterable[Review]) -> bytes:
    return json_bytes({"format": FORMAT, "version": FORMAT_VERSION, "reviews": [r.to_json() for r in reviews]})


def read_reviews(path: Path) -> list[Review]:
    document = read_json(read_file(path, 10 * MEGABYTE), str(path), FORMAT, "a file of checked rule tables")
    if not isinstance(rows := document.get("reviews"), list):
        raise InputError(f"{path} holds no list of reviews.")
    try:
        reviews = [Review.from_json(row) for row in rows]
    except ValueError as error:
        raise invalid(str(path), "", error) from error
    return [review for review in reviews if review.scope.value is Scope.CHECKED]


def own_reviews() -> dict[str, Review]:
    """The user's checks. A data folder that denies access has none, so its tables stay provisional."""
    path = data_folder() / _OWN_FILE
    return {review.id: review for review in read_reviews(path)} if os.path.exists(path) else {}  # noqa: PTH110


def keep_own(added: Iterable[Review] = (), withdrawn: Iterable[Review] = ()) -> None:
    gone = {review.id for review in withdrawn}
    reviews = own_reviews() | {review.id: review for review in added}
    write_user_file(_OWN_FILE, dump_reviews(review for id, review in reviews.items() if id not in gone))


def own_change(review: Review, *, withdraw: bool = False) -> Callable[[bool], None]:
    """For `Edit.outside`: a check is the user's as well as the workbook's, so undoing it takes back both."""
    review, before = review.fixed(), own_reviews().get(review.id)

    def make(forward: bool) -> None:
        kept = before if not forward else None if withdraw else review
        keep_own(added=[kept]) if kept else keep_own(withdrawn=[review])

    return make


def reviews_to_adopt(book: Book) -> list[Review]:
    """The user's checks of tables that this workbook uses and has no check of. The workbook's own always win."""
    files = {law.file for program in programs_of(book) for law in program.laws}
    return [
        review
        for review in own_reviews().values()
        if (table := review.rule_table.value or "").partition(".")[0] in files
        and table in rule_tables(book)
        and book.get(Review, review.id) is None
    ]


def make_review(
    book: Book, table: Table, scope: Scope, typed: Mapping[tuple[str, str], str], by: str, on: str, note: str
) -> Review:
    """A confirmation or a local value, from the cells that were typed over."""
    shipped, reading = table.shipped, Reading(book)
    if not by.strip() or not on.strip():
        raise InputError("A rule table is confirmed with a name and a date. Enter both.")
    state = Table(shipped, [table.checked] if table.checked else [])
    cells = {}
    for cell in shipped.cells:
        value = (state if scope is Scope.CHECKED else table).value(*cell)
        if cell in typed:
            value = _read_cell(shipped, cell, typed[cell], reading)
        if value is not None and (scope is Scope.CHECKED or value != state.value(*cell)):
            cells[cell_key(*cell)] = value
    if scope is Scope.LOCAL and not cells:
        raise InputError("Type the ordinance's value in the “Your value” column first.")
    signed = {
        field.name: field.read(text, reading) for field, text in ((Review.by, by), (Review.on, on), (Review.note, note))
    }
    return Review.new(rule_table=shipped.id, scope=scope, cells=cells or None, **signed)


def _read_cell(shipped: RuleTable, cell: tuple[str, str], text: str, reading: Reading) -> Value | None:
    label, original, unit = shipped.cell_label(*cell), shipped.shipped(*cell), shipped.unit(*cell)
    period = unit in ("days", "months", "years")
    field = (
        DateField(label)
        if isinstance(original, date)
        else NumberField(label, unit, most=1000 if period else 10**9, whole=period)
    )
    try:
        value = field.read(text, reading)
    except InputError as error:
        raise InputError(f"{label}: {error}") from error
    if value is None and original is not None:
        raise InputError(f"{label} cannot be empty.")
    return value


def differences(table: Table, review: Review) -> str:
    """Where a review's values differ from those in use."""
    other = Table(table.shipped, [review])
    cells = (cell for cell in table.shipped.cells if other.value(*cell) != table.value(*cell))
    return "; ".join(f"{table.shipped.cell_label(*cell)} {show_value(other.value(*cell))}" for cell in cells)
