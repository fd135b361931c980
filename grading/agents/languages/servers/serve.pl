% Answers the referee's requests for a Prolog agent. See players/source.py.
%
% A course's adapter is a module with act(+Told, -Verb), and perhaps begin/0 and end(+Told).
% Its exports are there for the agent, which is loaded into the module user.

:- module(wumpus_server, []).

:- use_module(library(lists)).
:- use_module(library(prolog_stack)).
:- use_module(library(readutil)).

:- dynamic adapter/1, agent_file/1, loading/0, load_error/2, game_ended/0, put_back/1, leaving/0.

start_afresh_status(42).

serve :-
    set_prolog_flag(gc_thread, false),  % A process with a second thread cannot fork.
    set_prolog_flag(encoding, utf8),
    take_the_pipes,
    getenv('WUMPUS_DICE', Dice),
    seed(Dice),
    at_halt(halted),
    answer_with(load, Ready),
    say(Ready),
    Ready == ready,
    keep_a_fresh_copy,
    repeat,
    next_request(Word, Rest),
    request(Word, Rest),
    fail.

% The pipes

take_the_pipes :-
    stream_property(Requests, alias(user_input)),
    stream_property(Answers, alias(user_output)),
    set_stream(Requests, alias(wumpus_requests)),
    set_stream(Answers, alias(wumpus_answers)),
    set_stream(Answers, encoding(utf8)),
    set_stream(Answers, newline(posix)),
    prompt(_, ''),
    open_string("", Nothing),
    set_stream(Nothing, eof_action(eof_code)),
    set_stream(Nothing, alias(user_input)),
    set_input(Nothing),
    (   getenv('WUMPUS_COMPANY', echo)
    ->  stream_property(Shown, alias(user_error))
    ;   open_null_stream(Shown),
        set_stream(Shown, alias(user_error))
    ),
    set_stream(Shown, alias(user_output)),
    set_output(Shown).

% The line end before it cuts off whatever a command such as shell(clear) has written.
say(Line) :-
    format(wumpus_answers, "~n~w~n", [Line]),
    flush_output(wumpus_answers).

next_request(Word, Rest) :-
    (   retract(put_back(Word-Rest))
    ->  true
    ;   read_line_to_string(wumpus_requests, Line),
        (   Line == end_of_file
        ->  leave(0)
        ;   once(sub_string(Line, Before, _, After, " "))
        ->  sub_atom(Line, 0, Before, _, Word),
            sub_string(Line, _, After, 0, Rest)
        ;   atom_string(Word, Line),
            Rest = ""
        )
    ).

leave(Status) :-
    assertz(leaving),
    halt(Status).

% Loading

load(ready) :-
    current_prolog_flag(argv, Words),
    once(append(_, [AdapterWord, AgentWord], Words)),
    prolog_to_os_filename(AdapterFile, AdapterWord),
    prolog_to_os_filename(AgentPath, AgentWord),
    absolute_file_name(AgentPath, AgentFile),
    assertz(agent_file(AgentFile)),
    user:use_module(AdapterFile),
    absolute_file_name(AdapterFile, Source),
    module_property(Adapter, file(Source)),
    assertz(adapter(Adapter)),
    setup_call_cleanup(assertz(loading), user:consult(AgentFile), retractall(loading)),
    (   load_error(Place, Cause)
    ->  (   call_if_there(is_loaded)
        ->  format(string(Note), "note ~w: ~w It was played without that part.", [Place, Cause]),
            say(Note)
        ;   throw(fault(Place, Cause))
        )
    ;   call_if_there(is_loaded)
    ->  true
    ;   fault(_, "it does not define what the course calls.")
    ).

:- multifile user:message_hook/3.

% As in the courses, loading goes on after an error.
user:message_hook(Error, error, _) :-
    loading,
    \+ load_error(_, _),
    (   Error = error(syntax_error(_), file(File, Line, _, _))
    ->  true
    ;   Error = initialization_error(_, _, File:Line)
    ->  true
    ;   source_location(File, Line)
    ),
    place(File, Line, Place),
    cause(Error, Cause),
    assertz(load_error(Place, Cause)),
    fail.

% Succeeds in a child, and again in a new one whenever the last has asked to start afresh.
% Without fork, the referee starts a new process.
keep_a_fresh_copy :-
    current_prolog_flag(unix, true),
    !,
    use_module(library(unix), [fork/1, wait/2]),
    % Each child would otherwise load these again.
    forall(member(Name, [aggregate, apply, backcomp, ordsets, pairs, random]),
           use_module(library(Name), [])),
    on_signal(term, _, ignore),
    fork_until_child(first),
    on_signal(term, _, time_is_up).
keep_a_fresh_copy.

fork_until_child(Which) :-
    fork(Child),
    (   Child == child
    ->  (Which == first -> true ; say(done))
    ;   wait(Child, Ending),
        (   start_afresh_status(Status), Ending == exited(Status)
        ->  fork_until_child(later)
        ;   leave(1)
        )
    ).

% Playing

request(dice, Dice) :- seed(Dice).
request(afresh, _) :- start_afresh_status(Status), leave(Status).
request(begin, _) :- nb_setval(wumpus_has_begun, false).
request(act, Told) :- answer_with(act(Told), Answer), Answer \== none, say(Answer).
request(end, Told) :- answer_with(end(Told), Answer), say(Answer).
request(last, Told) :- request(end, Told).

