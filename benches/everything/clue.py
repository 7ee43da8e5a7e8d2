"""All that Clue computes, in each of its games, on a small and a large input."""

import json
import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from case import Case


def _notepad(rng: random.Random, sizes: list[int], players: int, entries: int) -> dict[str, Any]:
    """A game of random suggestions, as the first player writes it down."""
    deck = {f"kind{kind}": [f"k{kind}c{card}z" for card in range(size)] for kind, size in enumerate(sizes)}
    dealt = [card for cards in deck.values() for card in rng.sample(cards, len(cards) - 1)]
    rng.shuffle(dealt)
    hands = [dealt[seat::players] for seat in range(players)]
    events = []
    for by in (turn % players for turn in range(entries)):
        asked = [rng.choice(cards) for cards in deck.values()]
        in_turn = ((by + step) % players for step in range(1, players))
        seat, card = next(
            ((seat, card) for seat in in_turn for card in asked if card in hands[seat]), (None, None)
        )
        answer = {
            "refuted_by": None if seat is None else f"p{seat}z",
            "shown": card if 0 in (by, seat) else None,
        }
        events.append({"type": "suggestion", "by": f"p{by}z", "cards": asked, **answer})
    seats = [{"name": f"p{seat}z", "cards": len(hand)} for seat, hand in enumerate(hands)]
    return {
        "version": 1,
        "categories": deck,
        "players": seats,
        "me": "p0z",
        "hand": hands[0],
        "events": events,
    }


def _of_a_notepad(title: str, notepad: dict[str, Any]) -> Iterator[Case]:
    Path("notepad.json").write_text(json.dumps(notepad))
    loaded, card = "dg.Notepad.load('notepad.json')", notepad["hand"][0]
    yield Case(
        f"odds, {title}", "clue notepad notepad.json", f"{loaded}.analyse()", ("notepad_analyse", notepad)
    )
    yield Case(
        f"why, {title}",
        f"clue notepad notepad.json --why envelope {card}",
        f"{loaded}.why('envelope', {card!r})",
        ("notepad_why", {"notepad": notepad, "holder": "envelope", "card": card}),
    )
    reviewed = {"notepad": notepad, "has_no_board": False, "won_with": None}
    yield Case(f"review, {title}", None, f"{loaded}.review()", ("notepad_review", reviewed))
    yield Case(f"hint, {title}", app=("notepad_hint", {"notepad": notepad, "marks": []}))
    yield Case(f"first certain, {title}", app=("notepad_first_certain", notepad))
    slip = {"type": "suggestion", "by": "p0z", "cards": notepad["events"][0]["cards"], "refuted_by": None}
    yield Case(
        f"fixes, {title}", app=("notepad_fixes", {**notepad, "events": [*notepad["events"][:-1], slip]})
    )


def cases(rng: random.Random) -> Iterator[Case]:
    for sizes, players, entries in [([6, 6, 9], 4, 12), ([5] * 6, 10, 20), ([5] * 6, 10, 1000)]:
        title = f"{sum(sizes)} cards, {players} players, {entries} entries"
        yield from _of_a_notepad(title, _notepad(rng, sizes, players, entries))
    for game, rival, many in [
        ("race", "sensible", 20_000),
        ("speed", "tracker", 100),
        ("full", "tracker", 50),
    ]:
        for games in [6, many]:
            seed, log = rng.randrange(1 << 20), f"{game}-{games}.jsonl"
            flags = f"--game {game} --games {games} --seed {seed} --threads 1"
            keywords = f"game={game!r}, games={games}, seed={seed}"
            yield Case(
                f"arena, {game}, {games} games",
                f"clue arena champion {rival} {rival} {flags} --log {log}",
                f"dg.arena(['champion', {rival!r}, {rival!r}], {keywords})",
            )
            yield Case(
                f"compare, {game}, {games} games",
                f"clue compare champion {rival} {rival} {rival} {flags}",
                f"dg.compare('champion', {rival!r}, [{rival!r}] * 2, {keywords})",
            )
            yield Case(f"replay, {game}, {games} games", f"clue replay {log} --json")
        if game != "race":
            yield Case(f"review, {game}", f"clue review {log} --seat 0")
    for level in [1, 5]:
        seed = rng.randrange(1 << 20)
        yield Case(
            f"clue puzzle {level}",
            f"clue puzzle --level {level} --seed {seed}",
            f"dg.clue_puzzle({level}, seed={seed})",
            ("puzzle", {"game": "clue", "level": level, "seed": seed}),
        )
