"""An agent in a process of its own: languages, pipes and limits."""
