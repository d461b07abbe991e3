"""TODO NR 151.09(3): whether a cropland standard can be enforced on a field, which is apart from whether it is met."""

from core.model.book import Book
from core.rules.approvals import approved
from core.rules.declaring import rule
from core.rules.verdicts import Status, Verdict, advise, complete
from core.values.logic import Fact, answered, at_least, claimed, on_record, pick
from worksheets.shared.law import CroplandLaw
from worksheets.spreading.calc.enforcement import all_cases
from worksheets.spreading.records.notices import Case, Cropland, Standard


def _grounds(book: Book, case: Case) -> list[tuple[Fact, str, str]]:
    share = CroplandLaw.of(book).cost_share.number
    offered = on_record(case.offer) & at_least(
        case.offer, pick(claimed(case.hardship), share("hardship"), share("usual"))
    )
    notified = approved(book, case.notice)
    permit = case.standard.is_(Standard.NUTRIENTS) & claimed(case.storage_permit)
    return [
        (case.cropland.is_(Cropland.NEW), "(d)", "it is new cropland"),
        (case.once_met, "(b)", "it was once met, and must stay so"),
        (~case.eligible, "(c)2.", "the remedy has no eligible costs"),
        (permit, "(c)3.", "a storage permit requires the plan"),
        (offered & notified, "(c)1.", "cost sharing was offered and notice given"),
    ]


@rule("spreading.enforceable", "NR 151.09(3)", "Whether a standard is enforceable", each=all_cases)
def enforceable(book: Book, case: Case) -> Verdict:
    """Either answer is only information: DNR or the municipality makes the determination."""
    grounds = _grounds(book, case)
    if case.field.value and case.standard.value:
        for holds, paragraph, words in grounds:
            if holds.value:
                return Verdict(
                    Status.ADVICE,
                    answered(holds),
                    message=f"Enforceable: {words}.",
                    citation=f"NR 151.09(3){paragraph}",
                )
    if (known := complete(case.field, case.standard, *(holds for holds, _, _ in grounds))).status is not Status.MET:
        return known
    words = "Not enforceable until enough cost sharing is offered and notice is given."
    return Verdict(Status.ADVICE, known.test, message=words, citation="NR 151.09(3)(c)1.")


@rule("spreading.notice-period", "NR 151.09(5)(b)2.", "The time that a notice allows", each=all_cases)
def notice_period(book: Book, case: Case) -> Verdict | None:
    least, most = (CroplandLaw.of(book).compliance_period.number(row) for row in ("least", "most"))
    if early := advise(case.notice.after(book.as_of), "The notice is dated in the future, so it is not yet given."):
        return early
    outside = case.due.before(case.notice.plus(least)) | case.due.after(case.notice.plus(most))
    return advise(outside, f"A notice allows {least} to {most}, except for an imminent threat or by an extension.")
