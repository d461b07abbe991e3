"""What the user enters on worksheet 3, parts B and C: the land base and the nutrient checklist."""

from core.model.fields import ChoiceField, FilesField, NumberField, TextField, YesNoField
from core.model.records import Form, Slot
from worksheets.shared.law import WasteLaw
from worksheets.shared.replies import Reply


class LandBase(Form, table="land-base", title="Land base"):
    spread = NumberField("Waste applied to land", "%", most=100)
    sold = NumberField("Waste processed and sold as licensed fertilizer", "%", most=100)
    other = NumberField("Waste disposed of in other ways", "%", most=100)
    other_ways = TextField("How the waste that is not spread is disposed of", long=True)
    change = TextField(
        "Why less will be spread than in the last year",
        long=True,
        help="Only if the practice is about to change. It is printed, and sets the log aside for line 2a.",
    )
    acres = NumberField("Cropland now available", "acres", help="Owned, rented, or under a spreading agreement.")
    spreading_map = FilesField("Map of where waste will be spread")
    files_anyway = YesNoField("File the checklist anyway")


CHECKLIST = WasteLaw.checklist
Question = CHECKLIST.shipped.options()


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
