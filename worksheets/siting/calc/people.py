"""The person whom the incident response plan names."""

from core.model.stand_ins import by_default
from worksheets.shared.site.mentions import Detail, Mention, mentioned
from worksheets.shared.site.people import Applicant
from worksheets.siting.records.application import ResponsePlan

PUBLIC_CONTACT = (
    *mentioned(Mention(ResponsePlan, ResponsePlan.contact, {Detail.PHONE: ResponsePlan.contact_phone})),
    by_default(ResponsePlan.contact, lambda book, _: book.form(Applicant).contact),
)
