"""Mastermind and Clue: solvers, exact odds and an arena. `deduce_games.envs` has environments for agents.

Bad input raises `ValueError`, with the message that the `deduce` command gives.
"""

from ._clue import Comparison, Match, Standing, View, arena, compare
from ._coach import CluePuzzle, Explanation, Puzzle, clue_puzzle, explain, puzzle
from ._mastermind import Grade, Hint, Ranked, candidates, dodge, hint, rank, review, score, score_matrix
from ._notepad import Analysis, Cell, Notepad, Review
from ._solvers import Score, mastermind_arena
from ._strategy import Node, Strategy, Theorem, check, part, strategy

__all__ = [
    "Analysis",
    "Cell",
    "CluePuzzle",
    "Comparison",
    "Explanation",
    "Grade",
    "Hint",
    "Match",
    "Node",
    "Notepad",
    "Puzzle",
    "Ranked",
    "Review",
    "Score",
    "Standing",
    "Strategy",
    "Theorem",
    "View",
    "arena",
    "candidates",
    "check",
    "clue_puzzle",
    "compare",
    "dodge",
    "explain",
    "hint",
    "mastermind_arena",
    "part",
    "puzzle",
    "rank",
    "review",
    "score",
    "score_matrix",
    "strategy",
]
