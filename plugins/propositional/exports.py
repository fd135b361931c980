"""Write sentences for other programs: DIMACS for a SAT solver, and a file for SWI-Prolog."""

import re
from collections.abc import Iterable, Mapping

from wumpus.plugins.propositional.clauses import Variables, labelled
from wumpus.plugins.propositional.sentences import (
    And,
    Count,
    Iff,
    Implies,
    Not,
    Or,
    Sentence,
    parts_of,
    symbols_in,
)

_PROLOG_ASK = """
%!  ask(+Query, ?Answer) is nondet.
%   Answer is entailed, refuted or unknown. A query is written as the sentences are.
%   With variables in its places, it stands for each symbol in turn: ask(pit(X,Y), refuted).
ask(Query, Answer) :-
    query(Query),
    (   \\+ possible(not(Query)) -> Answer = entailed
    ;   \\+ possible(Query) -> Answer = refuted
    ;   Answer = unknown
    ).

% A slip must not pass for a symbol of which nothing is known.
query(Query) :- var(Query), !, symbol(Query).
query(Query) :- parts(Query, Parts), !, maplist(query, Parts).
query(Query) :- ( symbol(Query) *-> true ; existence_error(symbol, Query) ).

parts(not(A), [A]).
parts(and(As), As).
parts(or(As), As).
parts(implies(A, B), [A, B]).
parts(iff(A, B), [A, B]).
parts(count(_, _, As), As) :- is_list(As).

possible(Query) :-
    findall(Sentence, sentence(_, Sentence), Known),
    maplist(formula(_Symbols), [Query|Known], Formulas),
    map_list_to_pairs(term_size, Formulas, Sized),
    keysort(Sized, ShortestFirst),
    pairs_values(ShortestFirst, InOrder),
    maplist(sat, InOrder).

% Symbols is an open list that pairs each symbol with its variable.
formula(Symbols, not(A), ~(X)) :- !, formula(Symbols, A, X).
formula(Symbols, and(As), *(Xs)) :- !, maplist(formula(Symbols), As, Xs).
formula(Symbols, or(As), +(Xs)) :- !, maplist(formula(Symbols), As, Xs).
formula(Symbols, implies(A, B), X =< Y) :- !, maplist(formula(Symbols), [A, B], [X, Y]).
formula(Symbols, iff(A, B), X =:= Y) :- !, maplist(formula(Symbols), [A, B], [X, Y]).
formula(Symbols, count(Fewest, Most, As), card([Fewest-Most], Xs)) :-
    is_list(As), !, maplist(formula(Symbols), As, Xs).
formula(Symbols, Symbol, X) :- meaning(Symbol, Sentence), !, formula(Symbols, Sentence, X).
formula(Symbols, Symbol, X) :- memberchk(Symbol-X, Symbols).
"""


def dimacs(sentences: Mapping[str, Sentence], symbols: Iterable[str]) -> str:
    """Write the clauses of sentences. Each variable is named in a comment, ``symbols`` first."""
    variables = Variables(symbols)
    clauses = labelled(sentences.items(), variables)
    lines = [f"c {number} {name}" for name, number in variables.numbers.items()]
    lines.append(f"p cnf {len(variables.numbers)} {len(clauses)}")
    lines += [" ".join(map(str, [*sorted(clause, key=abs), 0])) for clause in clauses]
    return "\n".join(lines) + "\n"


def prolog(
    sentences: Mapping[str, Sentence], symbols: Iterable[str], meanings: Mapping[str, Sentence]
) -> str:
    """Write a fact for each sentence, in which ``pit_3_1`` is ``pit(3,1)``, and an ``ask/2``.

    A query may also name the ``symbols``, and those that are defined by ``meanings``.
    """
    used = dict.fromkeys(name for sentence in sentences.values() for name in symbols_in(sentence))
    defined = {name: meaning for name, meaning in meanings.items() if name not in used}
    lines = [
        ":- encoding(utf8).",
        ":- use_module(library(clpb)).",
        ":- dynamic sentence/2, symbol/1, meaning/2.",
        "",
        "% sentence(Label, Sentence). To query them: ?- ask(not(pit(2,2)), Answer).",
        *(f"sentence({_atom(label.lower())}, {_term(s)})." for label, s in sentences.items()),
        "",
        "% What a query may name, and what those that are in no sentence stand for.",
        *(f"symbol({_term(name)})." for name in sorted({*used, *symbols, *defined})),
        *(f"meaning({_term(name)}, {_term(meaning)})." for name, meaning in defined.items()),
    ]
    return "\n".join(lines) + "\n" + _PROLOG_ASK


def _term(sentence: Sentence) -> str:
    parts = ", ".join(map(_term, parts_of(sentence)))
    match sentence:
        case str():
            found = re.fullmatch(r"(.+?)((?:_-?\d+)+)", sentence)
            if found is None:
                return _atom(sentence)
            return f"{_atom(found[1])}({found[2][1:].replace('_', ',')})"
        case Not() | Implies() | Iff():
            return f"{type(sentence).__name__.lower()}({parts})"
        case And() | Or():
            return f"{type(sentence).__name__.lower()}([{parts}])"
        case Count(fewest, most, _):
            return f"count({fewest}, {most}, [{parts}])"


def _atom(name: str) -> str:
    # A symbol holds only letters, digits, hyphens and underscores, so nothing needs escaping.
    return name if re.fullmatch(r"[a-z]\w*", name, re.ASCII) else f"'{name}'"
