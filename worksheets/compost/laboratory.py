"""Laboratory results for finished compost, and how they stand against Tables 1 and 2."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Annotated

import pydantic

from core.errors import InputError, quoted
from core.layout.blocks import Block, Column, Hint, Note, Section, Table, column
from core.model.book import Book, derived, has_happened
from core.model.fields import ChoiceField, DateField, FilesField, LinkField, PlainField, Reading, TextField, YesNoField
from core.model.records import Record, Slot
from core.programs.sheets import Sheet
from core.rules.verdicts import Verdict, advise, attest, complete, provided, worst
from core.values.logic import (
    Fact,
    Statement,
    all_of,
    answered,
    any_of,
    asking_for,
    at_least,
    at_most,
    less_than,
    more_than,
)
from core.values.numbers import parse_number, with_unit
from core.values.quantities import Quantity
from core.values.traced import Traced
from worksheets.compost.expansion import if_owed_on
from worksheets.compost.law import ProcessLaw
from worksheets.compost.logs import Batch

LABORATORY = Sheet("laboratory", "Laboratory results", "NR 502.12(15)(a)1.")
LIMITS = ProcessLaw.limits.shipped
Parameter = LIMITS.options()
_WORDS = {"nd": "ND", "n.d.": "ND", "not detected": "ND", "pass": "Pass", "fail": "Fail"}
_SAMPLES_ACROSS = 4


class ResultField(PlainField[str]):
    """A number, a bound such as <1.0, or a laboratory's bare word."""

    def __init__(self, label: str, help: str = "") -> None:
        form = pydantic.StringConstraints(pattern=r"^([<>]?[0-9]{1,24}(\.[0-9]{1,24})?|ND|Pass|Fail)$")
        super().__init__(label, Annotated[str, form], help)

    def _parse(self, text: str, reading: Reading) -> str:
        if word := _WORDS.get(text.casefold()):
            return word
        sign = text[0] if text[0] in "<>" else ""
        try:
            return f"{sign}{parse_number(text.removeprefix(sign), notation=reading.notation):f}"
        except InputError as error:
            raise InputError(f"{quoted(text)} is not a result such as 4.2, <1.0 or ND.") from error


class Sample(Record, table="compost-samples", title="Compost samples"):
    name = TextField("Sample")
    date = DateField("Taken")
    batch = LinkField("Batch", Batch)
    laboratory = TextField("Laboratory")
    certified = YesNoField(
        "Approved laboratory and methods", help="STA-certified, using TMECC; or as DNR has approved in writing."
    )
    report = FilesField("Report")
    key = (name,)


class Result(Slot, table="compost-results", title="Compost results"):
    sample = LinkField("Sample", Sample)
    parameter = ChoiceField("Parameter", Parameter)
    result = ResultField("Result", "A number by dry weight, or a bound such as <1.0. ND or Pass alone decides nothing.")
    key = (sample, parameter)


def samples(book: Book) -> Sequence[Sample]:
    return book.rows(Sample)


def samples_in(book: Book, year: int) -> list[Sample]:
    return [each for each in samples(book) if each.date.value and each.date.value.year == year]


def _passes(book: Book, sample: Sample, parameter: str) -> Fact:
    entry, limits = book.slot(Result, sample, Parameter(parameter)).result, ProcessLaw.of(book).limits
    row, text, strict = LIMITS.rows[parameter], entry.value or "", LIMITS.tagged(parameter, "strict")
    undecided = asking_for(entry)
    if text == "Fail":
        return Statement(False, f"{row.label}: the laboratory reports a failure.", (entry,))
    if not (match := re.fullmatch(r"([<>]?)([\d.]+)", text)):
        return undecided
    sign, figure = match[1], Quantity(Decimal(match[2]), row.label, origin=entry.origin, unit=row.unit)
    tests: list[Fact] = []
    for side, bound, within, strictly in (("high", "<", at_most, less_than), ("low", ">", at_least, more_than)):
        if (limit := limits.number(parameter, side)).value is None:
            continue
        if not sign:
            tests.append((strictly if strict else within)(figure, limit))
        elif sign == bound:
            tests.append(test if (test := within(figure, limit)).value else undecided)
        else:
            tests.append(test if (test := strictly(figure, limit)).value is False else undecided)
    tested = all_of(*tests)
    return tested.said(false=f"{row.label}: {text}, outside its limit.") if sign else tested


