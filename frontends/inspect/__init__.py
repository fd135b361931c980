"""A benchmark of deduction for Inspect: ``inspect eval wumpus/deduction --model ...``.

Inspect finds `task` through its entry point. `suites` and `choice` say which games are played,
`prompts` what the model is told, and `playing` plays them. `baselines` lets our agents play the
same ones, and `measures` adds them up.
"""
