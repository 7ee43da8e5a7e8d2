import copy
import pickle
import random
import subprocess
import sys
from pathlib import Path

import deduce_games as dg
import pytest

ROOT = Path(__file__).parents[2]


def test_a_notepad_is_built_entry_by_entry_saved_and_loaded(tmp_path):
    notepad = dg.Notepad({"Ann": 9, "Bo": 9})
    notepad.suggestion("Ann", ["plum", "rope", "hall"], refuted_by="Bo", shown="rope")
    with pytest.raises(ValueError, match="Zed"):
        notepad.add("has", player="Zed", card="Knife")
    notepad.save(tmp_path / "game.json")
    analysis = dg.Notepad.load(tmp_path / "game.json").analyse()
    assert analysis.exact and analysis.deals == 6 * 5 * 9 * 24310
    assert analysis.odds["envelope"]["Knife"] == pytest.approx(0.2)
    assert notepad.why("envelope", "rope").holds is False and len(notepad.why("Bo", "rope").reason) == 1
    notepad.add("has", player="Ann", card="Rope")
    with pytest.raises(ValueError, match="these entries contradict each other"):
        notepad.analyse()
    assert dg.Notepad.load(ROOT / "tests/fixtures/v1/notepad.json").analyse().advice["accusation"]["odds"] > 0


@pytest.mark.parametrize("game", ["speed", "full", "race"])
def test_copies_and_pickles_play_on_as_the_original_does(game):
    match = dg.Match(game, seed=3)
    for _ in range(7):
        match.play(match.view().choices[-1])
    with pytest.raises(ValueError):
        match.play("show Rope" if match.view().prompt != "show" else "pass")
    twins = [match.copy(), copy.deepcopy(match), pickle.loads(pickle.dumps(match)), match]
    for twin in twins:
        twin.play_bots("sensible", seed=1)
    assert match.winner is not None and all(twin.story() == match.story() for twin in twins)


@pytest.mark.parametrize("game", ["speed", "full"])
def test_drawn_deals_look_the_same_from_the_seat_and_have_the_exact_odds(game):
    match, rng, prompts = dg.Match(game, players=4, seed=2), random.Random(1), set()
    for step in range(70):
        view = match.view()
        prompts.add(view.prompt)
        assert all(world.view(view.seat).ask == view.ask for world in view.sample(3, seed=step))
        in_rooms = [choice for choice in view.choices if choice.endswith("V)")]
        match.play("pass" if view.prompt == "accuse" else rng.choice(in_rooms or view.choices))
    assert "show" in prompts
    view = match.view()
    solutions = [world.solution for world in view.sample(3000, seed=1)]
    for card, odds in view.odds()["envelope"].items():
        assert sum(card in solution for solution in solutions) / 3000 == pytest.approx(odds, abs=0.04)


def test_a_function_enters_the_arena():
    def cheat(view):
        return "no-roll"

    cheated, planner, *_ = dg.arena([cheat, "planner"], game="race", games=6, seed=1)
    assert (cheated.name, cheated.forfeits, planner.forfeits) == ("cheat", 6, 0)
    assert "no-roll" in cheated.first_foul
    with pytest.raises(ZeroDivisionError):
        dg.arena([lambda view: 1 / 0, "tracker", "tracker"])
    with pytest.raises(ValueError, match="at least three"):
        dg.arena(["tracker"])
    with pytest.raises(ValueError, match="no seat 5"):
        dg.Match().view(5)


def test_the_examples(tmp_path):
    subprocess.check_call([sys.executable, ROOT / "examples/guess_counts.py", tmp_path / "plot.png"])
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")
    lines = subprocess.check_output([sys.executable, ROOT / "examples/search_bot.py"], text=True).splitlines()
    assert [line.split()[-1] for line in lines] == ["1", "2", "2"]


def test_the_manual_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = (ROOT / "docs/python.md").read_text().split("```python")[1:]
    names = {}
    exec("".join(block.split("```")[0] for block in blocks), names)  # noqa: S102
    assert names["env"].match.winner is not None
