"""How plugins join in: the hooks, the registry, and the roles that plugins fill."""
