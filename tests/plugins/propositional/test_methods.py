"""The parser, the clauses and the three methods, against brute force and against MiniSat."""

import itertools
import random

import pytest
from positions import SatSolver

from wumpus.core import BadSentence
from wumpus.plugins.propositional.dpll import dpll
from wumpus.plugins.propositional.exports import dimacs
from wumpus.plugins.propositional.models import check_models
from wumpus.plugins.propositional.parser import parse
from wumpus.plugins.propositional.problem import Entailment, TooLong
from wumpus.plugins.propositional.resolution import resolve
from wumpus.plugins.propositional.sentences import written

SYMBOLS = list("abcdef")
ROWS = [dict(zip(SYMBOLS, row, strict=True)) for row in itertools.product([False, True], repeat=6)]


def random_sentence(dice, depth):
    """Return a sentence as it is typed, and the same as an expression of Python."""
    if not depth or dice.random() < 0.2:
        return (dice.choice(SYMBOLS),) * 2
    (a, x), (b, y) = (random_sentence(dice, depth - 1) for _ in range(2))
    parts, n = ", ".join(dice.sample(SYMBOLS, dice.randint(1, 5))), dice.randint(0, 4)
    return dice.choice([
        (f"~({a})", f"(not {x})"),
        (f"({a} & {b})", f"({x} and {y})"),
        (f"({a} | {b})", f"({x} or {y})"),
        (f"({a} => {b})", f"(not {x} or {y})"),
        (f"({a} <=> {b})", f"({x} == {y})"),
        (f"exactly({n}, {a}, {parts})", f"(sum([{x}, {parts}]) == {n})"),
        (f"atmost({n}, {parts}, {b})", f"(sum([{y}, {parts}]) <= {n})"),
        (f"atleast({n}, {parts}, {b})", f"(sum([{y}, {parts}]) >= {n})"),
    ])  # fmt: skip


def rows_where(expression):
    code = compile(expression, "sentence", "eval")
    return {number for number, row in enumerate(ROWS) if eval(code, {}, row)}


def test_a_sentence_and_its_clauses_have_the_same_models():
    dice = random.Random(1)
    for _ in range(120):
        text, expression = random_sentence(dice, 4)
        solver = SatSolver(dimacs({"R1": parse(written(parse(text)))}, SYMBOLS))
        allowed = {number for number, row in enumerate(ROWS) if solver.allows(row.items())}
        assert allowed == rows_where(expression), text


@pytest.mark.parametrize("method", [resolve, dpll, check_models])
def test_each_method_answers_as_the_truth_table_does(method):
    dice, answers = random.Random(2), set()
    for _ in range(200):
        *known, (query, expression) = (random_sentence(dice, 2) for _ in range(4))
        models = set.intersection(*(rows_where(each) for _, each in known))
        if models:
            agreeing = models & rows_where(expression)
            right = "entailed" if agreeing == models else "unknown" if agreeing else "refuted"
            sentences = {f"R{n}": parse(text) for n, (text, _) in enumerate(known)}
            assert method(Entailment(sentences, parse(query))).answer == right, (known, query)
            answers.add(right)
    assert len(answers) == 3


def test_each_line_of_a_resolution_is_the_resolvent_of_the_two_that_it_names():
    known = ["a | b | c", "~a | d", "~b | d", "~c | d | e", "~e | f", "~e | ~f"]
    work = resolve(Entailment({f"R{n}": parse(text) for n, text in enumerate(known)}, "d"))
    clauses = {}
    for line in work.lines[1:-1]:
        number, rest = line.split(". ", 1)
        text, source = (part.strip() for part in rest.split("   ", 1))
        clauses[int(number)] = set(text.split(" | ")) - {"False"}
        if " with " in source:
            first, _, second, _, on = source.replace(",", "").split()
            both = clauses[int(first)] | clauses[int(second)]
            assert {on, f"~{on}"} <= both
            assert clauses[int(number)] == both - {on, f"~{on}"}
    assert len(clauses) > len(known)
    assert clauses[max(clauses)] == set()


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("a | b & ~c => d <=> e", "((a | (b & ~c)) => d) <=> e"),
        ("a => b => c", "a => (b => c)"),
        ("¬a ∧ (b \N{LOGICAL OR} c) ⇒ d ⇔ e", "~a & (b | c) => d <=> e"),
        ("not a and [b or c] -> d <-> e", "~a & (b | c) => d <=> e"),
        ("giant-rat_3->b", "giant-rat_3 => b"),
    ],
)
def test_signs_bind_as_in_the_textbook(typed, read):
    assert parse(typed) == parse(read)


@pytest.mark.parametrize(
    ("typed", "column", "cause"),
    [
        ("", 1, "expected a symbol"),
        ("a &", 4, "found the end"),
        ("a & & b", 5, "found '&'"),
        ("a b", 3, "before 'b'"),
        ("b & (a | c", 5, "never closed"),
        ("a)", 2, "never opened"),
        ("a = b", 3, "before '='"),
        ("exactly(a, b)", 9, "exactly(NUMBER"),
        ("(" * 500 + "a", 42, "nests at most 40"),
        ("a|" * 2000, 2001, "at most 2,000 characters"),
    ],
)
def test_a_sentence_that_cannot_be_read_gets_its_column_and_cause(typed, column, cause):
    with pytest.raises(BadSentence) as raised:
        parse(typed)
    assert raised.value.column == column
    assert cause in raised.value.cause


def test_a_long_chain_of_equivalences_has_few_clauses():
    chain = parse(" <=> ".join(f"s{n}" for n in range(35)))
    assert len(SatSolver(dimacs({"R1": chain}, [])).clauses) < 5000


@pytest.mark.parametrize(
    ("method", "limit"), [(resolve, "5,000 steps"), (check_models, "20 symbols")]
)
def test_a_method_stops_at_a_limit_that_it_states(method, limit):
    pigeons, holes = range(8), range(7)
    known = [f"atmost(1, {', '.join(f'in_{p}_{h}' for p in pigeons)})" for h in holes]
    housed = " & ".join(f"({' | '.join(f'in_{p}_{h}' for h in holes)})" for p in pigeons)
    with pytest.raises(TooLong, match=limit):
        method(Entailment({f"R{n}": parse(text) for n, text in enumerate(known)}, parse(housed)))
