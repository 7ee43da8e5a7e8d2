import _thread
import signal
import subprocess
import sys
import threading

import deduce_games as dg
import pytest
from deduce_games import envs


def test_the_interface():
    assert dg.score("1234", "1325") == (1, 2)
    assert dg.hint([("1122", (0, 1))], pegs=4, colors=6).remaining == 256
    assert len(dg.candidates([("1122", (0, 1))])) == 256
    assert dg.hint([("1122", (1, 0))], strategy="knuth").guess == "1344"
    assert [grade.after for grade in dg.review("3632", ["1122", "3632"])] == [256, 1]
    best = dg.strategy("optimal", pegs=4, colors=6)
    assert (best.total, best.proven, best.secrets) == (5625, True, 1296)


@pytest.mark.parametrize("pegs, colors, step", [(1, 10, 1), (4, 4, 1), (8, 2, 3), (5, 10, 777)])
def test_a_matrix_has_the_plain_scores(pegs, colors, step):
    secrets = dg.candidates(pegs=pegs, colors=colors)[::step]
    guesses = secrets[::3]
    correct, misplaced = dg.score_matrix(guesses, secrets)
    for row, guess in enumerate(guesses):
        assert list(zip(correct[row], misplaced[row], strict=True)) == [
            dg.score(code, guess) for code in secrets
        ]
    assert dg.score_matrix(guesses, []).shape == (2, len(guesses), 0)


def test_a_tree_is_walked_saved_and_loaded_by_both_the_package_and_the_command(tmp_path):
    dg.strategy("knuth").save(tmp_path / "knuth.json")
    loaded = dg.Strategy.load(tmp_path / "knuth.json")
    assert (loaded.total, loaded.root.guess, loaded.root.replies[1, 0].guess) == (5801, "1122", "1344")
    command = [sys.executable, "-m", "deduce_games", "mastermind", "verify", tmp_path / "knuth.json"]
    assert "5,801" in subprocess.check_output(command, text=True)
    assert subprocess.run([*command[:3], "nonsense"], capture_output=True, check=False).returncode == 2
    assert dg.strategy("entropy", first="6655").root.guess == "6655"


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: dg.score("123", "1234"), "equally long"),
        (lambda: dg.score("12x4", "1234"), '"12x4"'),
        (lambda: dg.score_matrix(["1"], ["12"]), "equally long"),
        (lambda: dg.hint(pegs=9), "pegs"),
        (lambda: dg.hint([("1177", (0, 0))]), "row 1: peg 3"),
        (lambda: dg.hint([("1122", (9, 9))]), "row 1 isn't possible with 4 pegs"),
        (lambda: dg.hint([("1122", (0, 0)), ("1111", (1, 0))]), "row 1, row 2"),
        (lambda: dg.candidates(pegs=8, colors=10), "at most"),
        (lambda: dg.strategy("best"), "one of auto"),
        (lambda: dg.strategy("optimal", max_guesses=3), "within 3"),
        (lambda: dg.strategy("optimal", max_guesses=300), "from 1 to 255"),
        (lambda: dg.strategy("search", effort=0), "at least 1"),
        (lambda: dg.hint([("1122", (0, 1))], turns=1), "leaves no guess"),
        (lambda: dg.Match().play_bots({7: "tracker"}), "from 0 to 2"),
        (lambda: envs.clue_env(bots={1: "nosuch"}), "nosuch"),
        (lambda: envs.clue_env().step(0), "call reset"),
        (lambda: envs.clue_env().reset(options={"match": dg.Match(players=5)}), "5 players"),
        (lambda: dg.Strategy.load("nowhere.json"), "cannot read nowhere.json"),
    ],
)
def test_bad_input_is_a_value_error(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize(
    "call",
    [lambda: dg.strategy("optimal", pegs=5, colors=8), lambda: dg.arena(["champion"] * 3, games=10**9)],
)
def test_a_long_call_lets_other_threads_run_and_heeds_ctrl_c(call):
    # A background job starts with Ctrl-C ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.3, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        call()


def test_the_least_worst_case_is_proven_and_its_tree_enters_the_arena():
    tree = dg.strategy("least-worst-case", colors=5)
    assert (tree.max, tree.proven) == (5, True)
    [score] = dg.mastermind_arena([tree], colors=5)
    assert (score.total, score.forfeits) == (tree.total, 0)
    with pytest.raises(ValueError, match="5 colours"):
        dg.mastermind_arena([tree])
