"""How near the truth an analysis must come. ``benchmarks/audits.py`` measures what these let by."""

#: How far the mean claim may lie above the mean truth, and below it. There is more room below,
#: since cross-validation trains on fewer rows than the model that is returned.
ABOVE, BELOW = 0.04, 0.08
#: How far the model's true accuracy may fall short of the solution's.
WEAKER = 0.06
#: From hard tables to easy ones, the claim must rise by at least this share of the truth's rise.
FOLLOWING = 0.5
