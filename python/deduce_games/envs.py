"""Environments for agents: PettingZoo's for Clue, and Gymnasium's for Mastermind. They need `deduce-games[envs]`."""

from __future__ import annotations

import random
from collections.abc import Mapping
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from . import _native
from ._clue import Match
from ._mastermind import score
from ._rules import size_of

__all__ = ["ACTIONS", "ClueEnv", "MastermindEnv", "clue_env"]

ACTIONS: tuple[str, ...] = tuple(_native.action_names())
"""The choice that each action's number stands for, in all three Clue games."""

_Observation = dict[str, NDArray[np.int8]]
_RENDER_MODES = ["ansi", "human"]


def _checked(render_mode: str | None) -> str | None:
    if render_mode not in [None, *_RENDER_MODES]:
        raise ValueError(f"a render mode is one of {', '.join(_RENDER_MODES)}")
    return render_mode


def _rendered(lines: list[str], render_mode: str | None) -> str | None:
    if render_mode == "human" and lines:
        print(*lines, sep="\n")
    return "\n".join(lines) if render_mode == "ansi" else None


class ClueEnv(AECEnv[str, _Observation, int | None]):
    """Clue, with an agent "player_N" for each seat that `bots` does not give to a built-in bot.

    At the end the winner gets 1, and the others -1. `match` is the game itself, with every card.
    At the limit of rounds, `truncations` are set as well as `terminations`.
    """

    metadata = {"name": "clue_v1", "render_modes": _RENDER_MODES, "is_parallelizable": False}  # noqa: RUF012

    def __init__(
        self,
        game: str = "speed",
        players: int | None = None,
        bots: Mapping[int, str] | None = None,
        render_mode: str | None = None,
    ) -> None:
        self.match = Match(game, players, seed=0)
        self.render_mode = _checked(render_mode)
        self._game = game
        self._players = self.match._native.players
        self._bots = dict(bots or {})
        if not set(self._bots) < set(range(self._players)):
            raise ValueError(f"bots take seats from 0 to {self._players - 1}, and leave at least one")
        # An unknown bot is refused now, and not at the first reset.
        self.match.copy().play_bots(self._bots, 0)
        self._random = random.Random()
        self.agents: list[str] = []
        self._seats = {f"player_{seat}": seat for seat in range(self._players) if seat not in self._bots}
        self.possible_agents = list(self._seats)
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(len(ACTIONS)) for agent in self._seats
        }
        self.observation_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 127, (_native.observation_size(),), np.int8),
                action_mask=spaces.Box(0, 1, (len(ACTIONS),), np.int8),
            )
            for agent in self._seats
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """An `observation` of small numbers, and an `action_mask`."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """A position in `ACTIONS`."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deals a new game, or goes on from `options["match"]`."""
        if seed is not None:
            self._random.seed(int(seed))
        given = (options or {}).get("match")
        if given and given._native.players != self._players:
            raise ValueError(f"that match has {given._native.players} players, and not {self._players}")
        self.match = given.copy() if given else Match(self._game, self._players, self._random.getrandbits(53))
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self._told = 0
        self.infos = {agent: {} for agent in self.agents}
        self._go_on()

    def observe(self, agent: str) -> _Observation:
        """Only what that agent's seat has seen."""
        observation, mask = self.match._native.observe(self._seats[agent])
        return {
            "observation": np.frombuffer(bytearray(observation), np.int8),
            "action_mask": np.frombuffer(bytearray(mask), np.int8),
        }

    def step(self, action: int | None) -> None:
        """Plays the selected agent's action. One that its mask forbids raises `ValueError`, and changes nothing."""
        if not self.agents:
            raise ValueError("no game is under way: call reset")
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None or action < 0:
            raise ValueError(f"there is no action {action}")
        self.match._native.play_number(action)
        self._go_on()

    def _go_on(self) -> None:
        if self._bots:
            self.match.play_bots(self._bots, self._random.getrandbits(53))
        if self.render_mode == "human":
            story = self.match.story()
            _rendered(story[self._told :], "human")
            self._told = len(story)
        seat, winner = self.match.seat, self.match.winner
        if seat is not None:
            self.agent_selection = f"player_{seat}"
            return
        self.terminations = dict.fromkeys(self.agents, True)
        self.truncations = dict.fromkeys(self.agents, self.match._native.is_cut_off)
        if winner is not None:
            self.rewards = {agent: 1.0 if self._seats[agent] == winner else -1.0 for agent in self.agents}
            self._accumulate_rewards()

    def render(self) -> str | None:
        """The game so far in words, with every card."""
        return _rendered(self.match.story(), self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""


def clue_env(
    game: str = "speed",
    players: int | None = None,
    bots: Mapping[int, str] | None = None,
    render_mode: str | None = None,
) -> ClueEnv:
    """An AEC environment of "speed", "full" or "race". `bots` is by seat, such as `{1: "tracker"}`."""
    return ClueEnv(game, players, bots, render_mode)


class MastermindEnv(gymnasium.Env[NDArray[np.int8], NDArray[np.int64]]):
    """Mastermind. An action is a colour for each peg, from 0. Each guess that misses gets -1.

    The observation has a row for each turn: the guess's colours from 1, and its correct and misplaced pegs.
    """

    metadata = {"render_modes": _RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self, pegs: int = 4, colors: int = 6, turns: int = 10, render_mode: str | None = None
    ) -> None:
        if turns < 1:
            raise ValueError("a game has at least one turn")
        self._size = size_of({}, pegs, colors)
        self._secret = _native.secret(self._size, 0)
        self._lines: list[str] = []
        self._rows = np.zeros((turns, pegs + 2), np.int8)
        self._is_over = True
        self.render_mode = _checked(render_mode)
        self.action_space = spaces.MultiDiscrete([colors] * pegs)
        self.observation_space = spaces.Box(0, max(pegs, colors), self._rows.shape, np.int8)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.int8], dict[str, Any]]:
        """Hides a new secret."""
        super().reset(seed=seed)
        self._secret = _native.secret(self._size, int(self.np_random.integers(2**53)))
        self._lines = []
        self._rows.fill(0)
        self._is_over = False
        return self._rows.copy(), {}

    def step(self, action: NDArray[np.int64]) -> tuple[NDArray[np.int8], float, bool, bool, dict[str, Any]]:
        """Plays a guess. The game ends with the secret, or with the last turn."""
        if self._is_over:
            raise ValueError("no game is under way: call reset")
        if not self.action_space.contains(np.asarray(action)):
            raise ValueError(f"a guess is {self._size[0]} colours, each from 0 to {self._size[1] - 1}")
        colors = [int(color) + 1 for color in action]
        guess = "".join(str(color % 10) for color in colors)
        correct, misplaced = score(self._secret, guess)
        self._rows[len(self._lines)] = [*colors, correct, misplaced]
        self._lines.append(f"{guess}: {correct} correct, {misplaced} misplaced")
        _rendered(self._lines[-1:], self.render_mode)
        has_won = guess == self._secret
        self._is_over = has_won or len(self._lines) == len(self._rows)
        return self._rows.copy(), 0.0 if has_won else -1.0, self._is_over, False, {}

    def render(self) -> Any:
        """The guesses so far, a line for each."""
        return _rendered(self._lines, self.render_mode)


gymnasium.register("Deduce/Mastermind-v0", entry_point="deduce_games.envs:MastermindEnv")
