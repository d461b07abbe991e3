"""The compost program's rule tables. Each attribute is the entry of that name in resources/rules."""

from core.rules.law import Law, LawNumber, LawTable, Provision


class SiteLaw(Law, file="nr502-site"):
    small_site = LawNumber()
    farm_site = LawNumber()
    yard_site = LawNumber()
    sscm_site = LawNumber()
    inspected_yard_site = LawNumber()
    higher_tiers = Provision()
    duties = LawTable()
    tier_duties = LawTable()
    distances = LawTable()
    disturbance = LawNumber()
    off_pad_ratio = LawNumber()
    least_storm = LawNumber()
    closure_triggers = LawTable()
    contingency = LawNumber()
    estimate_life = LawNumber()
    yearly_dates = LawTable()
    land_use_radius = LawNumber()
    storm_water_plan = Provision()
    federal_limits = LawTable()


class ProcessLaw(Law, file="nr502-process"):
    revised = LawNumber()
    least_ratio = LawNumber()
    best_ranges = LawTable()
    credible_carbon = LawNumber()
    clocks = LawTable()
    cover = LawNumber()
    aeration = LawNumber()
    least_likely = LawNumber()
    most_likely = LawNumber()
    hot = LawNumber()
    process = LawTable()
    sampling = LawTable()
    sta_sampling = LawTable()
    monitoring = LawTable()
    class_a_terms = Provision()
    annual_items = Provision()
    limits = LawTable()
    literature = LawTable()
