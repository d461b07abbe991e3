"""TODO “May I spread this field today, and how much?”, answered by trying the log's own rules on a trial"""

from core.values.choices import Option


class Answer(Option):
    GO = "go", "Go"
    CONDITIONS = "conditions", "Go, with conditions"
    NO = "no", "No"
    UNKNOWN = "unknown", "Not known"
