"""Puzzles of both games, and what some rows of Mastermind force."""

from __future__ import annotations

import json
from dataclasses import dataclass
from os import PathLike
from typing import TYPE_CHECKING, Any

from . import _native
from ._notepad import Notepad
from ._rules import Reply, Rows, Rules, listed, seed_or_fresh, size_of

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class Explanation:
    """A sentence for each step. If `cut_short`, the rows force more, in too many steps to read."""

    remaining: int
    steps: list[str]
    cut_short: bool


def explain(rows: Rows, **rules: Unpack[Rules]) -> Explanation:
    """What `rows` force, as a person could find it."""
    return Explanation(**json.loads(_native.explain(size_of(rules), listed(rows))))


@dataclass(frozen=True)
class Puzzle:
    """Rows that only `secret` fits."""

    pegs: int
    colors: int
    level: int
    rows: list[tuple[str, Reply]]
    secret: str
    steps: list[str]


@dataclass(frozen=True)
class CluePuzzle:
    """A notepad that only `solution` fits."""

    level: int
    notepad: Notepad
    solution: list[str]
    steps: list[str]


def _made(made: tuple[str, str], sheet: str | PathLike[str] | None) -> Any:
    puzzles, page = made
    if sheet is not None:
        _native.save_keeping(sheet, page)
    return json.loads(puzzles)


def puzzle(
    level: int = 2,
    count: int = 1,
    *,
    seed: int | None = None,
    sheet: str | PathLike[str] | None = None,
    lang: str = "en",
    **rules: Unpack[Rules],
) -> list[Puzzle]:
    """Mastermind puzzles. The level, 1 to 5, chooses the size unless it is given. `sheet` is a page to write."""

    def read(made: dict[str, Any]) -> Puzzle:
        guesses = [row["guess"] for row in made["rows"]]
        rows = [
            (guess, _native.score(made["secret"], guess, rules.get("replies", "counts"))) for guess in guesses
        ]
        return Puzzle(made["pegs"], made["colors"], level, rows, made["secret"], made["steps"])

    order = level, count, seed_or_fresh(seed), lang
    return [read(made) for made in _made(_native.puzzles(size_of(rules, 0, 0), order), sheet)]


def clue_puzzle(
    level: int = 2,
    count: int = 1,
    *,
    seed: int | None = None,
    sheet: str | PathLike[str] | None = None,
    lang: str = "en",
) -> list[CluePuzzle]:
    """Clue puzzles, of a level from 1 to 5. `sheet` is a page to write."""
    puzzles = _made(_native.clue_puzzles((level, count, seed_or_fresh(seed), lang)), sheet)
    return [CluePuzzle(**{**made, "notepad": Notepad._of(json.dumps(made["notepad"]))}) for made in puzzles]
