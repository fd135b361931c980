"""A benchmark of deduction for Inspect: ``inspect eval wumpus/deduction --model ...``.

Inspect finds `task` through its entry point. `suites` says which games are played, `baselines`
lets our agents play the same ones, and `measures` adds them up.
"""
