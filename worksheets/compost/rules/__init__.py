"""The compost program's rules, with a file for each part of the code.

submittal            NR 500.04, 500.05
performance          NR 502.04(1)
tier                 NR 502.12(1) to (7)
location             NR 502.12(8)
operating_standards  NR 502.12(10), with `handling` for par. (b) and `product_quality` for the evidence on par. (h)
design_standards     NR 502.12(11)
questions            The answers that those standards ask for
pad                  NR 502.12(12)
plan                 NR 502.12(13), with `plan_sizes` for par. (g)
approvals            NR 502.12(13) (intro.), (14)
monitoring           NR 502.12(15)(a), with `batch_records` for subd. 3.
annual               NR 502.12(15)(b), with `quantities` for the logs behind its totals
class_a              NR 502.12(16)
"""
