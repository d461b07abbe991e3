"""The answers that a nutrient management checklist takes."""

from core.values.choices import Option


class Reply(Option):
    YES = "yes", "Yes"
    NOT_APPLICABLE = "na", "N/A"
    NO = "no", "No"
