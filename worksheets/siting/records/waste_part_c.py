"""TODO Worksheet 3, part C: the planner's nutrient management checklist."""

from core.model.fields import ChoiceField, FilesField, TextField
from core.model.records import Slot
from core.values.choices import Option
from worksheets.shared.law import WasteLaw

CHECKLIST = WasteLaw.checklist
Question = CHECKLIST.shipped.options()


class Reply(Option):
    YES = "yes", "Yes"
    NOT_APPLICABLE = "na", "N/A"
    NO = "no", "No"


class Answer(Slot, table="checklist", title="Nutrient checklist"):
    question = ChoiceField("Question", Question, by_key=True)
    reply = ChoiceField("Answer", Reply)
    note = TextField(
        "Private note",
        long=True,
        private=True,
        help="What substantiates the answer. Only the substantiation file prints it.",
    )
    evidence = FilesField("Private evidence", private=True, help="Kept for a request under ATCP 51.16(1)(b).")
    key = (question,)
