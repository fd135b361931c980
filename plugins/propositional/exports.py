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
)

_PROLOG_ASK = """
%!  ask(+Query, -Answer) is det.
%   Answer is entailed, refuted or unknown. A query is written as the sentences are.
ask(Query, Answer) :-
    (   \\+ possible(not(Query)) -> Answer = entailed
    ;   \\+ possible(Query) -> Answer = refuted
    ;   Answer = unknown
    ).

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


def prolog(sentences: Mapping[str, Sentence]) -> str:
    """Write a fact for each sentence, in which ``pit_3_1`` is ``pit(3,1)``, and an ``ask/2``."""
    lines = [
        ":- encoding(utf8).",
        ":- use_module(library(clpb)).",
        ":- dynamic sentence/2.",
        "",
        "% sentence(Label, Sentence). To query them: ?- ask(not(pit(2,2)), Answer).",
        *(f"sentence({_atom(label.lower())}, {_term(s)})." for label, s in sentences.items()),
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
