"""Livestock facility siting: the application of ch. ATCP 51, Appendix A."""
