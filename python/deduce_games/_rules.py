"""The rules of Mastermind, as the keywords that its functions share."""

from __future__ import annotations

import secrets
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal, TypedDict, cast

if TYPE_CHECKING:
    from ._native import _Size

Replies = Literal["counts", "black", "positions"]
Reply = Any
"""By `replies`: the correct and the misplaced pegs as (1, 2), only the correct ones as 1, or marks as "BW--"."""
Rows = Iterable[tuple[str, Reply]]


class Variant(TypedDict, total=False):
    """Departures from the classic rules, as the command's flags of the same names."""

    replies: Replies
    hard: bool
    free_guesses: bool


class Rules(Variant, total=False):
    """The command's board flags. By default: 4 pegs, 6 colours, repeats, and replies in counts."""

    pegs: int
    colors: int
    repeats: bool


def size_of(rules: Variant, pegs: int = 4, colors: int = 6, repeats: bool = True) -> _Size:
    """As the native half takes them. If `rules` has a size, that counts."""
    for keyword in rules.keys() - Rules.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {keyword!r}")
    given = cast(Rules, rules)
    board = given.get("pegs", pegs), given.get("colors", colors), given.get("repeats", repeats)
    return *board, rules.get("replies", "counts"), rules.get("hard", False), rules.get("free_guesses", False)


def listed(rows: Rows) -> list[tuple[str, Reply]]:
    """A reply in counts may be any pair."""
    return [
        (guess, tuple(reply) if isinstance(reply, Iterable) and not isinstance(reply, str) else reply)
        for guess, reply in rows
    ]


def seed_or_fresh(seed: int | None) -> int:
    """At most 53 bits, as the command draws them."""
    return secrets.randbits(53) if seed is None else seed
