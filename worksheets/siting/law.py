"""The siting program's rule tables. Each attribute is the entry of that name in resources/rules."""

from core.rules.law import Law, LawNumber, LawTable, Provision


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
