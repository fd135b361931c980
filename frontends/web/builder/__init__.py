"""Build the static site that plays in a browser, and serve it on this machine."""
