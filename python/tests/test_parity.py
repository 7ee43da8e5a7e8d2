"""What the command has, from Python."""

import multiprocessing
import pickle
import subprocess
import sys
from pathlib import Path

import deduce_games as dg
import gymnasium
import numpy as np
import pytest
from deduce_games import envs


def test_other_rules():
    assert dg.score("1234", "1325", replies="positions") == "BWW-"
    rows = [("2556", 0), ("3254", 0), ("6515", 1), ("1252", 2), ("5333", 1)]
    assert dg.hint(rows, replies="black").guess == "1312"
    best = dg.strategy("optimal", replies="positions")
    assert best.total == 4211 and best.root.replies["BW--"].guess
    assert dg.strategy("optimal", hard=True).total == 5660
    assert dg.dodge(["1122"]) == [(0, 0)]
    assert dg.review("123", ["321"], pegs=3, replies="positions")[0].marks == "WBW"
    with pytest.raises(TypeError, match="colours"):
        dg.hint(colours=7)


def test_ranks_parts_checkpoints_and_proofs(tmp_path):
    assert dg.rank(top=1) == [dg.Ranked("1123", 5625, True)]
    parts = [tmp_path / f"{number}.json" for number in (1, 2)]
    for number, file in enumerate(parts, 1):
        dg.part(number, 2, file, colors=5)
    with pytest.raises(ValueError, match="missing"):
        dg.strategy("optimal", colors=5, merge=parts[:1])
    assert dg.strategy("optimal", colors=5, merge=parts, proof=tmp_path / "proof").proven
    assert dg.check(tmp_path / "proof").total == 2463
    (tmp_path / "proof").write_text((tmp_path / "proof").read_text().replace("total 2463", "total 2462"))
    with pytest.raises(ValueError, match="nothing is proven"):
        dg.check(tmp_path / "proof")
    dg.strategy("optimal", colors=4, checkpoint=tmp_path / "saved.json")
    with pytest.raises(ValueError):
        dg.strategy("optimal", colors=3, checkpoint=tmp_path / "saved.json")
    assert dg.strategy("optimal", max_guesses="fewest").total == 5626


def test_arenas():
    def first_that_fits(rows):
        return dg.candidates(rows, colors=4)[0]

    ours, built_in, best = dg.mastermind_arena([first_that_fits, "first-consistent", "optimal"], colors=4)
    assert ours.total == built_in.total > best.total == 905 and best.over_optimum == 0
    with pytest.raises(ZeroDivisionError):
        dg.mastermind_arena([lambda rows: 1 / 0])
    assert dg.compare("random", "tracker", ["sensible"] * 2, games=30, seed=1).better == 1


def test_puzzles_and_reviews(tmp_path):
    (puzzle,) = dg.puzzle(3, seed=1, sheet=tmp_path / "sheet.html")
    assert dg.candidates(puzzle.rows) == [puzzle.secret] and dg.explain(puzzle.rows).steps == puzzle.steps
    assert "Answers" in (tmp_path / "sheet.html").read_text(encoding="utf-8")
    (case,) = dg.clue_puzzle(2, seed=1)
    assert list(case.notepad.analyse().solution.values()) == case.solution
    assert case.notepad.why("envelope", case.solution[0]).steps and case.notepad.review().provable_after
    match = dg.Match(seed=1)
    match.play_bots("tracker", 1)
    assert match.review(match.winner).was_a_guess is False


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks safely")
def test_a_forked_child_works_and_sends_its_strategy_back():
    total = dg.strategy("optimal").total
    with multiprocessing.get_context("fork").Pool(1) as pool:
        strategy = pool.apply_async(dg.strategy, ["optimal"]).get(120)
        scores = pool.apply_async(dg.mastermind_arena, [["knuth"]]).get(120)
    assert (strategy.total, strategy.proven, strategy.root.guess, scores[0].total) == (
        total,
        True,
        "1123",
        5801,
    )


@pytest.mark.parametrize("game", ["speed", "full", "race"])
def test_every_view_of_a_game_can_be_pickled(game):
    match = dg.Match(game, seed=2)
    for step in range(41):
        if step == 40:
            match.play_bots("sensible", 1)
        for view in (match.view(0), match.view(1)):
            copy = pickle.loads(pickle.dumps(view))
            assert copy.ask == view.ask and (game == "race" or copy.odds() == view.odds())
        if match.seat is not None:
            choices = [choice for choice in match.view().choices if not choice.startswith("accuse")]
            match.play(choices[step * 7 % len(choices)])


def test_one_name_is_not_a_table():
    with pytest.raises(TypeError, match="list of names"):
        dg.Notepad("Amy")


def test_the_registered_environment_draws_each_step(capsys):
    env = gymnasium.make("Deduce/Mastermind-v0", render_mode="human")
    env.reset(seed=1)
    env.step(np.array([0, 0, 1, 1]))
    assert capsys.readouterr().out.startswith("1122: ")
    table = envs.clue_env(bots={0: "random", 1: "random"}, render_mode="human")
    table.reset(seed=1)
    table.step(int(table.observe("player_2")["action_mask"].argmax()))
    assert "suggests" in capsys.readouterr().out and not any(table.truncations.values())


def test_the_limit_of_rounds_truncates():
    env, passing = envs.clue_env("full", 3), envs.ACTIONS.index("pass")
    env.reset(seed=1)
    while env.match.seat is not None:
        mask = env.observe(env.agent_selection)["action_mask"]
        env.step(passing if mask[passing] else int(mask.argmax()))
    assert all(env.truncations.values()) and all(env.terminations.values())


def test_the_trained_agent_beats_random():
    example = Path(__file__).parents[2] / "examples" / "train_agent.py"
    assert "beyond chance" in subprocess.check_output([sys.executable, example], text=True)


def test_a_proof_or_a_sheet_never_costs_another_file(tmp_path):
    path = tmp_path / "file"
    dg.strategy("optimal", pegs=2, colors=3, proof=path)
    with pytest.warns(UserWarning, match="file.kept-1"):
        dg.strategy("optimal", pegs=2, colors=4, proof=path)
    with pytest.warns(UserWarning, match="file.kept-2"):
        dg.puzzle(1, seed=1, sheet=path)
    assert [dg.check(tmp_path / f"file.kept-{number}").total for number in (1, 2)] == [21, 45]
