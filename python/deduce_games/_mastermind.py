"""Mastermind. A code is a string of digits such as "1122", where "0" is the tenth colour."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from os import PathLike

import numpy as np
from numpy.typing import NDArray

from . import _native

Reply = tuple[int, int]
Rows = Iterable[tuple[str, Reply]]


def _listed(rows: Rows) -> list[tuple[str, Reply]]:
    return [(guess, (correct, misplaced)) for guess, (correct, misplaced) in rows]


def score(secret: str, guess: str) -> Reply:
    """The correct and the misplaced pegs."""
    return _native.score(secret, guess)


def score_matrix(guesses: Iterable[str], secrets: Iterable[str]) -> NDArray[np.uint8]:
    """The correct pegs and the misplaced ones, as an array of the shape (2, guesses, secrets)."""
    if isinstance(guesses, str) or isinstance(secrets, str):
        raise TypeError("score_matrix takes two lists of codes, and score takes two codes")
    rows, columns = list(guesses), list(secrets)
    return np.frombuffer(_native.score_matrix(rows, columns), np.uint8).reshape(2, len(rows), len(columns))


def candidates(rows: Rows = (), *, pegs: int = 4, colors: int = 6, repeats: bool = True) -> list[str]:
    """The codes that fit `rows`, each a guess and its reply. At most ten million are listed."""
    return _native.candidates((pegs, colors, repeats), _listed(rows))


@dataclass(frozen=True)
class Hint:
    """The next guess. `candidates` lists the remaining codes if there are at most twelve."""

    guess: str
    remaining: int
    can_win: bool
    candidates: list[str] | None


def hint(
    rows: Rows = (),
    *,
    pegs: int = 4,
    colors: int = 6,
    repeats: bool = True,
    strategy: str = "auto",
    turns: int | None = 10,
) -> Hint:
    """What to play after `rows`, in a game of `turns` guesses in all."""
    return Hint(**json.loads(_native.hint((pegs, colors, repeats), _listed(rows), strategy, turns)))


@dataclass(frozen=True)
class Grade:
    """One guess of a game. `cost` is the guesses lost by the choice, and `luck` those saved by the reply."""

    guess: str
    correct: int
    misplaced: int
    before: int
    after: int
    contradicts: int | None
    better: str | None
    cost: float
    luck: float
    exact: bool


def review(
    secret: str, guesses: Iterable[str], *, pegs: int = 4, colors: int = 6, repeats: bool = True
) -> list[Grade]:
    """The skill and the luck in each guess."""
    grades = json.loads(_native.review((pegs, colors, repeats), secret, list(guesses)))
    return [Grade(**grade) for grade in grades["guesses"]]


@dataclass(frozen=True)
class Node:
    """One guess of a strategy. `path` is the replies that lead to it."""

    _tree: _native.Tree = field(repr=False)
    path: tuple[Reply, ...]

    @property
    def guess(self) -> str:
        """What is played here."""
        return self._tree.guess_after(self.path)

    @property
    def replies(self) -> dict[Reply, Node]:
        """Where each reply leads. The winning one has no entry."""
        return {reply: Node(self._tree, (*self.path, reply)) for reply in self._tree.replies_after(self.path)}


class Strategy:
    """A whole tree, checked against every secret. `strategy` and `Strategy.load` give one."""

    def __init__(self, tree: _native.Tree) -> None:
        self._tree = tree
        self.pegs, self.colors, self.repeats = tree.size
        self.root = Node(tree, ())
        self.proven = tree.proven
        # How many secrets take 1 guess, 2, and so on.
        self.lengths = tree.lengths
        self.secrets = sum(self.lengths)
        self.total = sum(guesses * secrets for guesses, secrets in enumerate(self.lengths, 1))
        self.mean = self.total / self.secrets
        self.max = len(self.lengths)

    def __repr__(self) -> str:
        return f"<Strategy for {self.pegs}x{self.colors}: total {self.total}, worst case {self.max}>"

    @staticmethod
    def load(path: str | PathLike[str]) -> Strategy:
        """Reads a file of `save`, or of `deduce mastermind strategy --out`."""
        return Strategy(_native.load_tree(path))

    def save(self, path: str | PathLike[str]) -> None:
        """Writes it as JSON, in place of any file that is there."""
        _native.save_text(path, self._tree.to_json() + "\n")


def strategy(
    name: str = "auto",
    *,
    pegs: int = 4,
    colors: int = 6,
    repeats: bool = True,
    first: str | None = None,
    max_guesses: int | None = None,
    effort: int | None = None,
) -> Strategy:
    """Plays every secret: with auto, knuth, most-parts, expected-size, entropy, first-consistent, search or optimal."""
    return Strategy(_native.build_tree((pegs, colors, repeats), name, first, max_guesses, effort))
