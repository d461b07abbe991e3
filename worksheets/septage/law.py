"""The septage program's rule tables. Each attribute is the entry of that name in resources/rules."""

from core.rules.law import Law, LawNumber, LawTable, Provision


class SeptageLaw(Law, file="nr113"):
    nitrogen_per_gallon = LawNumber()
    nitrogen = LawTable()
    weekly = LawTable()
    grease = LawTable()
    loading = LawTable()
    winter = LawTable()
    holding_tanks = Provision()
    soil = LawTable()
    site_limits = Provision()
    separations = LawTable()
    treatment = LawTable()
    waits = LawTable()
    notice = LawNumber()
    soil_test_age = LawNumber()
    keeping = LawTable()
    report_due = LawTable()
    form_boxes = Provision()
