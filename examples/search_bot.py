"""A small search bot for Speed Clue, against two `sensible` players."""

import random

import deduce_games as dg

rng = random.Random(1)


def wins(choice: str, worlds: list[dg.Match], seat: int) -> int:
    """In how many of these deals we win, if we play `choice` and plain bots play the rest."""
    won = 0
    for number, world in enumerate(worlds):
        match = world.copy()
        match.play(choice)
        match.play_bots("sensible", seed=number)
        won += match.winner == seat
    return won


def searcher(view: dg.View) -> str:
    envelope = view.odds()["envelope"]
    if view.prompt == "accuse":
        certain = [card for card, odds in envelope.items() if odds == 1]
        return "accuse " + ", ".join(certain) if len(certain) == 3 else "pass"

    def promise(choice: str) -> float:
        return sum(odds for card, odds in envelope.items() if card in choice)

    shortlist = sorted(view.choices, key=promise, reverse=True)[:3]
    worlds = view.sample(8, seed=rng.getrandbits(32))
    return max(shortlist, key=lambda choice: wins(choice, worlds, view.seat))


if __name__ == "__main__":
    for standing in dg.arena([searcher, "sensible", "sensible"], game="speed", games=90, seed=1):
        print(f"{standing.name}: {standing.win_rate:.0%}, rank {standing.rank}")
