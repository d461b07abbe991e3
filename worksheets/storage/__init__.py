"""Storage design, which siting and spreading both use."""
