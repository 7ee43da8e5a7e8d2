"""Matches of Clue, what a seat sees of one, and the arena."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, fields
from typing import Any

from . import _native
from ._notepad import Review
from ._rules import seed_or_fresh


@dataclass(frozen=True)
class _Final:
    """What a pickle keeps of the view of a race or of a finished game, from which no deals can be drawn."""

    grid: list[list[float]] | None

    def odds(self) -> list[list[float]]:
        if self.grid is None:
            raise ValueError("a race has no cards")
        return self.grid

    def sample(self, count: int, seed: int) -> list[_native.Match]:
        self.odds()
        raise ValueError("the game is over")


class View:
    """All that one seat can see, and nothing else. It can be pickled.

    `prompt` is "declare", "move", "suggest", "show" or "accuse", or None if the seat is not asked. `choices`
    are its legal answers. `ask` has these and all other keys that a `stdio:` program is sent.
    """

    def __init__(self, native: _native.View) -> None:
        self._native: _native.View | _Final = native
        self.ask: dict[str, Any] = json.loads(native.to_json())
        self.seat: int = self.ask["seat"]
        self.prompt: str | None = self.ask["prompt"]
        self.choices: list[str] = self.ask["choices"]
        self.hand: list[str] = self.ask.get("hand", [])
        self.events: list[dict[str, Any]] = self.ask.get("events", [])

    def __getstate__(self) -> dict[str, Any]:
        native = self._native
        if isinstance(native, _Final):
            return self.__dict__
        match = native.stand_in()
        state = Match._of(match) if match else _Final(native.odds() if self.hand else None)
        return {**self.__dict__, "_native": state}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        if isinstance(state["_native"], Match):
            self._native = state["_native"]._native.view(self.seat)

    def odds(self) -> dict[int | str, dict[str, float]]:
        """The exact odds of every card, by seat or "envelope", with all deals that fit equally likely."""
        grid = self._native.odds()
        cards = [card for category in self.ask["cards"] for card in category]
        holders: list[int | str] = [*range(self.ask["players"]), "envelope"]
        return {holder: dict(zip(cards, row, strict=True)) for holder, row in zip(holders, grid, strict=True)}

    def sample(self, count: int, seed: int | None = None) -> list[Match]:
        """Matches that look just like this one from here, with deals drawn uniformly. They can be played on.

        While another seat chooses a card to show, a deal that gives it no choice has that card shown already.
        """
        return [Match._of(native) for native in self._native.sample(count, seed_or_fresh(seed))]


class Match:
    """A game of "speed", "full" or "race", played one choice at a time. It can be copied and pickled.

    A race has six players, and the others have three unless `players` says otherwise.
    """

    def __init__(self, game: str = "speed", players: int | None = None, seed: int | None = None) -> None:
        count = (6 if game == "race" else 3) if players is None else players
        # Seven are enough to be refused.
        self._native = _native.Match(
            game, [f"seat {seat}" for seat in range(min(count, 7))], seed_or_fresh(seed)
        )

    @staticmethod
    def _of(native: _native.Match) -> Match:
        match = Match.__new__(Match)
        match._native = native
        return match

    def __getstate__(self) -> str:
        return self._native.to_json()

    def __setstate__(self, state: str) -> None:
        self._native = _native.Match.from_json(state)

    def copy(self) -> Match:
        """A match of its own, which rolls what this one would have rolled."""
        return Match._of(self._native.copy())

    __copy__ = copy

    @property
    def seat(self) -> int | None:
        """Who must choose next, from 0, or None once the game is over."""
        return self._native.seat

    @property
    def winner(self) -> int | None:
        """Who won, if anybody has."""
        return self._native.winner

    @property
    def solution(self) -> list[str] | None:
        """The envelope's cards, except in a race."""
        return self._native.solution

    def view(self, seat: int | None = None) -> View:
        """What `seat` sees: by default the one that must choose, or the first once the game is over."""
        return View(self._native.view((self.seat or 0) if seat is None else seat))

    def play(self, choice: str) -> None:
        """Plays one of the awaited seat's `choices`. One that is refused changes nothing."""
        self._native.play(choice)

    def play_bots(self, bots: str | Mapping[int, str], seed: int | None = None) -> None:
        """Lets built-in bots play, in every seat or by seat, until the game is over or another seat is awaited."""
        seats = range(self._native.players)
        names = dict.fromkeys(seats, bots) if isinstance(bots, str) else bots
        if not isinstance(names, Mapping) or not set(names) <= set(seats):
            raise ValueError(f"bots is a name, or a dict of names by seat from 0 to {seats[-1]}")
        self._native.play_bots([names.get(seat) for seat in seats], seed_or_fresh(seed))

    def review(self, seat: int) -> Review:
        """How well `seat` has played, from its own view alone."""
        return Review(**json.loads(self._native.review(seat)))

    def story(self, seat: int | None = None) -> list[str]:
        """The game so far in words, as `seat` saw it, or else with every card."""
        return self._native.story(seat)


Bot = Callable[[View], str]


@dataclass(frozen=True)
class Standing:
    """One player's results. `rank` is 1 plus the number of players that are better by more than chance explains."""

    name: str
    games: int
    wins: int
    win_rate: float
    interval: tuple[float, float]
    rank: int
    forfeits: int
    first_foul: str | None


def _standing(row: dict[str, Any]) -> Standing:
    row["interval"] = row["win_rate_low"], row["win_rate_high"]
    return Standing(*(row[field.name] for field in fields(Standing)))


def _entered(player: str | Bot) -> tuple[str, Callable[[_native.View], str] | None]:
    if isinstance(player, str):
        return player, None
    return getattr(player, "__name__", type(player).__name__), lambda view: player(View(view))


def arena(
    players: Iterable[str | Bot], game: str = "speed", games: int = 600, seed: int | None = None
) -> list[Standing]:
    """A tournament of built-in bots, by name, and functions that take a `View` and give one of its choices.

    A choice that breaks a rule forfeits that game, and an exception ends the run. With a function among the
    players, games are played one at a time and in order.
    """
    return [_standing(row) for row in _held(_native.arena, players, game, games, seed)]


def _held(
    kind: Callable[..., str], players: Iterable[str | Bot], game: str, games: int, seed: int | None
) -> Any:
    entered = [_entered(player) for player in players]
    threads = 1 if any(choose for _, choose in entered) else os.cpu_count() or 1
    return json.loads(kind(entered, (game, games, seed_or_fresh(seed), threads)))


@dataclass(frozen=True)
class Comparison:
    """The first's win rate less the second's. `better` is 0 or 1 only if `p_value` is at most 0.05."""

    players: list[Standing]
    difference: float
    interval: tuple[float, float]
    won_alone: list[int]
    p_value: float
    better: int | None


def compare(
    first: str | Bot,
    second: str | Bot,
    rivals: Iterable[str | Bot] = (),
    game: str = "speed",
    games: int = 600,
    seed: int | None = None,
) -> Comparison:
    """Two players on the same seats, dice and deals. With cards, it takes at least two `rivals`."""
    found = _held(_native.compare, [first, second, *rivals], game, games, seed)
    found["players"] = [_standing(row) for row in found["players"]]
    return Comparison(**{**found, "interval": tuple(found["interval"])})
