import numpy as np
import pytest
from deduce_games import envs
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

TABLES = [
    {"game": "speed", "players": 3},
    {"game": "full", "players": 4},
    {"game": "race"},
    {"game": "speed", "players": 5, "bots": {0: "tracker", 3: "random"}},
]


@pytest.mark.parametrize("table", TABLES)
def test_pettingzoos_own_tests(table):
    api_test(envs.clue_env(**table), num_cycles=200)
    seed_test(lambda: envs.clue_env(**table), num_cycles=100)


def test_gymnasiums_own_test():
    check_env(envs.MastermindEnv(pegs=4, colors=6, render_mode="ansi"), skip_render_check=True)


def test_mastermind_ends_with_the_secret():
    env = envs.MastermindEnv(pegs=1, colors=10, render_mode="ansi")
    for seed in range(30):
        env.reset(seed=seed)
        steps = (env.step(np.array([color])) for color in range(10))
        rows, reward, *_ = next(step for step in steps if step[2])
        assert reward == 0 and rows[:, 1].sum() == 1 and env.render().endswith("1 correct, 0 misplaced")


@pytest.mark.parametrize("game", ["speed", "full"])
def test_an_observation_is_the_same_in_deals_that_look_the_same(game):
    real, other = envs.clue_env(game, 4), envs.clue_env(game, 4)
    real.reset(seed=5)
    rng, other_solutions, other_observations = np.random.default_rng(0), 0, 0
    for step in range(60):
        for seat, agent in enumerate(real.agents):
            other.reset(options={"match": real.match.view(seat).sample(1, seed=step)[0]})
            # Another seat's choice of cards is not this one's to see, and the drawn deal may leave it none.
            if len(other.match.story()) == len(real.match.story()):
                seen, imagined = real.observe(agent), other.observe(agent)
                assert all(np.array_equal(seen[key], imagined[key]) for key in seen)
                other_solutions += other.match.solution != real.match.solution
                rival = real.agents[seat - 1]
                other_observations += not np.array_equal(
                    real.observe(rival)["observation"], other.observe(rival)["observation"]
                )
        legal = np.flatnonzero(real.observe(real.agent_selection)["action_mask"])
        assert sorted(envs.ACTIONS[number] for number in legal) == sorted(real.match.view().choices)
        real.step(0 if real.match.view().prompt == "accuse" else rng.choice(legal[:9]))
    assert min(other_solutions, other_observations) > 50


def test_a_forbidden_action_changes_nothing():
    env = envs.clue_env(render_mode="ansi")
    env.reset(seed=1)
    for action in [envs.ACTIONS.index("roll"), 10**6, -1]:
        with pytest.raises(ValueError):
            env.step(action)
    assert env.render() == ""
