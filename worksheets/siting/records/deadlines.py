"""The dates of an application's review, decision and appeal, and of the start of work."""

from core.model.fields import ChoiceField, DateField
from core.model.records import Form
from core.values.choices import Option


class Outcome(Option):
    GRANTED = "granted", "Granted"
    DENIED = "denied", "Denied"


class Timeline(Form, table="timeline", title="Dates"):
    after_filing = True

    filed = DateField("Application filed")
    found_incomplete = DateField("Notice that it is incomplete")
    items_supplied = DateField("Last missing item supplied")
    found_complete = DateField("Notice that it is complete")
    neighbors_notified = DateField("Notice mailed to adjacent owners")
    extended_to = DateField("Decision extended, in writing, to")
    decided = DateField("Decision")
    outcome = ChoiceField("Outcome", Outcome)
    state_copy_sent = DateField("Copy sent to DATCP")
    local_appeal_ended = DateField("Local administrative appeal ended")
    appealed = DateField("Appeal filed with the review board")
    board_notice = DateField("Board's notice received locally")
    record_received = DateField("Record received by the board")
    appeal_ended = DateField("Appeal ended")
    began_populating = DateField("Began populating")
    began_building = DateField("Began building the last new housing or storage", help="Or the grant's date, if none.")
    future_dates = (extended_to,)
