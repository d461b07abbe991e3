"""The rule tables that several packages read. Each attribute is the entry of that name in resources/rules."""

from core.rules.law import Law, LawDate, LawNumber, LawTable, Provision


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
    mineral_availability = LawTable()
    book_values = LawTable()
    oxides = LawTable()
    sample_acres = LawNumber()
    non_responsive_from = LawNumber()
    fewer_samples = LawTable()


class Fertility(Law, file="a2809-fertility"):
    demands = LawTable()
    phosphorus_classes = LawTable()
    potassium_classes = LawTable()
    averaging = LawTable()
    rate_adjustments = LawTable()
    rates = LawTable()
    lime_formulas = LawTable()
    lime_grades = LawTable()
    plow_depths = LawTable()
    lime_limits = LawTable()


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


class CroplandLaw(Law, file="nr151-cropland"):
    effective = LawDate()
    depths = LawTable()
    water_table = LawNumber()
    thin_soil = LawTable()
    bands = LawTable()
    liquid_rates = LawTable()
    planting_window = LawNumber()
    coliform = LawNumber()
    setbacks = LawTable()
    p_index = LawTable()
    soil_loss = Provision()
    tillage_setback = LawNumber()
    cost_share = LawTable()
    compliance_period = LawTable()


class CafoLaw(Law, file="nr243-spreading"):
    solid_from = LawNumber()
    large_cafo = LawNumber()
    unit_factors = LawTable()
    general = LawTable()
    runoff = Provision()
    conditions = Provision()
    water_area = LawTable()
    other_options = Provision()
    surface_rates = LawTable()
    phosphorus = LawTable()
    most_p_index = LawNumber()
    snow = LawTable()
    high_risk = LawTable()
    winter_sites = LawTable()
    contour_from = LawNumber()
    least_injection = LawNumber()
    winter_index = LawNumber()
    emergency_report = LawNumber()
    stacking = LawTable()
    stack_sites = LawTable()
    stack_water_area = LawTable()


class Standard2005(Law, file="nrcs590-2005"):
    soil_test_age = LawNumber()
    yield_margin = LawNumber()
    setbacks = LawTable()
    winter = LawTable()
    surface_rates = LawTable()
    near_water = LawTable()
    leaching = LawTable()
    dates = LawTable()
