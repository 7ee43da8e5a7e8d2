"""All that Mastermind computes, under every rule, on a small and a large input."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import deduce_games as dg
from case import Case

RULES: dict[str, dict[str, Any]] = {
    "": {},
    "n": {"repeats": False},
    "nf": {"repeats": False, "free_guesses": True},
    "h": {"hard": True},
    "b": {"replies": "black"},
    "p": {"replies": "positions"},
}
FLAGS = {
    "": "",
    "n": "--no-repeats",
    "nf": "--no-repeats --free-guesses",
    "h": "--hard",
    "b": "--replies black",
    "p": "--replies positions",
}
ONE_STEP = ["knuth", "most-parts", "expected-size", "entropy", "first-consistent"]
Rows = list[tuple[str, Any]]


@dataclass(frozen=True)
class Game:
    pegs: int
    colors: int
    # As in a game code.
    letters: str

    def __str__(self) -> str:
        return f"{self.pegs}x{self.colors} {FLAGS[self.letters]}".strip()

    @property
    def rules(self) -> dict[str, Any]:
        return {"pegs": self.pegs, "colors": self.colors, "repeats": True, **RULES[self.letters]}

    @property
    def flags(self) -> str:
        return f"--pegs {self.pegs} --colors {self.colors} {FLAGS[self.letters]}"

    def draw(self, rng: random.Random) -> str:
        digits = "1234567890"[: self.colors]
        return "".join(
            rng.choices(digits, k=self.pegs) if self.rules["repeats"] else rng.sample(digits, self.pegs)
        )

    def play(self, rng: random.Random, most_codes: int) -> tuple[str, Rows]:
        """A secret, and random guesses until they leave at most so many codes."""
        secret, rows = self.draw(rng), Rows()
        while not rows or dg.hint(rows, turns=None, **self.rules).remaining > most_codes:
            if (guess := self.draw(rng)) != secret:
                rows.append((guess, dg.score(secret, guess, replies=self.rules.get("replies", "counts"))))
        return secret, rows

    def position(self, rows: Rows) -> dict[str, Any]:
        return {**self.rules, "rows": [{"guess": guess, **_keys(reply)} for guess, reply in rows]}


def _keys(reply: Any) -> dict[str, Any]:
    if isinstance(reply, str):
        return {"marks": reply, "correct": reply.count("B"), "misplaced": reply.count("W")}
    return dict(zip(["correct", "misplaced"], reply if isinstance(reply, tuple) else [reply]))


def _typed(rows: Rows) -> str:
    return " ".join(
        f"{guess}={','.join(map(str, reply)) if isinstance(reply, tuple) else reply}" for guess, reply in rows
    )


def _in_a_game(game: Game, rng: random.Random, most_codes: int) -> Iterator[Case]:
    secret, rows = game.play(rng, most_codes)
    rules, typed, position = game.rules, f"{_typed(rows)} {game.flags}", game.position(rows)
    for name in ["hint", "explain"]:
        python = f"dg.{name}({rows}, **{rules})"
        yield Case(f"{name} {game}", f"mastermind {name} {typed}", python, (f"mastermind_{name}", position))
    yield Case(f"solve {game}", f"mastermind solve --secret {secret} {game.flags}")
    # A hard game takes only guesses that fit, and its first one always does.
    guesses = [guess for guess, _ in rows][: 1 if rules.get("hard") else 9]
    played = {"code": f"{game.pegs}x{game.colors}{game.letters}-1", "guesses": guesses, "gave_up": True}
    yield Case(
        f"review {game}",
        f"mastermind review {secret} {' '.join(guesses)} {game.flags}",
        f"dg.review({secret!r}, {guesses}, **{rules})",
        ("mastermind_review", played),
    )
    dodged = {**played, "code": played["code"].replace("-", "d-"), "gave_up": False}  # type: ignore[attr-defined]
    yield Case(f"dodge {game}", None, f"dg.dodge({guesses}, **{rules})", ("mastermind_game", dodged))
    yield Case(f"fewest to catch {game}", app=("mastermind_fewest_to_catch", rules))


def _exact_in_a_game(game: Game, rng: random.Random, most_codes: int) -> Iterator[Case]:
    _, rows = game.play(rng, most_codes)
    typed = f"{_typed(rows)} {game.flags}"
    yield Case(
        f"rank --top 5 {game}",
        f"mastermind rank --top 5 --threads 1 {typed}",
        f"dg.rank({rows}, top=5, **{game.rules})",
        ("mastermind_best_guesses", game.position(rows)),
    )
    yield Case(f"hint optimal {game}", f"mastermind hint --strategy optimal {typed}")
    yield Case(
        f"hint entropy {game}",
        f"mastermind hint --strategy entropy {typed}",
        f"dg.hint({rows}, strategy='entropy', **{game.rules})",
    )


def _tree(name: str, game: Game, more: str = "") -> Case:
    command = f"mastermind strategy {name} --threads 1 {game.flags} {more}"
    return Case(f"strategy {name} {game}", command, f"dg.strategy({name!r}, **{game.rules})")


def _whole_trees(game: Game) -> Iterator[Case]:
    yield from (_tree(name, game) for name in ONE_STEP)
    yield _tree("auto", game, "--out tree.json")
    yield Case(f"verify {game}", "mastermind verify tree.json", "dg.Strategy.load('tree.json')")
    yield Case(f"show {game}", "mastermind show tree.json --depth 9")
    yield Case(
        f"arena {game}",
        "mastermind arena tree.json knuth --secrets 200 --seed 1",
        f"dg.mastermind_arena([dg.Strategy.load('tree.json'), 'knuth'], secrets=200, seed=1, **{game.rules})",
    )


def _searches(game: Game) -> Iterator[Case]:
    yield from (_tree(name, game) for name in ["search", "optimal", "least-worst-case"])


def _proof(game: Game) -> Iterator[Case]:
    yield Case(f"write a proof {game}", f"mastermind strategy optimal --threads 1 {game.flags} --proof proof")
    yield Case(f"check {game}", "mastermind check proof", "dg.check('proof')")


def cases(rng: random.Random) -> Iterator[Case]:
    for letters in RULES:
        small, large = Game(4, 6, letters), Game(5, 8, letters)
        # Black pegs tell so little that a search takes as long as it does on a far larger board.
        is_black = letters == "b"
        yield from _in_a_game(small, rng, 300)
        yield from _in_a_game(Game(8, 10, letters), rng, 4000)
        yield from _exact_in_a_game(small, rng, 100)
        yield from _exact_in_a_game(large, rng, 60 if is_black else 150)
        for game in [small, large]:
            yield from _whole_trees(game)
        for game in [Game(3, 4, letters), small if is_black else Game(4, 8, letters)]:
            yield from _searches(game)
        for game in [Game(3, 4, letters), Game(4, 4 if is_black else 7, letters)]:
            yield from _proof(game)
    for level in [1, 5]:
        seed = rng.randrange(1 << 20)
        yield Case(
            f"mastermind puzzle {level}",
            f"mastermind puzzle --level {level} --seed {seed}",
            f"dg.puzzle({level}, seed={seed})",
            ("puzzle", {"game": "mastermind", "level": level, "seed": seed}),
        )
