"""The knowledge base, against the real world, the hint, MiniSat and SWI-Prolog."""

import random
import shutil
import subprocess

import pytest
from playing import grid_world, mod
from positions import BOOKS_WALK, SatSolver, after, positions, symbol, true_symbols
from random_packs import random_packs

from wumpus.core import BadSentence, Command, Game, Refused, load_pack

METHODS = ["resolution", "dpll", "models"]


@pytest.fixture
def book(tmp_path):
    return load_pack("textbook", world=grid_world(tmp_path, (1, 3), (2, 3), [(3, 1), (3, 3)]))


def check_knowledge(game, known, dice):
    knowledge = known.knowledge_base()
    solver, truth = SatSolver(knowledge.as_dimacs()), true_symbols(game)
    things = [name for name in solver.numbers if name.split("_")[0] in game.level.kinds]
    assert solver.allows([(name, name in truth) for name in things]), "it is false of the world"
    hint = known.hint()
    for place, row in hint.risks.items():
        for kind, chance in row.items():
            if chance in (0, 1) or hint.exact:
                answer = {0: "refuted", 1: "entailed"}.get(chance, "unknown")
                assert solver.answer(symbol(kind, place)) == answer
    named = [name for name in solver.numbers if not name.startswith("_")]
    for name in dice.sample(named, min(3, len(named))):
        assert knowledge.ask(name).answer == solver.answer(name)
        try:
            assert knowledge.ask(name, dice.choice(METHODS)).answer == solver.answer(name)
        except Refused as refusal:
            assert refusal.code == "too-long"
    return len(named)


def check_games(packs):
    dice = random.Random(0)
    played = (each for seed, pack in packs for each in positions(pack, seed, 12))
    return sum(
        check_knowledge(game, known, dice) for game, known in played if game.frame.turn % 3 == 0
    )


@pytest.mark.parametrize("name", ["textbook", "yob", "hunt", "bsd", "super", "ti99", "hcmus"])
def test_a_sat_solver_proves_what_the_hint_and_ask_do(name):
    assert check_games((seed, load_pack(name)) for seed in range(2))


def test_so_it_does_in_random_packs(tmp_path):
    assert check_games(random_packs(tmp_path, range(70, 90)))


def test_it_holds_no_secret(tmp_path):
    """Two worlds that feel the same along a walk give the same sentences."""
    texts = set()
    for wumpus, gold, pit in [((1, 3), (2, 3), (3, 3)), ((1, 3), (4, 4), (4, 2))]:
        pack = load_pack("textbook", world=grid_world(tmp_path, wumpus, gold, [(3, 1), pit]))
        texts.add(after(pack, BOOKS_WALK).knowledge_base().as_dimacs())
    assert len(texts) == 1


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("query", "answer", "chance"),
    [
        ("P3,1", "entailed", 1),
        ("W1,3 ∧ ¬P2,2", "entailed", 1),
        ("wumpus_4_4", "refuted", 0),
        ("P₃,₁ & P3, 1 & pit(3,1) & pit[3, 1] & not(P[2,2])", "entailed", 1),
        ("B3,2 & s_{2,3} & ~S21", "entailed", 1),
        ("pit_3_3 | pit_4_4", "unknown", 1 - 0.8**2),
        ("breeze_4_4 => pit_3_4", "unknown", 1 - 0.8 * 0.2),
        ("gold_2_2", "unknown", 1 / 13),
    ],
)
def test_the_books_questions(book, method, query, answer, chance):
    found = after(book, BOOKS_WALK).knowledge_base().ask(query, method)
    assert (found.answer, found.chance) == (answer, pytest.approx(chance))


def test_the_books_table_has_three_models_in_128_rows(book):
    work = after(book, ["forward"]).knowledge_base().ask("¬P1,2", "models").work
    assert any("128 rows" in line for line in work)
    assert work[-1] == "~pit_1_2 is true in 3 of 3 models."


def test_it_keeps_to_its_turn(book):
    game = Game(book, 1)
    known = game.level.reasoner()
    known.learn(game.frame)
    early = known.knowledge_base()
    for command in BOOKS_WALK:
        known.learn(game.step(command), Command(command))
    assert (early.ask("P3,1").answer, early.ask("P3,1").chance) == ("unknown", pytest.approx(0.2))
    assert known.knowledge_base().ask("P3,1").answer == "entailed"


