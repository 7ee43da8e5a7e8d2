"""Whole strategies of Mastermind, and their proofs."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal

from . import _native
from ._rules import Reply, Rules, Variant, size_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

Path = str | PathLike[str]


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
        self.pegs, self.colors, self.repeats, self.replies, self.hard, self.free_guesses = tree.size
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
    def load(path: Path) -> Strategy:
        """Reads a file of `save`, or of `deduce mastermind strategy --out`."""
        return Strategy(_native.load_tree(path))

    def save(self, path: Path) -> None:
        """Writes it as JSON, in place of any file that is there."""
        _native.save_text(path, self._tree.to_json())


def _job(max_guesses: int | str | None, **settings: Any) -> dict[str, Any]:
    fewest = max_guesses == "fewest"
    return {
        "effort": None,
        "merge": [],
        "proof": None,
        "max_guesses": 1 if fewest else max_guesses,
        "fewest": fewest,
        **settings,
    }


def strategy(
    name: str = "auto",
    *,
    pegs: int = 4,
    colors: int = 6,
    repeats: bool = True,
    first: str | None = None,
    max_guesses: int | Literal["fewest"] | None = None,
    effort: int | None = None,
    memory: int | None = None,
    checkpoint: Path | None = None,
    merge: Iterable[Path] = (),
    proof: Path | None = None,
    **rules: Unpack[Variant],
) -> Strategy:
    """Plays every secret with a strategy.

    The names are auto, knuth, most-parts, expected-size, entropy, first-consistent, search, optimal and
    least-worst-case.
    `memory` is in bytes. A run resumes from its `checkpoint`. `merge` takes the files of `part`, which had the same
    keywords. `proof` is a file to write, for `check`.
    """
    if isinstance(merge, (str, PathLike)):
        raise TypeError("merge takes a list of files")
    job = _job(
        max_guesses,
        name=name,
        first=first,
        effort=effort,
        memory=memory,
        checkpoint=checkpoint,
        merge=list(merge),
        proof=proof,
    )
    return Strategy(_native.build_tree(size_of(rules, pegs, colors, repeats), job))


def part(
    number: int,
    of: int,
    checkpoint: Path,
    *,
    first: str | None = None,
    max_guesses: int | None = None,
    memory: int | None = None,
    **rules: Unpack[Rules],
) -> None:
    """Does one share of the proof of an optimum, counted from 1, and keeps it in `checkpoint`."""
    job = _job(max_guesses, name="optimal", first=first, memory=memory, checkpoint=checkpoint)
    _native.prove_part(size_of(rules), job, f"{number}/{of}")


@dataclass(frozen=True)
class Theorem:
    """What a proof shows: the least `total` under these rules, or None if no strategy keeps to `max_guesses`."""

    pegs: int
    colors: int
    repeats: bool
    first: str | None
    max_guesses: int | None
    total: int | None
    claims: int
    replies: str = "counts"
    hard: bool = False
    free_guesses: bool = False


def check(path: Path) -> Theorem:
    """Checks a proof, and raises `ValueError` unless it holds."""
    return Theorem(**json.loads(_native.check_proof(path)))
