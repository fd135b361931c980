"""The rule `puzzle`: deal a mapped cave so that its win takes a long chain of deductions.

`terms` reads the level, and `board` sets out what the player can see. `suspicions` reasons about
one kind of danger, `rounds` plays a cave on paper, and `search` hides the dangers round by round.
"""
