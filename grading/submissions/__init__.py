"""From what a user names to the agents that are played.

`agent_argument` reads one AGENT, and `roster` a class's download. Both gather a student's files in
`work`, among which `choice` picks the agent. `site_names` reads what Canvas and Moodle call a
file, and `identical` finds students whose code is the same.
"""