seed(Text) :-
    atom_number(Text, Seed),
    set_random(seed(Seed)).

act(Told, Answer) :-
    retractall(game_ended),
    % It would drop the line of an error. Loading any file turns it on again.
    set_prolog_flag(last_call_optimisation, false),
    (   nb_getval(wumpus_has_begun, false)
    ->  nb_setval(wumpus_has_begun, true),
        ignore(call_if_there(begin))
    ;   true
    ),
    adapter(Adapter),
    (   catch(Adapter:act(Told, Verb), game_left, true)
    ->  true
    ;   fault(_, "it failed to give an action.")
    ),
    (   game_ended
    ->  Answer = done
    ;   put_back(_)
    ->  Answer = none
    ;   format(string(Answer), "do ~w", [Verb])
    ).

end(Told, done) :-
    ignore(call_if_there(end(Told))).

call_if_there(Goal) :-
    adapter(Adapter),
    functor(Goal, Name, Arity),
    (   current_predicate(Adapter:Name/Arity)
    ->  Adapter:Goal
    ;   true
    ).

%!  play(+Verb, -Told) is det.
%   Play a verb from within the adapter's act/2, and hear what is told next. Once the game has
%   ended, this leaves act/2 by an exception.
play(Verb, Told) :-
    (   (game_ended ; put_back(_))
    ->  throw(game_left)
    ;   format(string(Answer), "do ~w", [Verb]),
        say(Answer),
        next_request(Word, Rest),
        (   Word == act
        ->  Told = Rest
        ;   memberchk(Word, [end, last])
        ->  assertz(game_ended),
            throw(game_left)
        ;   assertz(put_back(Word-Rest)),
            throw(game_left)
        )
    ).

%!  fault(?Head, +Cause)
%   Give the game up, for a cause that lies at the first clause of one of the agent's predicates.
fault(Head, Cause) :-
    place_of_predicate(user:Head, Place),
    throw(fault(Place, Cause)).

% Errors

answer_with(Goal, Answer) :-
    catch_with_backtrace(once(call(Goal, Answer)), Error, failure(Error, Answer)).

failure(fault(Place, Cause), Answer) :-
    !,
    format(string(Answer), "fail ~w\t~w", [Place, Cause]).
failure(error(resource_error(_), Overflow), Answer) :-
    !,
    (   is_dict(Overflow),
        get_dict(_, Overflow, Frames),
        is_list(Frames),
        member(frame(_, user:Head, _), Frames)
    ->  true
    ;   true
    ),
    place_of_predicate(user:Head, Place),
    format(string(Answer), "full ~w\t", [Place]).
failure(Error, Answer) :-
    (   Error = error(_, context(Stack, _)),
        nonvar(Stack),
        Stack = prolog_stack(Frames)
    ->  true
    ;   Frames = []
    ),
    reverse(Frames, Outermost),
    forall(( member(Frame, Outermost), own_place(Frame, Call) ),
           ( format(string(Line), "trace   at ~w", [Call]), say(Line) )),
    innermost_place(Frames, Place),
    cause(Error, Cause),
    failure(fault(Place, Cause), Answer).

cause(Error, Cause) :-
    (   Error = initialization_error(_, Inner, _)
    ->  cause(Inner, Cause)
    ;   (   Error = error(Formal, _)
        ->  message_to_string(error(Formal, _), Text)
        ;   format(string(Text), "it threw ~W", [Error, [quoted(true), max_depth(6)]])
        ),
        normalize_space(string(Line), Text),
        string_length(Line, Length),
        Kept is min(Length, 300),
        sub_string(Line, 0, Kept, _, Start),
        string_concat(Start, ".", Cause)
    ).

time_is_up(_) :-
    tell_place("at", ""),
    leave(1).

halted :-
    (   leaving
    ->  true
    ;   tell_place("quit", "it called halt. Give an action instead.")
    ).

tell_place(Word, Cause) :-
    get_prolog_backtrace(200, Frames, [clause_references(false)]),
    innermost_place(Frames, Place),
    format(string(Line), "~w ~w\t~w", [Word, Place, Cause]),
    say(Line).

innermost_place(Frames, Place) :-
    (   member(Frame, Frames),
        own_place(Frame, Place)
    ->  true
    ;   place_of_predicate(_:_, Place)
    ).

own_place(Frame, Place) :-
    arg(2, Frame, pred_line(_, File:Line)),
    place(File, Line, Place).

place_of_predicate(Module:Head, Place) :-
    (   nonvar(Head),
        predicate_property(Module:Head, file(File)),
        predicate_property(Module:Head, line_count(Line)),
        place(File, Line, Place)
    ->  true
    ;   agent_file(Agent)
    ->  file_base_name(Agent, Place)
    ;   Place = ""
    ).

% Fails for a file that is not the agent's.
place(File, Line, Place) :-
    agent_file(Agent),
    file_directory_name(Agent, Folder),
    atom_concat(Folder, '/', Prefix),
    atom_concat(Prefix, Name, File),
    format(string(Place), "~w:~w", [Name, Line]).
