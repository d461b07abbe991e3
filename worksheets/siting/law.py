"""The siting program's rule tables. Each attribute is the entry of that name in resources/rules."""

from core.rules.law import Law, LawDate, LawNumber, LawTable, Provision


class ApprovalLaw(Law, file="atcp51-approval"):
    threshold = LawNumber()
    lower_threshold_cutoff = LawDate()
    effective = LawDate()
    growth_allowed = LawNumber()
    counting_days = LawNumber()
    material_growth = LawNumber()
    storage_alteration = Provision()
    appeal_reach = LawNumber()
    most_fee = LawNumber()
    most_duplicates = LawNumber()
    clocks = LawTable()
    animal_unit_factors = LawTable()


class ApplicationLaw(Law, file="atcp51-application"):
    form_items = Provision()
    area_map = LawTable()
    site_map = LawTable()
    map_reach = LawTable()
    plan_topics = Provision()
    training_frequency = LawNumber()
    large_facility = LawNumber()
    setback_ceilings = LawTable()
    grandfathering = Provision()
    storage_setback = LawNumber()
    storage_setback_scope = Provision()
    companion_gap = LawNumber()
    water_setbacks = Provision()
    private_well = LawTable()
    municipal_well = LawNumber()


class OdorLaw(Law, file="atcp51-odor"):
    passing_score = LawNumber()
    discretionary_score = LawNumber()
    exempt_new = LawNumber()
    exempt_expanded = LawNumber()
    neighbor_reach = LawNumber()
    cluster_gap = LawNumber()
    required_plans_credit = LawNumber()
    odor_plan_credit = LawNumber()
    separated_solids = LawNumber()
    method = Provision()
    commitment = Provision()
    reference_points = Provision()
    table_a = LawTable()
    wind = LawTable()
    density = LawTable()
    separation = LawTable()
    generation = LawTable()
    practices = LawTable()


class WasteLaw(Law, file="atcp51-waste"):
    worksheet_lines = Provision()
    checklist_size = LawNumber()
    acre_ratios = LawTable()
    sampling_deadline = LawNumber()
    checklist = LawTable()


class StorageLaw(Law, file="atcp51-storage"):
    concrete_age = LawNumber()
    any_age = LawNumber()
    edition_of_313 = LawDate()
    reserve_depth = LawNumber()
    susceptible_site = LawTable()
    protective_soil = LawTable()


class ContainmentLaw(Law, file="nr151-storage"):
    margin_of_safety = LawNumber()
    storm_capacity_from = LawDate()
    idle_period = LawNumber()
    cafo_storage = LawTable()


class DesignLaw(Law, file="storage-design"):
    manure = LawTable()
    bedding = LawTable()
    leachate = LawNumber()
    curve_numbers = LawTable()
    runoff_equation = LawTable()
    likely_storm = LawTable()
    precipitation = LawTable()


class RunoffLaw(Law, file="atcp51-runoff"):
    lake_distance = LawNumber()
    stream_distance = LawNumber()
    phosphorus_far = LawNumber()
    phosphorus_near = LawNumber()
    lot_convergence = LawNumber()
    high_moisture = LawNumber()
    large_paved_area = LawNumber()
    floor_separation = LawNumber()
    subsurface_area = LawNumber()
    pile_volume = LawNumber()
    pile_depth = LawNumber()
    permit_exemption = Provision()
    sub_liners = LawTable()
    feed_specifications = Provision()
