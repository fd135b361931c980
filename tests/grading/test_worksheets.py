"""Worksheets: their answers against brute force and the true worlds, and their pages."""

import itertools
import json
import re
from collections import Counter
from pathlib import Path
from unittest import mock

import pytest
from commands import BOOK_WORLD, ROOT, wumpus_here

from wumpus.core import Dice, Game, load_pack, place_name
from wumpus.grading.worksheets import choosing

SQUARES = list(itertools.product(range(1, 5), repeat=2))


@pytest.fixture(autouse=True)
def desk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def lines_of(*arguments):
    wumpus_here("worksheet", *arguments, "-o", "sheet.jsonl")
    return [json.loads(line) for line in Path("sheet.jsonl").read_text("utf-8").splitlines()]


def beside(square):
    return {other for other in SQUARES if sum(map(abs, map(int.__sub__, square, other))) == 1}


def chances_by_brute_force(question):
    """Read a question as a student does, and weigh every world that fits its words."""
    sensed = {
        (int(x), int(y)): words
        for x, y, words in re.findall(r"^\[(\d),(\d)\]: sensed (.*)", question, re.MULTILINE)
    }

    def fits(places, warning):
        return all(bool(beside(at) & places) == (warning in sensed[at]) for at in sensed)

    unvisited = [square for square in SQUARES if square not in sensed]
    frontier = [square for square in unvisited if beside(square) & set(sensed)]
    layouts = {
        pits: 0.2**size * 0.8 ** (len(frontier) - size)
        for size in range(len(frontier) + 1)
        for pits in itertools.combinations(frontier, size)
        if fits(set(pits), "breeze")
    }
    lairs = [square for square in unvisited if fits({square}, "stench")]
    return {
        place_name(square): {
            "a pit": sum(w for pits, w in layouts.items() if square in pits)
            / sum(layouts.values()),
            "the wumpus": lairs.count(square) / len(lairs),
        }
        for square in frontier
    }


def right_answer(line):
    chances = chances_by_brute_force(line["question"])
    if line["topic"] == "play":
        if safe := [place for place, row in chances.items() if not any(row.values())]:
            return f"go to {' or '.join(safe)}"
        return next(f"shoot through {at}" for at, row in chances.items() if row["the wumpus"] == 1)
    row = chances[line["place"]]
    if line["topic"] == "safe":
        return {0: "safe", 1: "dangerous"}.get(max(row.values()), "unknown")
    chance = row[re.search(r"holds? (a pit|the wumpus)\?", line["question"])[1]]
    return {0: "no", 1: "yes"}[chance] if line["topic"] == "prove" else f"{chance:.2f}"


def test_each_answer_follows_from_the_words_of_its_question():
    lines = lines_of("--seed", 5, "--count", 40)
    assert [line["answer"] for line in lines] == list(map(right_answer, lines))
    assert {"safe", "dangerous", "unknown", "yes", "no"} <= {line["answer"] for line in lines}
    assert {line["topic"] for line in lines} == {"safe", "prove", "chance", "play"}
    assert len({line["question"] for line in lines}) == 40
    assert all(line["proof"] for line in lines)
    # If a difficulty settled the answer, every student's sheet would have the same.
    for topic, work, answers in (("prove", 2, {"yes", "no"}), ("chance", 2, {"0.50", "0.56"})):
        alike = [line for line in lines if (line["topic"], line["work"]) == (topic, work)]
        assert {line["answer"] for line in alike} == answers
    for line in lines:
        if line["topic"] == "chance":
            assert line["proof"][-1].endswith(f"so its chance is {line['answer']}.")


@pytest.mark.parametrize("name", ["yob", "hunt", str(ROOT / "examples/packs/minefield")])
def test_what_is_called_safe_or_dangerous_is_so_in_the_game(name):
    pack, judged = load_pack(name), 0
    for line in lines_of(name, "--seed", 2, "--count", 6):
        game = Game(pack, line["seed"], number=line["game"])
        for command in line["commands"]:
            game.step(command)
        assert f"now in {place_name(game.frame.at)}." in line["question"]
        truth = {place_name(at): known.things for at, known in game.reveal().places.items()}
        if line["answer"] in ("safe", "dangerous") or line["answer"].startswith("go to"):
            things = truth[line["place"] or line["answer"].removeprefix("go to ")]
            is_dangerous = not set(things).isdisjoint(game.level.claims.dangers)
            assert is_dangerous == (line["answer"] == "dangerous")
            judged += 1
    assert judged


