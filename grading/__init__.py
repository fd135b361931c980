"""Grade agents: each plays the same worlds, from a process of its own.

`submissions` turns what a user names into an `AgentSpec` for each agent.
`agents` builds and runs each one.
`tournament` plays them and gathers the results, and `reports` writes those out.
"""
