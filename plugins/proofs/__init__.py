"""Show the reasoner's work: a proof of each 0 and 1, the layouts behind a chance, a knowledge base.

All three start from `premises`, which reads what is certain out of the reasoner's beliefs.
"""
