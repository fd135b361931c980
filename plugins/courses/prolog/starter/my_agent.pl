% An agent for the Prolog simulator. It walks east while it senses nothing, and then goes home.
% It never dies, and seldom wins. Can you teach it to try the next row?

:- dynamic steps_from_home/1, plan/1.

% This runs once for each game.
init_agent :-
    retractall(steps_from_home(_)),
    retractall(plan(_)),
    assertz(steps_from_home(0)).

% The percept is [Stench, Breeze, Glitter, Bump, Scream], each yes or no.
% Answer goforward, turnleft, turnright, grab, shoot or climb.
run_agent([_, _, yes, _, _], grab) :-
    !,
    plan_way_home(no).
run_agent(_, Action) :-
    retract(plan([Action|Rest])),
    !,
    assertz(plan(Rest)).
run_agent([no, no, no, no, _], goforward) :-
    !,
    retract(steps_from_home(Steps)),
    More is Steps + 1,
    assertz(steps_from_home(More)).
run_agent([Stench, Breeze, Glitter, Bump, Scream], Action) :-
    plan_way_home(Bump),
    run_agent([Stench, Breeze, Glitter, Bump, Scream], Action).

plan_way_home(Bump) :-
    steps_from_home(Tried),
    (Bump == yes -> Steps is Tried - 1 ; Steps = Tried),
    findall(goforward, between(1, Steps, _), Walk),
    (Steps =:= 0 -> Plan = [climb] ; append([turnleft, turnleft|Walk], [climb], Plan)),
    assertz(plan(Plan)).
