"""The agronomy tables. Each attribute is the entry of that name in resources/rules."""

from core.rules.law import Law, LawNumber, LawTable


class Agronomy(Law, file="a2809"):
    crops = LawTable()
    potato_yields = LawTable()
    organic_matter = LawTable()
    corn = LawTable()
    wheat = LawTable()
    spring_wheat = LawNumber()
    stands = LawTable()
    legume_credits = LawTable()
    liquid_up_to = LawNumber()
    availability = LawTable()
    manure_credits = LawTable()
    book_values = LawTable()
    oxides = LawTable()
    sample_acres = LawNumber()
    non_responsive_from = LawNumber()
    fewer_samples = LawTable()
