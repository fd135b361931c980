"""The advisor: it takes up any position, and knows what a command risks and what wins.

Read `advisor` first. `planner` chooses a safe plan, or else one of the `gambles` or a
`last_resort`. `risks` says what a command may cost, and `verdicts` puts that into a review's words.
All rest on a `position`, which feeds the reasoner.
"""
