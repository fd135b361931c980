"""The university courses whose agents can be graded unchanged: a folder for each.

Beside a course's class lie its adapters, a kit for each language, and its starters.
"""
