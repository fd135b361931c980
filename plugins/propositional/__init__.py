"""Propositional logic, with no game in it: sentences, clauses, and three ways to answer a query.

The methods are written out here, and not taken from a library, because their work is what a
student has come to see, and must run in the browser.
"""
