% Calls an agent as the Prolog simulators do, and stands in for their module.
% Its facts hold only what the agent has seen, and the cave's size.

:- module(wumpus, [display_world/0, execute/2, initialize/2]).

:- dynamic agent_location/2, agent_orientation/1, agent_arrows/1, agent_gold/1, agent_score/1,
           agent_health/1, agent_in_cave/1, wumpus_health/1, wumpus_location/2, pit/2, gold/2,
           wumpus_world_extent/1.
:- dynamic latest_percept/1, wrong_answer/1, has_played/0.

verb(goforward, forward).
verb(turnleft, left).
verb(turnright, right).
verb(grab, grab).
verb(shoot, shoot).
verb(climb, climb).

entry(Name) :-
    member(Name, [run_agent, simple_problem_solving_agent, my_agent]),
    current_predicate(user:Name/2),
    !.

is_loaded :-
    entry(_).

% One simulator has no module, so its agents share its facts.
module_of_facts(Module) :-
    (entry(run_agent) -> Module = wumpus ; Module = user).

% Another, whose agents state their world, never goes back into an earlier turn.
retries_earlier_turns :-
    \+ current_predicate(user:wumpusworld/2).

% The whole game is played in this call, so that a failed turn can go back into earlier ones.
act(Told, _) :-
    set_facts([agent_health(alive), agent_in_cave(yes), wumpus_health(alive)]),
    forall(member(Fact, [wumpus_location(_, _), pit(_, _), gold(_, _)]), clear(Fact)),
    retractall(wrong_answer(_)),
    hear(Told, Percept),
    entry(Entry),
    start_of_try(Entry, Start),
    (   user:Start
    *-> (   retries_earlier_turns
        ->  turns(Entry, Percept)
        ;   !, single_turns(Entry, Percept)
        )
    ;   format(string(Cause), "~w failed.", [Start]),
        wumpus_server:fault(Start, Cause)
    ).
act(_, _) :-
    entry(Entry),
    no_action(Entry).

start_of_try(Entry, Start) :-
    (   has_played,
        current_predicate(user:restart_agent/0),
        \+ (Entry == run_agent, retries_earlier_turns)
    ->  Start = restart_agent
    ;   assertz(has_played),
        Start = init_agent
    ).

turn(Entry, Percept, Next) :-
    call(user:Entry, Percept, Action),
    execute(Action, Next).

turns(Entry, Percept) :-
    turn(Entry, Percept, Next),
    turns(Entry, Next).

single_turns(Entry, Percept) :-
    (   turn(Entry, Percept, Next)
    ->  single_turns(Entry, Next)
    ;   no_action(Entry)
    ).

no_action(Entry) :-
    latest_percept(Percept),
    (   wrong_answer(Answer)
    ->  format(string(Cause), "~w/2 answered ~W, which is not an action.",
               [Entry, Answer, [quoted(true), max_depth(4)]])
    ;   format(string(Cause), "~w/2 failed, for the percept ~w.", [Entry, Percept])
    ),
    functor(Head, Entry, 2),
    wumpus_server:fault(Head, Cause).

%!  execute(?Action, -Percept)
%   An action that is left unbound is each in turn, and first goforward.
execute(Action, _) :-
    \+ verb(Action, _),
    !,
    asserta(wrong_answer(Action)),
    fail.
execute(Action, Percept) :-
    verb(Action, Verb),
    retractall(wrong_answer(_)),
    wumpus_server:play(Verb, Told),
    hear(Told, Sensed),
    Percept = Sensed.

%!  initialize(+World, -Percept)
%   The referee has made the world already.
initialize(_, Percept) :-
    latest_percept(Percept).

%!  display_world
%   The course's prints the whole cave.
display_world :-
    module_of_facts(Module),
    (   Module:agent_location(X, Y),
        Module:agent_orientation(Angle)
    ->  format("At [~w,~w], facing ~w. The cave is hidden.~n", [X, Y, Angle])
    ;   true
    ).

hear(Text, Percept) :-
    term_string(told(Digits, X, Y, Angle, Arrows, Gold, Score, Side), Text),
    atom_chars(Digits, Characters),
    maplist(yes_or_no, Characters, Percept),
    retractall(latest_percept(_)),
    assertz(latest_percept(Percept)),
    set_facts([agent_location(X, Y), agent_orientation(Angle), agent_arrows(Arrows),
               agent_gold(Gold), agent_score(Score), wumpus_world_extent(Side)]),
    Percept = [_, _, Glitter, _, Scream],
    clear(gold(X, Y)),
    (Glitter == yes -> add(gold(X, Y)) ; true),
    (Scream == yes -> set_facts([wumpus_health(dead)]) ; true).

yes_or_no('1', yes).
yes_or_no('0', no).

set_facts(Facts) :-
    forall(member(Fact, Facts),
           ( functor(Fact, Name, Arity), functor(Any, Name, Arity), clear(Any), add(Fact) )).

% An agent may have a predicate of the same name that cannot be changed, and it keeps that.
clear(Fact) :-
    module_of_facts(Module),
    catch(retractall(Module:Fact), error(permission_error(_, _, _), _), true).

add(Fact) :-
    module_of_facts(Module),
    catch(assertz(Module:Fact), error(permission_error(_, _, _), _), true).
