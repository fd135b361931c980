"""``--report``: one page of HTML that needs nothing else, not even a script."""
