"""A bot for Clue with cards. Try it: deduce clue arena --game GAME "stdio:python3 bot.py" random random"""

import json
import random
import sys
from typing import Any


def choose(ask: dict[str, Any]) -> str:
    """Asks about cards that we have not seen, and accuses when only three are left."""
    choices: list[str] = ask["choices"]
    seen = set(ask["hand"]) | {event.get("shown") for event in ask["events"]}
    unseen = [card for category in ask["cards"] for card in category if card not in seen]
    if ask["prompt"] == "accuse":
        return "accuse " + ", ".join(unseen) if len(unseen) == 3 else "pass"
    random.shuffle(choices)
    # A move to a room ends in "V)".
    return max(choices, key=lambda choice: sum(wish in choice for wish in [*unseen, "V)"]))


for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "ask":
        random.seed(message["seed"])  # So that a game can be played again.
        # Stdout is for answers alone. To debug, use print(..., file=sys.stderr).
        print(json.dumps(choose(message)), flush=True)
