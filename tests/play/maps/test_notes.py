"""The notebook, wrapping edges and links, as the SVG and the terminal draw them."""

from xml.etree import ElementTree

import msgspec
import pytest
from toy import write

from wumpus.core import Game, Knowledge, load_pack
from wumpus.play.maps.chart import Chart
from wumpus.play.maps.notes import Note
from wumpus.play.maps.svg import SvgMap, trail
from wumpus.play.maps.text.maps import draw_map

NOTES = {
    "proved safe": Note(safe=True),
    "proved there": Note(dangers=("pit",)),
    "33%": Note(odds={"pit": 1 / 3}),
    "<b>&": Note(mark="<b>&"),
    "A quake": Note(stale=True, why="A quake"),
}


def chart_of(game, *commands, **more):
    frames = [game.frame, *map(game.step, commands)]
    return Chart(game.level.presentation, Knowledge(frames), **more)


def in_svg(chart):
    return "".join(ElementTree.fromstring(SvgMap().draw(chart)).itertext())


def in_text(chart):
    return "\n".join("".join(span.text for span in line) for line in draw_map(chart, 79, 21))


@pytest.mark.parametrize("words", NOTES)
@pytest.mark.parametrize(
    ("pack", "drawn"), [("yob", in_svg), ("textbook", in_svg), ("yob", in_text)]
)
def test_each_note_is_drawn_until_the_truth_is(pack, drawn, words):
    game = Game(load_pack(pack), 1)
    notes = {chart_of(game).knowledge.frontier()[0]: NOTES[words]}

    assert words not in drawn(chart_of(game))
    assert words in drawn(chart_of(game, notes=notes))
    assert (words in drawn(chart_of(game, notes=notes, revealed=game.reveal()))) == (
        words == "<b>&"
    )


@pytest.mark.parametrize("drawn", [in_svg, in_text])
def test_what_is_gone_is_left_out_and_what_is_old_looks_so(drawn):
    game, told = Game(load_pack("hunt"), 245642), ("move 11", "move 6")
    chart = chart_of(game, *told)
    fresh = drawn(chart)
    old, gone = (
        Chart(chart.presentation, chart.knowledge, notes={11: Note(**{how: {"termites"}})})
        for how in ("old", "gone")
    )

    assert "termites" in fresh
    assert "may have changed" in drawn(old)
    assert "termites" not in drawn(gone)


def test_a_page_can_tell_places_and_tunnels_apart():
    game = Game(load_pack("yob"), 1)
    elements = list(ElementTree.fromstring(SvgMap().draw(chart_of(game))).iter())
    places = {e.get("data-place"): e.get("class") for e in elements if e.get("data-place")}
    tunnels = {e.get("data-tunnel") for e in elements} - {None}
    at, exits = game.frame.at, game.frame.exits

    assert places == {str(at): "place here"} | {str(to): "place" for to in exits}
    assert tunnels == {f"{at} {to}" for to in exits}


def test_pictures_that_share_a_page_agree_on_their_ids():
    defined = {}
    for pack in ("yob", "textbook", "super"):
        game = Game(load_pack(pack), 1)
        root = ElementTree.fromstring(trail(game.level.presentation, game.reveal(), [game.frame]))
        for element in root.iterfind(".//*[@id]"):
            written = ElementTree.tostring(element).strip()
            assert defined.setdefault(element.get("id"), written) == written
    assert len(defined) > 3


def test_a_link_and_a_wrapping_edge_are_drawn(tmp_path):
    mod = write(tmp_path, "topology = { wrap = true, links = [[[1, 1], [3, 3]]] }")
    chart = chart_of(Game(load_pack("textbook", [mod]), 1))

    assert "to 3,3" in in_svg(chart)
    assert "to 1,1" in in_svg(chart)
    assert "= [1,1] to [3,3]" in in_text(chart)
    assert "wraps round" in in_text(chart)


def test_a_thing_and_a_percept_of_one_name_are_both_in_the_legend():
    game = Game(load_pack("world3d"), 1)
    frame = msgspec.structs.replace(game.frame, percepts=("minion",))
    chart = Chart(game.level.presentation, Knowledge([frame]), game.reveal())

    assert "m minion" in in_text(chart)
    assert "M minion near" in in_text(chart)


def test_a_board_shows_each_cavern_and_bend_that_was_seen_and_no_other():
    game = Game(load_pack("ti99"), 4)
    world = game.reveal()
    caverns = sum(not known.passage for known in world.places.values())
    whole = chart_of(game, revealed=world)
    arms = ElementTree.fromstring(SvgMap().draw(whole)).iterfind(".//*[@data-tunnel]")

    assert in_text(chart_of(game)).count("(") == 1
    assert in_text(whole).count("(") == caverns
    assert {arm.get("data-tunnel") for arm in arms} == {
        f"{at} {to}" for at, known in world.places.items() for _, to in known.ways
    }


@pytest.mark.parametrize("drawn", [in_svg, in_text])
def test_a_map_that_forgets_is_drawn(drawn):
    game = Game(load_pack("ti99", settings={"blindfold": True}), 4)
    chart = chart_of(game, "go north", "go east")

    assert sum(known.visited for known in chart.knowledge.places.values()) == 1
    assert drawn(chart)


@pytest.mark.parametrize("drawn", [in_svg, in_text])
@pytest.mark.parametrize(
    "odd",
    [
        {"plan": None},
        {"plan": (1e300, -4.0)},
        {"exit_plans": ((1e300, 0.0),) * 4},
        {"passage": True},
        {"ways": ((45, 999), (45, 999))},
        {"ways": ((0, 999), (180, 999)), "passage": True},
    ],
)
def test_an_odd_board_in_a_strangers_log_does_no_harm(drawn, odd):
    game = Game(load_pack("ti99"), 4)
    seen = (msgspec.structs.replace(game.frame.seen[0], **odd),)
    knowledge = Knowledge([msgspec.structs.replace(game.frame, seen=seen)])

    assert drawn(Chart(game.level.presentation, knowledge))
