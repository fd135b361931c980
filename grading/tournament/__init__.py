"""Play every agent on the same worlds, here or on a cluster, and gather the results."""
