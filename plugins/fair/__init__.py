"""Deals that can be won without a guess.

Read `rule` first. What the solver and `gold_hunt` deal for a seed, and its `par`, are released
results: they share no code with the reasoner, and no change may alter their deals. Any level that
they do not understand is dealt `by_advisor`, and raises the rule's revision when that changes.
"""
