"""TODO Windrows and piles: their volume, the ground that they take, and so the volume on site."""

from core.model.fields import ChoicesField, NumberField
from core.model.records import Form
from core.values.choices import Option


class SkippedStage(Option):
    STAGING = "staging", "Staging: loads go straight into the process"
    CURING = "curing", "Curing: compost cures where it was made"
    FINISHED = "finished", "Finished: compost leaves from where it cured"


class Stock(Form, table="compost-stock", title="Finished compost"):
    finished = NumberField("Most finished compost on site", "cy")
    density = NumberField("Bulk density of finished compost", "lb/cy", least=1)
    skipped = ChoicesField("Stages with no pile of their own", SkippedStage)
