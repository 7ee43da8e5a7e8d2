"""The package beside NumPy and beside PettingZoo's tic-tac-toe, in one run. It needs pygame."""

import time
import timeit
from typing import Any

import deduce_games as dg
import numpy as np
from deduce_games import envs
from numpy.typing import NDArray
from pettingzoo.classic.tictactoe import tictactoe


def numpy_scores(pegs: NDArray[np.uint8], colors: int) -> NDArray[np.uint8]:
    counts = (pegs[:, :, None] == np.arange(colors)).sum(axis=1, dtype=np.uint8)
    correct = (pegs[:, None] == pegs[None]).sum(axis=2, dtype=np.uint8)
    return np.stack(
        [correct, np.minimum(counts[:, None], counts[None]).sum(axis=2, dtype=np.uint8) - correct]
    )


def compare_scoring(pegs: int, colors: int) -> None:
    codes = dg.candidates(pegs=pegs, colors=colors)
    array = np.array([[int(digit) - 1 for digit in code] for code in codes], np.uint8)
    assert np.array_equal(dg.score_matrix(codes, codes), numpy_scores(array, colors))
    ours = min(timeit.repeat(lambda: dg.score_matrix(codes, codes), number=1, repeat=3))
    theirs = min(timeit.repeat(lambda: numpy_scores(array, colors), number=1, repeat=3))
    print(
        f"{pegs}x{colors} matrix: {ours * 1e3:.1f} ms, NumPy {theirs * 1e3:.0f} ms: {theirs / ours:.0f} times"
    )


def steps_a_second(env: Any) -> float:
    """Random legal play, with an observation before each step."""
    rng, steps, started = np.random.default_rng(0), 0, time.perf_counter()
    while steps < 30_000:
        env.reset(seed=steps)
        for _ in env.agent_iter():
            seen, _, is_over, is_cut_off, _ = env.last()
            env.step(None if is_over or is_cut_off else rng.choice(np.flatnonzero(seen["action_mask"])))
            steps += 1
    return steps / (time.perf_counter() - started)


compare_scoring(4, 6)
compare_scoring(4, 9)
print(f"steps a second: Speed Clue {steps_a_second(envs.clue_env()):.0f}")
print(f"tic-tac-toe: {steps_a_second(tictactoe.env()):.0f}")  # type: ignore[no-untyped-call]
print(f"without its wrappers: {steps_a_second(tictactoe.raw_env()):.0f}")
