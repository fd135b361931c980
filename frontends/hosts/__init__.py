"""The programs that start games and hand them to a frontend or an agent."""
