"""Storage design's rule tables. Each attribute is the entry of that name in resources/rules."""

from core.rules.law import Law, LawDate, LawNumber, LawTable, Provision


class StorageLaw(Law, file="atcp51-storage"):
    concrete_age = LawNumber()
    any_age = LawNumber()
    edition_of_313 = LawDate()
    reserve_depth = LawNumber()
    susceptible_site = LawTable()
    protective_soil = LawTable()
    closure_standard = Provision()


class ContainmentLaw(Law, file="nr151-storage"):
    margin_of_safety = LawNumber()
    storm_capacity_from = LawDate()
    idle_period = LawNumber()
    cafo_storage = LawTable()
    cafo_inspections = LawTable()
    cafo_drawdown = Provision()


class DesignLaw(Law, file="storage-design"):
    manure = LawTable()
    bedding = LawTable()
    leachate = LawNumber()
    curve_numbers = LawTable()
    runoff_equation = LawTable()
    likely_storm = LawTable()
    precipitation = LawTable()
