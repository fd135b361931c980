% Stands in for the handout of this name. Its numbers are the same in every run, as there.

:- dynamic randomlast/1.

randomlast(0.123456789).

% Value is a whole number, at least 0 and below Bound.
random2(Bound, Value) :-
    once(retract(randomlast(Last))),
    Next is float_fractional_part(Last * 1234.56789),
    assertz(randomlast(Next)),
    Value is truncate(Next * Bound).

% Value is a whole number from Least to Most.
random3(Least, Most, Value) :-
    Bound is Most - Least + 1,
    random2(Bound, Offset),
    Value is Least + Offset.

% Start from a fraction, or from anywhere if Seed is 0 or random.
init_random(Seed) :-
    (memberchk(Seed, [0, random]) -> Start is random_float ; Start = Seed),
    retractall(randomlast(_)),
    assertz(randomlast(Start)).
