"""Draw worlds that fit a game's frames, for `imagine`.

Read `imaginer` first. `layouts` places the things by the reasoner's odds, `maps` fills in what is
not known of the map, `history` and `views` turn down what the two together could not have shown,
and `bookkeeping` restores what the rules had noted.
"""
