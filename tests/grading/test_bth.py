"""BTH's Java agents run unchanged, and score as in the course."""

import pytest
from commands import wumpus
from submissions import endings, grade, needs_compilers, write, write_all

pytestmark = needs_compilers

PLAIN = "NEW 4\nW 3 1\nG 2 2\nP 1 2\nEND\n"
OWN_WORLD = "package wumpusworld; public class World { public void mark(int x, int y) {} }"
# A map, the actions, and the end that the course's rules give.
CASES = {
    "gold": (PLAIN, "mlmg", (996, "won", "", 4)),
    "wumpus": (PLAIN, "mm", (-1002, "lost", "wumpus", 2)),
    "idle and unknown actions cost": (PLAIN, "gc?rmlmlmg", (990, "won", "", 10)),
    "only the first shot costs more": (PLAIN, "ssmmllmrmg", (980, "won", "", 10)),
    "a pit holds until a climb": (PLAIN, "lmrmmcmg", (-8, "won", "", 8)),
    "each fall costs": (PLAIN, "lmcrmllmllcmg", (-1013, "won", "", 13)),
    "gold in a pit": ("NEW 4\nW 4 4\nG 2 1\nP 2 1\nEND\n", "mg", (-2, "won", "", 2)),
    "wumpus in a pit": ("NEW 4\nW 2 1\nG 4 4\nP 2 1\nEND\n", "m", (-2001, "lost", "wumpus", 1)),
    "a far wumpus lives": ("NEW 5\nW 5 1\nG 2 2\nEND\n", "smmmm", (-1015, "lost", "wumpus", 5)),
}


def agent(body, members="", package="wumpusworld", top=""):
    """Return a MyAgent.java. ``members`` is its line 3, and ``body`` its line 5."""
    return (
        f"package {package}; {top}\npublic class MyAgent implements Agent {{ World w;\n{members}\n"
        f"public MyAgent(World world) {{ w = world; }} public void doAction() {{\n{body}\n}}}}\n"
    )


# It plays at random in the referee's world and in one of its own making, and compares them.
TWIN = """
    int game = games++, size = 4 + game % 3;
    World own = MapGenerator.getRandomMap(0).generateWorld();
    if (game > 0) {
        own = new World(size);
        own.addWumpus(2 + game % (size - 1), 1); own.addGold(size, size);
        own.addPit(2, 2); own.addPit(1, 1 + game % 4);
    }
    if (w.cloneWorld().isVisited(2, 1) || w.hasGlitter(size, size)) throw new Error("leak");
    for (String action = "s"; !own.gameOver(); action = "mmmmlrgcs?".split("")[dice.nextInt(10)]) {
        if (game % 2 == 0 && own.getScore() == 0) action = "g";
        if (w.doAction(action) != own.doAction(action)) throw new Error("answer to " + action);
        if (!all(w).equals(all(own))) throw new Error(all(w) + " is not " + all(own));
    }
"""
TWIN_MEMBERS = """static int games; java.util.Random dice = new java.util.Random();
    String all(World w) {
        String all = w.getScore() + " " + w.getSize() + w.getDirection() + w.isInPit()
            + w.hasArrow() + w.wumpusAlive() + w.hasGold() + w.gameOver();
        for (int x = 0; x < 8; x++) for (int y = 0; y < 8; y++) all += " " + x + y
            + (w.hasBreeze(x, y) ? "B" : "") + (w.hasStench(x, y) ? "S" : "")
            + (w.hasPit(x, y) ? "P" : "") + (w.hasWumpus(x, y) ? "W" : "")
            + (w.hasGlitter(x, y) ? "G" : "") + (w.isUnknown(x, y) ? "U" : "")
            + (w.hasPlayer(x, y) ? "@" : "");
        return all;
    }"""


