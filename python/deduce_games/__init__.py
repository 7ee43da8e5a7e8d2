"""Mastermind and Clue: solvers, exact odds and an arena. `deduce_games.envs` has environments for agents.

Bad input raises `ValueError`, with the message that the `deduce` command gives.
"""

from ._clue import Match, Standing, View, arena
from ._mastermind import Grade, Hint, Node, Strategy, candidates, hint, review, score, score_matrix, strategy
from ._notepad import Analysis, Cell, Notepad

__all__ = [
    "Analysis",
    "Cell",
    "Grade",
    "Hint",
    "Match",
    "Node",
    "Notepad",
    "Standing",
    "Strategy",
    "View",
    "arena",
    "candidates",
    "hint",
    "review",
    "score",
    "score_matrix",
    "strategy",
]
