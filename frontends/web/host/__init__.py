"""The hosts that run in a page's workers, under Pyodide: one for play, one for the agent lab."""