@derived
def within_limits(book: Book, sample: Sample) -> Fact:
    def tests(tag: str) -> Iterator[Fact]:
        return (_passes(book, sample, parameter) for parameter in LIMITS.rows_tagged(tag))

    exceeded = [each for each in tests("pathogen") if each.value is False]
    passed = all_of(*tests("each"), any_of(*tests("pathogen")), *exceeded, any_of(*tests("stability")))
    return passed.said(f"{book.name(sample)} is within every limit.")


def stability_is_split(book: Book, sample: Sample) -> Fact:
    """Whether one stability test passes while another fails."""
    tests = [_passes(book, sample, parameter) for parameter in LIMITS.rows_tagged("stability")]
    return any_of(*tests) & any_of(*(~each for each in tests if each.value is False))


@LABORATORY.rule(
    "compost.sample-tested",
    "NR 502.12(15)(a)1.",
    "A sample is tested for Tables 1 and 2",
    each=samples,
    rests_on=ProcessLaw.limits,
    in_log=True,
)
def sample_tested(book: Book, sample: Sample) -> Verdict:
    def reported(tag: str) -> list[Fact]:
        return [answered(book.slot(Result, sample, Parameter(each)).result) for each in LIMITS.rows_tagged(tag)]

    whole = complete(sample.date, *reported("each"), any_of(*reported("pathogen")), any_of(*reported("stability")))
    return if_owed_on(
        book, "sampling", sample.date.value, provided(has_happened(book, sample.date), whole, "Correct the date.")
    )


@LABORATORY.rule("compost.sample-method", "NR 502.12(15)(a)1.a.", "Laboratory and methods", each=samples)
def sample_method(book: Book, sample: Sample) -> Verdict:
    approved = attest(sample.certified, fix="Use an STA-certified laboratory, or get DNR's written approval.")
    return if_owed_on(book, "sampling", sample.date.value, worst(approved, complete(sample.laboratory)))


@LABORATORY.rule(
    "compost.sample-limits", "NR 502.12(16)(d)", "Outside the class A limits", each=samples, rests_on=ProcessLaw.limits
)
def sample_limits(book: Book, sample: Sample) -> Verdict | None:
    return advise(~within_limits(book, sample), "Compost with this result cannot be called class A.")


def _limit_words(book: Book, parameter: str) -> Traced[str]:
    low, high = (ProcessLaw.of(book).limits.number(parameter, side).text for side in ("low", "high"))
    strict = LIMITS.tagged(parameter, "strict")
    words = (
        f"{low} to {high}"
        if low and high
        else f"{'<' if strict else '≤'} {high}"
        if high
        else f"{'>' if strict else '≥'} {low}"
    )
    return Traced(with_unit(words, LIMITS.rows[parameter].unit), parts=(ProcessLaw.of(book).limits.stands,))


def result_tables(book: Book, shown: Sequence[Sample]) -> Iterator[Block]:
    def of(sample: Sample) -> Column[str]:
        return Column(
            book.name(sample),
            lambda row: book.slot(Result, sample, Parameter(row)).result,
            numeric=True,
            help=Result.result.help,
        )

    for start in range(0, len(shown), _SAMPLES_ACROSS):
        columns: list[Column[str]] = [
            Column("Parameter", lambda row: LIMITS.rows[row].label, width=1.5),
            Column("Class A limit", lambda row: _limit_words(book, row), width=1.7),
            *map(of, shown[start : start + _SAMPLES_ACROSS]),
        ]
        yield Table(f"Results from sample {start + 1}", list(LIMITS.rows), columns, kind=Result)
    if shown:
        yield Note(
            "One of the two pathogen tests is enough, and one of the last three, but any that is reported counts. "
            "The limits bind only class A compost."
        )


def sample_table(shown: Sequence[Sample], *, editable: bool = True) -> Table[Sample]:
    columns = [
        column(field, width=1 if field in (Sample.date, Sample.certified) else 1.3) for field in Sample.fields.values()
    ]
    return Table("Samples", shown, columns, kind=Sample if editable else None, empty="No sample is on record.")


@LABORATORY.layout
def layout(book: Book) -> Iterator[Block]:
    yield Section("Samples of finished compost", [sample_table(samples(book))])
    hint = Hint("A laboratory's own “Pass” refers to looser federal limits, so enter its numbers.")
    if samples(book):
        yield Section("Results", [hint, *result_tables(book, samples(book))], citation="Tables 1 and 2")
