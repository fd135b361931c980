"""Deals that can be won without a guess.

What a seed deals, and its `par`, are released results. So nothing here uses the reasoner or
the agents, which may grow cleverer, and no change here may alter a deal.
"""
