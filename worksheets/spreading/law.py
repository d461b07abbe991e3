"""The spreading program's rule tables. Each attribute is the entry of that name in resources/rules."""

from core.rules.law import Law, LawNumber, LawTable, Provision


class Standard2015(Law, file="nrcs590-2015"):
    standard = Provision()
    setbacks = LawTable()
    near_water = LawTable()
    no_till_years = LawNumber()
    phosphorus = LawTable()
    most_p_index = LawNumber()
    winter = LawTable()
    leaching = LawTable()
    dates = LawTable()


class ChecklistLaw(Law, file="atcp50-checklist"):
    items = LawTable()
