"""Many games at once. `bitboard` is the stepper, and `coverage` says which levels it plays.

`tables` and `memory_tables` turn a level's claims into the `records` that the compiled `kernel`
reads. `numbering` gives every place, kind, stat and event the number by which they know it.
"""
