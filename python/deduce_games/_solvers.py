"""The Mastermind arena."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING

from . import _native
from ._rules import Reply, Rules, seed_or_fresh, size_of
from ._strategy import Strategy

if TYPE_CHECKING:
    from typing_extensions import Unpack

Solver = Callable[[list[tuple[str, Reply]]], str]


@dataclass(frozen=True)
class Score:
    """One solver's results. A forfeit counts as one guess more than the limit."""

    name: str
    total: int
    mean: float
    max: int
    over_optimum: int | None
    rank: int
    forfeits: int


def _entered(player: str | Strategy | Solver) -> tuple[str, Solver | _native.Tree | None]:
    if isinstance(player, str):
        return player, None
    if isinstance(player, Strategy):
        return "saved", player._tree
    return getattr(player, "__name__", type(player).__name__), player


def mastermind_arena(
    players: Iterable[str | Strategy | Solver],
    *,
    secrets: int | None = None,
    turns: int | None = None,
    seed: int | None = None,
    **rules: Unpack[Rules],
) -> list[Score]:
    """Strategies, by name or as a whole `Strategy`, and functions, all on the same secrets.

    A function takes the rows so far and gives a guess. It is asked once for each position.
    An exception in it ends the run.
    """
    entered = [_entered(player) for player in players]
    rows = json.loads(_native.mastermind_arena(size_of(rules), entered, secrets, turns, seed_or_fresh(seed)))
    return [Score(*(row[field.name] for field in fields(Score))) for row in rows]
