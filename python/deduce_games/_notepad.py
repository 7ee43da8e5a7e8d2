"""The exact notepad for a game of Clue at a real table."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from os import PathLike
from typing import Any

from . import _native


@dataclass(frozen=True)
class Analysis:
    """What follows from a notepad. `odds` and the proven `holds` go by holder, and then by card.

    Unless `exact`, `deals` is None and the odds are estimates within `margin`.
    """

    exact: bool
    deals: int | None
    margin: float | None
    odds: dict[str, dict[str, float]]
    holds: dict[str, dict[str, bool]]
    solution: dict[str, str | None]
    advice: dict[str, Any]


@dataclass(frozen=True)
class Cell:
    """One holder and one card. If `holds` is not None, `reason` has the entries that prove it, and `steps` how."""

    odds: float
    holds: bool | None
    reason: list[str]
    steps: list[str] | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Review:
    """One seat's play. The first two count everybody's suggestions, and `moments` are what mattered, in words."""

    provable_after: int | None
    accused_after: int | None
    was_a_guess: bool | None
    suggestions: list[dict[str, Any]]
    moments: list[str]
    steps: list[str] | None


class Notepad:
    """A table, and what has been seen at it. An entry that is refused changes nothing.

    `players` are in turn order: names, or names with their numbers of cards. `table` takes the other keys of
    a notepad's file, such as `me`, `hand`, `edition` or `categories`.
    """

    def __init__(self, players: Iterable[str] | Mapping[str, int], **table: Any) -> None:
        if isinstance(players, str):
            raise TypeError(f'players is a list of names, such as [{players!r}, "Bo"]')
        sizes = players if isinstance(players, Mapping) else {}
        seated = [{"name": name, "cards": sizes[name]} if sizes else {"name": name} for name in players]
        deck = {} if "categories" in table else {"edition": "classic-us"}
        self._text = _native.check_notepad(json.dumps({"version": 1, "players": seated, **deck, **table}))

    @staticmethod
    def load(path: str | PathLike[str]) -> Notepad:
        """Reads a notepad's file."""
        return Notepad._of(_native.read_notepad(path))

    @staticmethod
    def _of(text: str) -> Notepad:
        notepad = Notepad.__new__(Notepad)
        notepad._text = text
        return notepad

    def save(self, path: str | PathLike[str]) -> None:
        """Writes a file that the `deduce` command and its pages open too."""
        _native.save_text(path, self._text)

    def add(self, type: str, **keys: Any) -> None:
        """Adds any entry that a file can have, such as `add("has", player="Bo", card="Rope")`."""
        file = json.loads(self._text)
        file.setdefault("events", []).append({"type": type, **keys})
        self._text = _native.check_notepad(json.dumps(file))

    def suggestion(
        self, by: str, cards: Iterable[str], refuted_by: str | None, shown: str | None = None
    ) -> None:
        """Adds a suggestion. Those seated between `by` and `refuted_by` hold none of its cards."""
        seen = {} if shown is None else {"shown": shown}
        self.add("suggestion", by=by, cards=list(cards), refuted_by=refuted_by, **seen)

    def analyse(self) -> Analysis:
        """Counts the deals that fit. If none does, the error names the entries that conflict."""
        report = json.loads(_native.analyse_notepad(self._text))
        return Analysis(**{**report, "deals": report["deals"] and int(report["deals"])})

    def why(self, holder: str, card: str) -> Cell:
        """The odds that a player, or "envelope", has a card, and the reason if that is certain."""
        cell = json.loads(_native.explain_cell(self._text, holder, card))
        entries = cell["reason"]["entries"] if cell["reason"] else []
        return Cell(cell["odds"], cell["holds"], [entry["text"] for entry in entries], cell["steps"])

    def review(self) -> Review:
        """When its owner could first prove the solution, and what each of their suggestions was worth."""
        return Review(**json.loads(_native.review_notepad(self._text)))
