"""``--report`` and ``--feedback``: pages of HTML that need nothing else, not even a script."""