def test_each_seed_gives_other_questions_of_the_same_difficulty():
    one, again, other = (lines_of("--seed", seed, "--count", 4) for seed in (1, 1, 2))
    assert one == again
    assert not {line["question"] for line in one} & {line["question"] for line in other}
    for ours, theirs in zip(one, other, strict=True):
        assert (ours["topic"], ours["work"]) == (theirs["topic"], theirs["work"])


def test_no_answer_to_the_first_question_on_chance_is_on_most_sheets():
    pack = load_pack("textbook")
    survey = list(itertools.islice(choosing._questions_by_game(pack, 0), 24))
    with mock.patch.object(choosing, "_questions_by_game", return_value=survey):
        planned = [choosing._plan(pack, Dice(str(seed)), 8)[2] for seed in range(100)]
    answers = Counter(slot.answer for slot in planned)
    assert {slot.difficulty.topic for slot in planned} == {"chance"}
    assert "" not in answers
    assert max(answers.values()) < 40


def test_the_pages_of_questions_give_away_no_answer_and_no_seed():
    mod = 'name = "marked"\n[things.pit]\nlook = { name = "<i>pit" }\n'
    Path("mod.toml").write_text(mod, encoding="utf-8")
    wumpus_here("worksheet", "--mod", "mod.toml", "--seed", 987654, "-o", "sheet.html")
    sheet, key = Path("sheet.html").read_text("utf-8").split("<aside>")
    assert sheet.count("<svg") == key.count('class="answer"') == 8
    assert "987654" in key
    assert "987654" not in sheet
    assert "so there is" in key
    assert "so there is" not in sheet
    assert "<i>" not in sheet + key
    assert "gold" in sheet and ">$<" in sheet


def test_one_world_gives_its_own_questions_or_says_how_few_it_has():
    lines = lines_of("--world", BOOK_WORLD, "--seed", 1, "--count", 4)
    assert [line["answer"] for line in lines] == list(map(right_answer, lines))
    Path("tiny.txt").write_text("2\t2\n1\t1\n0\t1\n0\n", encoding="utf-8")
    refused = wumpus_here(
        "worksheet", "--world", "tiny.txt", "--count", 50, "-o", "tiny.html", status=2
    )
    assert "different questions were found. Ask for fewer with --count" in refused.stderr
    assert not Path("tiny.html").exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-o", "sheet.pdf"], "sheet.html to print it"),
        (["--count", 101, "-o", "sheet.html"], "at most 100 questions"),
        (["world3d", "-o", "sheet.html"], "played in turns"),
    ],
)
def test_a_sheet_that_cannot_be_made_is_refused_with_the_cause(arguments, cause):
    assert cause in wumpus_here("worksheet", *arguments, status=2).stderr


def test_a_shot_at_two_rooms_is_given_with_a_path_that_kills():
    arguments = ("descent", "--level", 5, "--seed", 2, "--count", 4)
    shots = [line for line in lines_of(*arguments) if " and " in line["answer"]]
    wumpus_here("worksheet", *arguments, "-o", "sheet.html")
    paths = re.findall(r"as the path ([\d, ]+) does", Path("sheet.html").read_text("utf-8"))
    assert paths
    for line, path in zip(shots, paths, strict=True):
        game = Game(load_pack("descent", settings={"level": 5}), 2, number=line["game"])
        for command in line["commands"]:
            game.step(command)
        game.step("shoot", *map(int, path.split(",")))
        assert not any("wumpus" in known.things for known in game.reveal().places.values())


def test_a_caves_rules_have_no_straight_shot_and_vouch_for_its_clues():
    [line] = lines_of("hunt", "--seed", 2, "--count", 1)
    assert line["question"].count("A shot flies") == 1
    assert "Every clue is true." in line["question"]