@pytest.mark.parametrize(
    ("query", "column", "cause"),
    [
        ("P3,1 & pti_2_2", 8, "Did you mean pit_1_2?"),
        ("~pit_9_9", 2, "no square [9,9] in a grid of 4 by 4"),
        ("pit_3", 1, "names no square"),
        ("zebra", 1, "Join wumpus, pit, gold, carcass, stench, breeze, glitter or ok to a place"),
    ],
)
def test_a_word_that_is_no_symbol_gets_its_column(book, query, column, cause):
    with pytest.raises(BadSentence) as raised:
        after(book, BOOKS_WALK).knowledge_base().ask(query)
    assert raised.value.column == column
    assert cause in raised.value.cause


def test_a_method_that_would_take_too_long_names_one_that_would_not():
    knowledge = after("yob", []).knowledge_base()
    with pytest.raises(Refused, match=r"stops at 20 symbols.*The method dpll would not"):
        knowledge.ask("wumpus_1 | wumpus_20", "models")


def test_a_large_grid_has_clauses_only_for_what_was_seen(tmp_path):
    counted = mod(tmp_path, "[things.pit]\nchance = 0\ncount = 12\n")
    pack = load_pack("textbook", mods=[counted], settings={"width": 30, "height": 30})
    sizes = {}
    for _, known in positions(pack, 3, 90):
        if known.frame.turn % 30 == 0:
            clauses = SatSolver(known.knowledge_base().as_dimacs()).clauses
            sizes[len(known.known_map.visited)] = len(clauses)
    assert max(sizes) > 20
    assert all(clauses < 150 * visited for visited, clauses in sizes.items()), sizes
    assert known.knowledge_base().ask("pit_30_30").answer == "unknown"


@pytest.mark.skipif(not shutil.which("swipl"), reason="SWI-Prolog is not installed")
@pytest.mark.parametrize("name", ["textbook", "descent"])
def test_swi_prolog_loads_the_prolog_form_and_gives_the_same_answers(tmp_path, book, name):
    if name == "textbook":
        known = after(book, BOOKS_WALK)
    else:
        known = after("descent", [3, 15, 9, 15, 11, 12], level=3)
    knowledge = known.knowledge_base()
    (tmp_path / "kb.pl").write_text(knowledge.as_prolog(), encoding="utf-8")
    places = [*known.hint().risks, (4, 4) if name == "textbook" else 6]
    asked = [symbol(kind, place) for kind in ("pit", "wumpus") for place in places]
    terms = [each.replace("_", "(", 1).replace("_", ",") + ")" for each in asked]
    goal = f"forall(member(Q, [{','.join(terms)}]), (ask(Q, A), writeln(A)))"
    done = subprocess.run(
        ["swipl", "-q", "-g", goal, "-t", "halt", str(tmp_path / "kb.pl")],
        capture_output=True,
        text=True,
        check=True,
    )
    assert done.stderr == ""
    assert done.stdout.split() == [knowledge.ask(each).answer for each in asked]
    assert {"entailed", "refuted"} <= set(done.stdout.split())


def swipl(folder, knowledge, goal):
    (folder / "kb.pl").write_text(knowledge.as_prolog(), encoding="utf-8")
    command = ["swipl", "-q", "-g", goal, "-t", "halt", str(folder / "kb.pl")]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.mark.skipif(not shutil.which("swipl"), reason="SWI-Prolog is not installed")
def test_prolog_knows_what_an_unvisited_square_would_smell_of(tmp_path, book):
    knowledge = after(book, BOOKS_WALK).knowledge_base()
    goal = "forall(ask(stench(X,Y), entailed), (write(X-Y), nl))"
    assert swipl(tmp_path, knowledge, goal).stdout.split() == ["1-2", "1-3", "1-4", "2-3"]


@pytest.mark.skipif(not shutil.which("swipl"), reason="SWI-Prolog is not installed")
@pytest.mark.parametrize("query", ["pitt(2,2)", "not(pit(9,9))", "~pit(2,2)"])
def test_prolog_does_not_call_a_slip_unknown(tmp_path, book, query):
    knowledge = after(book, BOOKS_WALK).knowledge_base()
    done = swipl(tmp_path, knowledge, f"ask({query}, A), writeln(A)")
    assert not done.stdout
    assert "does not exist" in done.stderr


@pytest.mark.parametrize(
    ("query", "answer", "chance"),
    [
        ("OK2,2", "entailed", 1),
        ("ok_1_3 v OK_{3,1}?", "refuted", 0),
        ("OK4,4", "unknown", 0.8),
    ],
)
def test_the_books_ok_means_that_no_danger_is_there(book, query, answer, chance):
    found = after(book, BOOKS_WALK).knowledge_base().ask(query)
    assert (found.answer, found.chance) == (answer, pytest.approx(chance))


def test_after_a_death_the_knowledge_base_says_which_turn_it_speaks_of(book):
    assert not after(book, ["forward"]).knowledge_base().note
    assert "before its last move" in after(book, ["forward", "forward"]).knowledge_base().note