def test_the_referees_world_shows_what_one_that_plays_by_itself_does(tmp_path):
    maps = "NEW 4\nW 3 4\nG 1 3\nP 3 2\nP 3 1\nP 3 4\nEND\n"  # The course's for the seed 0.
    for game in range(1, 13):
        size = 4 + game % 3
        maps += f"new {size}\nw {2 + game % (size - 1)} 1\ng {size} {size}\n"
        maps += f"p 2 2\np 1 {1 + game % 4}\nend\n"
    write(tmp_path / "maps.txt", maps)
    write(tmp_path / "MyAgent.java", agent(TWIN, TWIN_MEMBERS))

    graded = grade(tmp_path, "MyAgent.java", "--worlds", "maps.txt")

    assert graded.summary["MyAgent.java"]["first_error"] == ""
    assert {row["status"] for row in graded.rows["MyAgent.java"]} == {"won", "lost"}
    assert [row["world"] for row in graded.rows["MyAgent.java"]][-1] == "maps.txt#13"


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bth")
    source = "src/wumpusworld/"
    learner = """
        try {
            String plan = Files.readAllLines(Paths.get("plans.txt")).get(0).split(" ")[games++];
            for (char letter : (plan + "mmm").toCharArray()) new tools.Hand().play(w, letter);
            Files.write(Paths.get("saved", "Q.dat"), plan.getBytes());
        } catch (java.io.IOException error) { throw new Error(error); }
    """
    imports = "import java.nio.file.*; import wumpusworld.*; import sun.misc.Nothing;"
    students = {
        "learner": {
            f"{source}ai/MyAgent.java": agent(
                learner,
                "static int games; @Override public void more() {}",
                "wumpusworld.ai",
                imports,
            ),
            f"{source}Agent.java": "package wumpusworld;"
            " public interface Agent { void doAction(); void more(); } // \xe5".encode("cp1252"),
            f"{source}World.java": "edited",
            f"{source}GUI.java": "edited",
            "src/tools/Hand.java": "package tools; public class Hand {"
            ' public void play(wumpusworld.World w, char c) { w.doAction("" + c); } }',
            "plans.txt": " ".join(plan for _, plan, _ in CASES.values()),
            "saved/.keep": "",
        },
        "own world": {
            f"{source}MyAgent.java": agent("w.mark(1, 1);"),
            f"{source}World.java": OWN_WORLD,
        },
        "pairs": {
            "MyAgent.java": agent(
                'seen.add(new Pair<>(1, 2)); if (seen.contains(new Pair<>(1, 2))) w.doAction("m");',
                "java.util.Set<Pair<Integer, Integer>> seen = new java.util.HashSet<>();",
                top="import javafx.util.Pair;",
            )
        },
        "trains on a clone": {
            "MyAgent.java": agent(
                'World c = w.cloneWorld(); while (!c.gameOver()) c.doAction("m");'
            )
        },
        "slip": {
            f"{source}MyAgent.java": agent("w.mark(1, 1);\nmispelt();"),
            f"{source}World.java": OWN_WORLD,
        },
        "faults": {
            "MyAgent.java": agent(
                "if (game == 1) w.addPit(9, 9);\nif (game == 2) return;\n"
                'while (game == 3) w.doAction("l");\nw.cloneWorld(); throw new Error();',
                "static int games; int game = ++games;",
            )
        },
    }
    for name, files in students.items():
        write_all(folder / "class" / name, files)
    write(folder / "maps.txt", "".join(case[0] for case in CASES.values()))
    options = ("--worlds", "maps.txt", "--mod", "short.toml", "--feedback", "pages")
    write(folder / "short.toml", 'name = "short"\nstep_limit = 60\n')
    return folder, grade(folder, "--class", "class", *options)


def test_scores_are_the_courses_and_the_students_folder_stays_as_it_was(graded):
    folder, results = graded
    assert "Pack bth" in results.out
    played = dict(zip(CASES, endings(results.rows["learner"]), strict=True))
    assert played == {name: end for name, (*_, end) in CASES.items()}
    assert not (folder / "class" / "learner" / "saved" / "Q.dat").exists()


def test_the_pair_that_came_with_java_8_is_there(graded):
    assert endings(graded[1].rows["pairs"])[0] == (-1002, "lost", "wumpus", 2)


def test_work_that_needs_its_own_world_is_named_with_that_reason(graded):
    row = graded[1].summary["own world"]
    assert row["mean"] == ""
    assert "needs its own changed World.java" in row["first_error"]
    assert "MyAgent.java:5" in row["first_error"]


def test_an_agent_that_needs_the_map_in_a_clone_is_told_so(graded):
    assert "needs the hidden map" in graded[1].summary["trains on a clone"]["first_error"]


def test_a_slip_beside_a_changed_world_is_told_as_the_student_saw_it(graded):
    error = graded[1].summary["slip"]["first_error"]
    assert "loaded: MyAgent.java:6: it does not compile" in error
    assert "mispelt" in error


def test_each_way_to_fail_costs_its_game_and_is_told(graded):
    folder, results = graded
    causes = [row["cause"] for row in results.rows["faults"]]
    assert causes[:4] == ["crash", "crash", "step-limit", "crash"]
    assert "MyAgent.java:5: ArrayIndexOutOfBounds" in results.summary["faults"]["first_error"]
    assert "MyAgent.java:8 clones the world" in results.summary["faults"]["note"]
    page = (folder / "pages" / "faults.html").read_text(encoding="utf-8")
    assert "made no action in a million calls" in page
    assert "kept playing: left." in page


def test_a_new_agent_can_be_watched(tmp_path):
    wumpus("new", "agent", "mine", "--style", "bth", cwd=tmp_path)
    write(tmp_path / "maps.txt", PLAIN + "NEW 4\nW 4 4\nG 3 1\nP 2 1\nEND\n")
    watch = ("--agent", "mine", "--world", "maps.txt#2", "--frontend", "jsonl", "--no-log")
    last = wumpus("run", *watch, cwd=tmp_path).stdout.splitlines()[-1]
    assert '"status":"won"' in last
    assert '"score":-4' in last
