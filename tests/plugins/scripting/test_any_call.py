"""Whatever a script asks for, in whatever phase, it gets a result or an error with its line."""

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from lua_packs import AS_RULE, RING, SQUARES, write_pack

from wumpus.core import Game, InputError, Log, LogWriter, Refused, RuleError, load_pack, verify
from wumpus.plugins.scripting.calls import CALLED, CALLS

ODD = """
    nil true 0 -1 2.5 1e300 math.mininteger 0/0 '' '\\255\\0' '[9,9]' {} {{}} {1,nil,3} {[0]=1}
    {a={b=1}} {[2]={1,3}} {['[2,2]']=false} {[1]=true} {id=0} {thing='rat',at=99}
    beat world dice.pick
""".split()  # noqa: SIM905
NAMES = ["'rat'", "'player'", "'coins'", "'score'", "'facing'", "'won'", "'x'", "'a.b'"]
PLACES = ["1", "2", "'[2,1]'", "{1,2}", "dice.place()"]
THINGS = ["world.player", "world.things('rat')[1]"]
INTENTS = [
    "{type='harm',tag='x',amount=1}",
    "{type='move',thing=world.player,to=dice.place()}",
    "{type='strike',thing=world.player,tag='x'}",
]
FITTING = {"name": NAMES, "text": NAMES, "place": PLACES, "whole": ["1", "3"], "intent": INTENTS}
FITTING |= {"thing": THINGS, "living": THINGS}
PHASES = ["lay", "setup", "beat", "meet", "arrive", "judge", "sense", "score", "intent"]


@st.composite
def calls(draw):
    call = CALLS[draw(st.sampled_from(CALLED))]
    readers = (parameter.annotation.__metadata__[0].__name__ for parameter in call.parameters)
    args = (draw(st.sampled_from(FITTING.get(reader, []) * 30 + ODD)) for reader in readers)
    return f"{call.name}({', '.join(args)})"


@settings(
    max_examples=300,
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=list(HealthCheck),
)
@given(st.lists(calls(), min_size=1, max_size=2), st.sampled_from(PHASES), st.booleans())
def test_any_call_gives_a_sound_log_or_an_error_with_its_line(tmp_path, lines, phase, on_grid):
    script = f"order = 1\nfunction {phase}() {' '.join(lines)} end"
    pack = load_pack(write_pack(tmp_path, script, AS_RULE, SQUARES if on_grid else RING))
    path = tmp_path / "run.jsonl"
    path.unlink(missing_ok=True)
    try:
        game = Game(pack, 1)
        with LogWriter.start(game, path):
            for room in (2, 3):
                game.step(*(("forward",) if on_grid else ("move", room)))
    except Refused:
        pass
    except (RuleError, InputError) as error:
        expected = ("trial/mine.lua:2: ", "things moved each other", "in each of", "one player")
        assert any(words in str(error) for words in expected)
        return
    assert verify(Log(path)).difference == ""
