"""TODO NR 502.12(16): class A compost, and its certificate."""

from collections.abc import Sequence

from core.model.book import Book
from worksheets.compost.records.laboratory import Sample
from worksheets.compost.records.logs import Batch


def claimed(book: Book) -> Sequence[Batch]:
    return book.where(Batch, Batch.class_a, True)


def samples_of(book: Book, batch: Batch) -> Sequence[Sample]:
    return book.where(Sample, Sample.batch, batch.id)
