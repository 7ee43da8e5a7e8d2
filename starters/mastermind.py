"""A Mastermind solver. Try it: deduce mastermind arena "stdio:python3 bot.py" knuth"""

import functools
import itertools
import json
import sys
from typing import Any


@functools.lru_cache(maxsize=1_000_000)
def reply(secret: str, guess: str) -> tuple[int, int]:
    """The correct and the misplaced pegs."""
    correct = sum(a == b for a, b in zip(secret, guess))
    return correct, sum(min(secret.count(color), guess.count(color)) for color in set(guess)) - correct


def choose(ask: dict[str, Any]) -> str:
    """The first code that fits every reply so far. It knows only the usual replies, in counts."""
    codes = map("".join, itertools.product(ask["digits"], repeat=ask["pegs"]))
    allowed = (code for code in codes if ask["repeats"] or len(set(code)) == len(code))
    rows = [(row["guess"], (row["correct"], row["misplaced"])) for row in ask["rows"]]
    return next(code for code in allowed if all(reply(code, guess) == got for guess, got in rows))


for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "ask":
        # Stdout is for answers alone. To debug, use print(..., file=sys.stderr).
        print(json.dumps(choose(message)), flush=True)
