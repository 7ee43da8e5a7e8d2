"""What a program written against the released package relies on. Add to it; never change what it checks."""

import dataclasses
import inspect
import pickle
from pathlib import Path

import deduce_games as dg
import pytest
from deduce_games import envs

FIXTURES = Path(__file__).parents[2] / "tests/fixtures"
SIZE = "pegs=4, colors=6, repeats=True"
SIGNATURES = {
    dg.score: "(secret, guess)",
    dg.score_matrix: "(guesses, secrets)",
    dg.candidates: f"(rows=(), *, {SIZE})",
    dg.hint: f"(rows=(), *, {SIZE}, strategy='auto', turns=10)",
    dg.review: f"(secret, guesses, *, {SIZE})",
    dg.strategy: f"(name='auto', *, {SIZE}, first=None, max_guesses=None, effort=None)",
    dg.Strategy.load: "(path)",
    dg.Strategy.save: "(self, path)",
    dg.arena: "(players, game='speed', games=600, seed=None)",
    dg.Match: "(game='speed', players=None, seed=None)",
    dg.Match.view: "(self, seat=None)",
    dg.Match.play: "(self, choice)",
    dg.Match.play_bots: "(self, bots, seed=None)",
    dg.Match.story: "(self, seat=None)",
    dg.View.sample: "(self, count, seed=None)",
    dg.Notepad: "(players, **table)",
    dg.Notepad.load: "(path)",
    dg.Notepad.save: "(self, path)",
    dg.Notepad.add: "(self, type, **keys)",
    dg.Notepad.suggestion: "(self, by, cards, refuted_by, shown=None)",
    dg.Notepad.why: "(self, holder, card)",
    envs.ClueEnv: "(game='speed', players=None, bots=None, render_mode=None)",
    envs.clue_env: "(game='speed', players=None, bots=None, render_mode=None)",
    envs.MastermindEnv: "(pegs=4, colors=6, turns=10, render_mode=None)",
}
FIELDS = {
    dg.Hint: "guess remaining can_win candidates",
    dg.Grade: "guess correct misplaced before after contradicts better cost luck exact",
    dg.Standing: "name games wins win_rate interval rank forfeits first_foul",
    dg.Analysis: "exact deals margin odds holds solution advice",
    dg.Cell: "odds holds reason",
}


@pytest.mark.parametrize("function", SIGNATURES, ids=lambda function: function.__qualname__)
def test_parameters_stay_and_new_ones_have_defaults(function):
    def parameters(of):
        return [(p.name, p.kind, p.default) for p in inspect.signature(of).parameters.values()]

    released = parameters(eval(f"lambda {SIGNATURES[function][1:-1]}: None"))
    now = parameters(function.__init__)[1:] if inspect.isclass(function) else parameters(function)
    assert [parameter for parameter in now if parameter in released] == released
    added = [parameter for parameter in now if parameter not in released]
    named = [default for _, kind, default in added if kind != inspect.Parameter.VAR_KEYWORD]
    assert inspect.Parameter.empty not in named
    in_order = [
        parameter for parameter in released if parameter[1] == inspect.Parameter.POSITIONAL_OR_KEYWORD
    ]
    assert now[: len(in_order)] == in_order


def test_results_keep_their_fields_in_order():
    for kind, names in FIELDS.items():
        assert " ".join(field.name for field in dataclasses.fields(kind)).startswith(names)


def test_mastermind_answers():
    assert dg.hint([("1122", (1, 0))], strategy="KNUTH") == dg.Hint("1344", 256, True, None)
    assert dg.review("3632", ["1122", "1111"])[1].contradicts == 1
    tree = dg.strategy("knuth")
    assert (tree.pegs, tree.colors, tree.repeats, tree.proven) == (4, 6, True, False)
    assert (tree.secrets, tree.total, tree.max, tree.lengths[0], tree.mean) == (1296, 5801, 5, 1, 5801 / 1296)
    node = tree.root.replies[(1, 0)]
    assert isinstance(node, dg.Node) and (node.guess, node.path) == ("1344", ((1, 0),))
    assert dg.strategy("optimal", colors=4, first="1123", max_guesses=5).total == 905


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: dg.hint([("1122", (1, 0))], turns=1), "turns=1 leaves no guess after these rows"),
        (lambda: dg.hint(strategy="optimal"), r"optimal plans a whole tree: ask strategy\(\) for it"),
        (lambda: dg.hint(strategy="best"), "a strategy is one of auto, knuth, most-parts, expected-size, "),
        (lambda: dg.hint([("1122", (3, 1))]), "no secret gives all of these replies: row 1"),
        (lambda: dg.strategy("knuth", effort=2), "effort is only for the strategy `search`"),
        (lambda: dg.strategy("search", effort=0), "effort is at least 1"),
        (lambda: dg.strategy(max_guesses=256), "max_guesses is from 1 to 255"),
        (
            lambda: dg.strategy("knuth", max_guesses=4),
            "knuth has no strategy that finds every secret within 4",
        ),
        (lambda: dg.strategy("optimal", max_guesses=4), "optimal has no strategy that finds every secret"),
        (lambda: dg.Strategy.load(FIXTURES / "v1/notepad.json"), "cannot be read as a strategy"),
        (
            lambda: dg.Notepad(["Ann", "Bo"]).add("has", player="Cy", card="Rope"),
            'entry 1, "player": there is',
        ),
    ],
)
def test_errors_keep_their_text(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_clue_answers():
    standings = dg.arena(["tracker", "leech", "sensible", "random"], games=100, seed=3)
    assert [(standing.wins, standing.rank) for standing in standings] == [(90, 1), (5, 2), (5, 2), (0, 2)]
    assert standings[0].interval[0] < standings[0].win_rate < standings[0].interval[1]
    assert (standings[0].forfeits, standings[0].first_foul) == (0, None)

    match = pickle.loads((FIXTURES / "second-release/match.pickle").read_bytes())
    view = match.view()
    assert (match.seat, view.seat, view.prompt, len(view.hand), len(view.events)) == (1, 1, "suggest", 6, 1)
    assert view.choices == view.ask["choices"] and view.odds()[1][view.hand[0]] == 1
    assert match.story(1) == [
        "Scarlet (seat 0) suggests Miss Scarlet, Candlestick, Hall; Mustard shows Miss Scarlet"
    ]
    assert match.copy().winner is None and len(match.solution) == 3

    notepad = dg.Notepad({"Ann": 9, "Bo": 9})
    notepad.add("has", player="Bo", card="Rope")
    assert notepad.why("Ann", "rope") == dg.Cell(0.0, False, ["Bo has the Rope."])
    notepad.add("has", player="Ann", card="Rope")
    with pytest.raises(
        ValueError, match="so one of them is wrong:\n  Entry 1: Bo has the Rope.\n  Entry 2: Ann"
    ):
        notepad.analyse()


def test_environments_keep_their_spaces():
    assert (len(envs.ACTIONS), envs.ACTIONS[:3]) == (874, ("pass", "roll", "no-roll"))
    env = envs.clue_env(bots={1: "tracker"})
    assert env.possible_agents == ["player_0", "player_2"]
    assert env.observation_space("player_0")["observation"].shape == (957,)
    assert envs.MastermindEnv().reset(seed=1)[0].shape == (10, 6)
