"""The user's own checks of the rule tables: kept once for all workbooks, and passed on as a file."""

from collections.abc import Iterable
from pathlib import Path

from core.book import Book
from core.disk import data_folder, read_file, write_user_file
from core.errors import InputError
from core.exchange import invalid, json_bytes, read_json
from core.law import Review, Scope, rule_tables
from core.limits import MEGABYTE
from core.programs import programs_of
from core.store import FORMAT_VERSION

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
    path = data_folder() / _OWN_FILE
    return {review.id: review for review in read_reviews(path)} if path.exists() else {}


def keep_own(added: Iterable[Review] = (), withdrawn: Iterable[Review] = ()) -> None:
    gone = {review.id for review in withdrawn}
    reviews = own_reviews() | {review.id: review for review in added}
    write_user_file(_OWN_FILE, dump_reviews(review for id, review in reviews.items() if id not in gone))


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
