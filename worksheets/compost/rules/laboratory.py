"""TODO Laboratory results for finished compost, and how they stand against Tables 1 and 2."""

from core.model.book import Book, has_happened
from core.rules.declaring import rule
from core.rules.verdicts import Verdict, advise, attest, complete, provided, worst
from core.values.logic import (
    Fact,
    answered,
    any_of,
)
from worksheets.compost.calc.laboratory import samples, within_limits
from worksheets.compost.law import ProcessLaw
from worksheets.compost.records.laboratory import LIMITS, Parameter, Result, Sample
from worksheets.compost.rules.applicability import if_owed_on
from worksheets.compost.terms import Duty


@rule(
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
        book, Duty.SAMPLING, sample.date.value, provided(has_happened(book, sample.date), whole, "Correct the date.")
    )


@rule("compost.sample-method", "NR 502.12(15)(a)1.a.", "Laboratory and methods", each=samples)
def sample_method(book: Book, sample: Sample) -> Verdict:
    approved = attest(sample.certified, fix="Use an STA-certified laboratory, or get DNR's written approval.")
    return if_owed_on(book, Duty.SAMPLING, sample.date.value, worst(approved, complete(sample.laboratory)))


@rule(
    "compost.sample-limits", "NR 502.12(16)(d)", "Outside the class A limits", each=samples, rests_on=ProcessLaw.limits
)
def sample_limits(book: Book, sample: Sample) -> Verdict | None:
    return advise(~within_limits(book, sample), "Compost with this result cannot be called class A.")
