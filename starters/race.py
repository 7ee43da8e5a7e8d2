"""A bot for the room race. Try it: deduce clue arena "stdio:python3 bot.py" """

import json
import random
import sys
from typing import Any


def choose(ask: dict[str, Any]) -> str:
    """A room that we have not been in, such as "(L V)", or else any legal choice."""
    choices: list[str] = ask["choices"]
    visited = ask["visited"][ask["seat"]]
    new_rooms = [choice for choice in choices if choice.endswith("V)") and choice not in visited]
    return "roll" if "roll" in choices else random.choice(new_rooms or choices)


for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "ask":
        random.seed(message["seed"])  # So that a game can be played again.
        # Stdout is for answers alone. To debug, use print(..., file=sys.stderr).
        print(json.dumps(choose(message)), flush=True)
