"""Mastermind. A code is a string of digits such as "1122", where "0" is the tenth colour."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._rules import Replies, Reply, Rows, Rules, Variant, listed, size_of

if TYPE_CHECKING:
    from typing_extensions import Unpack


def score(secret: str, guess: str, *, replies: Replies = "counts") -> Reply:
    """The correct and the misplaced pegs, or the reply of another kind."""
    return _native.score(secret, guess, replies)


def score_matrix(guesses: Iterable[str], secrets: Iterable[str]) -> NDArray[np.uint8]:
    """The correct pegs and the misplaced ones, as an array of the shape (2, guesses, secrets)."""
    if isinstance(guesses, str) or isinstance(secrets, str):
        raise TypeError("score_matrix takes two lists of codes, and score takes two codes")
    rows, columns = list(guesses), list(secrets)
    return np.frombuffer(_native.score_matrix(rows, columns), np.uint8).reshape(2, len(rows), len(columns))


def candidates(
    rows: Rows = (), *, pegs: int = 4, colors: int = 6, repeats: bool = True, **rules: Unpack[Variant]
) -> list[str]:
    """The codes that fit `rows`, each a guess and its reply. At most ten million are listed."""
    return _native.candidates(size_of(rules, pegs, colors, repeats), listed(rows))


@dataclass(frozen=True)
class Hint:
    """The next guess. `candidates` lists the remaining codes if there are at most twelve."""

    guess: str
    remaining: int
    can_win: bool
    candidates: list[str] | None


class _Default(int):
    """A number that can be told from the same one as a caller gave it."""


_USUAL_TURNS = _Default(10)


def hint(
    rows: Rows = (),
    *,
    pegs: int = 4,
    colors: int = 6,
    repeats: bool = True,
    strategy: str = "auto",
    turns: int | None = _USUAL_TURNS,
    **rules: Unpack[Variant],
) -> Hint:
    """What to play after `rows`, in a game of `turns` guesses in all: usually ten, and more under some rules."""
    size = size_of(rules, pegs, colors, repeats)
    limit = _native.usual_turns(size) if turns is _USUAL_TURNS else turns
    return Hint(**json.loads(_native.hint(size, listed(rows), strategy, limit)))


@dataclass(frozen=True)
class Grade:
    """One guess of a game. `cost` is the guesses lost by the choice, and `luck` those saved by the reply."""

    guess: str
    correct: int
    misplaced: int | None
    before: int
    after: int
    contradicts: int | None
    better: str | None
    cost: float
    luck: float
    exact: bool
    marks: str | None = None


def review(
    secret: str,
    guesses: Iterable[str],
    *,
    pegs: int = 4,
    colors: int = 6,
    repeats: bool = True,
    **rules: Unpack[Variant],
) -> list[Grade]:
    """The skill and the luck in each guess."""
    grades = json.loads(_native.review(size_of(rules, pegs, colors, repeats), secret, list(guesses)))
    return [Grade(**grade) for grade in grades["guesses"]]


@dataclass(frozen=True)
class Ranked:
    """A guess, and the least total of guesses from here on if it is played."""

    guess: str
    total: int
    can_win: bool


def rank(rows: Rows = (), *, top: int | None = None, **rules: Unpack[Rules]) -> list[Ranked]:
    """Each different guess after `rows`, best first. With `top`, only so many, which is far quicker."""
    return [
        Ranked(**ranked) for ranked in json.loads(_native.rank(size_of(rules), listed(rows), top))["guesses"]
    ]


def dodge(guesses: Iterable[str], **rules: Unpack[Rules]) -> list[Reply]:
    """The replies of a codemaker who has no secret, and keeps as many codes possible as it can."""
    return _native.dodge(size_of(rules), list(guesses))
