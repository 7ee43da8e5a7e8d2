"""A second checker of Mastermind proofs, written from docs/proofs.md.

It is meant for boards up to 4x6. Usage: python3 check_proof.py FILE
"""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import permutations, product
from math import inf, perm
from operator import eq
from pathlib import Path
from typing import NamedTuple

DIGITS = "1234567890"
INFINITE = 1_000_000_000
Secrets = tuple[str, ...]  # Always in the board's order, so equal sets are equal tuples.


class Claim(NamedTuple):
    line: int
    secrets: Secrets
    left: float  # inf when unlimited, which taking one off leaves alone.
    least: int
    symmetries: list[tuple[str, str]]


class Unreadable(Exception):
    """The file is not a proof in the one format that this checker knows."""


class Unproven(Exception):
    """The proof was read, and a step of it fails."""


def expect(condition: object, cause: str) -> None:
    if not condition:
        raise Unreadable(cause)


def require(condition: object, cause: str) -> None:
    if not condition:
        raise Unproven(cause)


def number(word: str, low: int = 0, high: int = INFINITE) -> int:
    plain = word.isascii() and word.isdigit() and len(word) < 100
    expect(plain and low <= int(word) <= high, f"{word!r} is not a number from {low} to {high}")
    return int(word)


def image(code: str, pegs: str, colors: str) -> str:
    return "".join(colors[DIGITS.index(code[DIGITS.index(peg)])] for peg in pegs)


class Checker:
    def __init__(self, text: str) -> None:
        self.lines = enumerate(text.split("\n"), 1)
        self.line = 0
        self.proven: dict[tuple[Secrets, float], int] = {}
        # These depend on the board, so each checker has its own caches.
        self.replies = cache(self._replies)
        self.size = cache(self._size)
        self.raise_bound = cache(self._raise_bound)

    def words(self) -> list[str]:
        """The next line that is not blank, or nothing at the end of the file."""
        for line, text in self.lines:
            if text.strip():
                self.line = line
                return text.split()
        return []

    def field(self, name: str) -> str:
        words = self.words()
        expect(words, f"the file ends before '{name}'")
        expect(len(words) == 2 and words[0] == name, f"expected '{name}' and one value")
        return words[1]

    def code(self, word: str) -> str:
        expect(word in self.family_of, f"{word!r} is not a code of this board")
        return word

    def read_board(self) -> None:
        self.pegs = pegs = number(self.field("pegs"), 1, 8)
        self.colors = colors = DIGITS[: number(self.field("colors"), 1, 10)]
        word = self.field("repeats")
        expect(word in ("true", "false"), "expected 'true' or 'false'")
        count = len(colors) ** pegs if word == "true" else perm(len(colors), pegs)
        expect(1 <= count <= 65_535, "a board has from 1 to 65,535 codes")
        lists = product(colors, repeat=pegs) if word == "true" else permutations(colors, pegs)
        self.codes: Secrets = tuple(map("".join, lists))
        # A family is named by its sorted member.
        self.family_of = {code: "".join(sorted(code)) for code in self.codes}
        self.families = sorted(set(self.family_of.values()))
        self.shared = {
            family: {s: sum(min(family.count(c), s.count(c)) for c in set(s)) for s in self.codes}
            for family in self.families
        }
        # R(k) and B. By lemma 1, one member speaks for its family.
        self.room = {f: Counter(map(sum, self.parts(self.codes, f))) for f in self.shared}
        self.branching = max(sum(room.values()) for room in self.room.values())

    def _replies(self, guess: str) -> dict[str, tuple[int, int]]:
        shared = self.shared[self.family_of[guess]]
        return {s: (n := sum(map(eq, guess, s)), shared[s] - n) for s in self.codes}

    def parts(self, secrets: Secrets, guess: str) -> dict[tuple[int, int], Secrets]:
        replies = self.replies(guess)
        parts: dict[tuple[int, int], list[str]] = {}
        for secret in secrets:
            if secret != guess:
                parts.setdefault(replies[secret], []).append(secret)
        return {reply: tuple(parts[reply]) for reply in sorted(parts)}

    def read_strategy(self, secrets: Secrets, left: float, first: str | None = None) -> int:
        guess = self.code(self.field("guess"))
        require(first in (None, guess), f"the strategy does not start with {first}")
        require(left > 0, "the strategy takes too many guesses")
        parts = self.parts(secrets, guess).values()
        return len(secrets) + sum(self.read_strategy(part, left - 1) for part in parts)

    def read_symmetries(self, words: list[str], secrets: Secrets) -> Iterator[tuple[str, str]]:
        for word in words:
            pegs, _, colors = word.partition(":")
            valid = sorted(pegs) == list(DIGITS[: self.pegs])
            expect(valid and sorted(colors) == sorted(self.colors), f"{word!r} is no relabelling")
            images = {image(secret, pegs, colors) for secret in secrets}
            require(images == set(secrets), f"{word} does not map the claim's set onto itself")
            yield pegs, colors

    def read_claims(self, limit: float, total: int) -> list[Claim]:
        words = self.words()
        expect(words[:1] == ["all"], "expected 'all'")
        symmetries = list(self.read_symmetries(words[1:], self.codes))
        claims = [Claim(self.line, self.codes, limit, total, symmetries)]
        while (words := self.words())[:1] != ["end"]:
            expect(words, "the file ends before 'end'")
            expect(len(words) >= 5, "expected PARENT GUESS CORRECT MISPLACED T")
            parent = claims[number(words[0], 0, len(claims) - 1)]
            require(parent.left > 0, "the parent has no guess left")
            replies = self.replies(self.code(words[1]))
            reply, least = (number(words[2]), number(words[3])), number(words[4])
            secrets = tuple(s for s in parent.secrets if replies[s] == reply)
            require(0 < len(secrets) < len(parent.secrets), "the set is empty or all its parent's")
            symmetries = list(self.read_symmetries(words[5:], secrets))
            claims.append(Claim(self.line, secrets, parent.left - 1, least, symmetries))
            key = secrets, parent.left - 1
            self.proven[key] = max(self.proven.get(key, 0), least)
        expect(len(words) == 2 and number(words[1]) == len(claims), f"expected 'end {len(claims)}'")
        expect(not self.words(), "nothing may follow 'end'")
        return claims

    def _size(self, n: int, r: int, left: float) -> int:
        if n == 0:
            return 0
        if r == 0 or left <= 0:
            return INFINITE
        return n + self.size(max(n - r, 0), r * self.branching, left - 1)

    def family(self, secrets: Secrets, family: str, left: float) -> int:
        counts = Counter(map(self.shared[family].__getitem__, secrets))
        counts[self.pegs] = max(counts[self.pegs] - 1, 0)  # One may be the guess itself.
        room = self.room[family]
        return len(secrets) + sum(self.size(n, room[k], left - 1) for k, n in counts.items())

    def _raise_bound(self, secrets: Secrets, left: float, bound: int) -> int:
        """The higher of `bound` and the least family floor."""
        floors = []
        for i, family in enumerate(self.families):
            floors.append(self.family(secrets, family, left))
            if floors[-1] <= bound:
                # The next set is often much like this one, so try this family first.
                self.families.insert(0, self.families.pop(i))
                return bound
        return min(floors)

    def any_reaches(self, claim: Claim, guesses: list[str]) -> bool:
        left = claim.left - 1
        tries = []
        for guess in guesses:
            parts = self.parts(claim.secrets, guess).values()
            bounds = {p: max(self.size(len(p), 1, left), self.proven.get((p, left), 0)) for p in parts}
            short = claim.least - len(claim.secrets) - sum(bounds.values())
            # Lemma 4. Under the classic rules a first guess can win, so it never leaves the set whole.
            if short <= 0 or claim.secrets in bounds:
                return True
            tries.append((short, bounds))
        # Family floors are slow, so start with the nearest guess and its largest parts.
        for short, bounds in sorted(tries, key=lambda pair: pair[0]):
            for part in sorted(bounds, key=len, reverse=True):
                short -= self.raise_bound(part, left, bounds[part]) - bounds[part]
                if short <= 0:
                    return True
        return False

    def check_claim(self, index: int, claim: Claim, guesses: Secrets) -> None:
        self.line = claim.line
        if claim.left == 0:  # No set can be finished with no guess left.
            return
        # Symmetric guesses have the same family floor, so this need not look at images.
        low = {f for f in self.shared if self.family(claim.secrets, f, claim.left) < claim.least}
        seen: set[str] = set()
        for guess in guesses:
            if guess in seen or self.family_of[guess] not in low:
                continue
            orbit = [guess]
            seen.add(guess)
            for code in orbit:  # The list grows until it is closed under the symmetries.
                new = {image(code, *symmetry) for symmetry in claim.symmetries} - seen
                seen |= new
                orbit += new
            holds = self.any_reaches(claim, orbit)
            require(holds, f"claim {index} does not hold: {guess} does not reach {claim.least}")

    def check(self) -> str:
        expect(self.field("deduce-proof") == "1", "this checker reads only version 1, for the classic rules")
        self.read_board()
        first = None if (word := self.field("first")) == "none" else self.code(word)
        limit = inf if (word := self.field("max-guesses")) == "none" else number(word, 0, 30)
        total = None if (word := self.field("total")) == "none" else number(word)
        require(total is not None or limit != inf, "with no limit on guesses there is always a strategy")
        if total is not None:
            line = self.line
            actual = self.read_strategy(self.codes, min(limit, 255), first)
            self.line = self.line if actual == total else line
            require(actual == total, f"the strategy's total is {actual}, not {total}")
        for i, claim in enumerate(self.read_claims(limit, INFINITE if total is None else total)):
            if first and i == 0:
                self.check_claim(i, claim._replace(symmetries=[]), (first,))
            else:
                self.check_claim(i, claim, self.codes)
        terms = f" on {self.pegs}x{len(self.colors)} with {len(self.codes)} codes"
        terms += f" starting with {first}" if first else ""
        terms += f" with a guess limit of {limit}" if limit != inf else ""
        if total is None:
            return f"Proven: there is no strategy{terms}."
        return f"Proven: the least total{terms} is {total}."


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit("usage: python3 check_proof.py FILE")
    try:
        checker = Checker(Path(sys.argv[1]).read_bytes().decode("utf-8-sig"))
    except (OSError, UnicodeError) as error:
        sys.exit(f"Cannot read {sys.argv[1]}: {error}")
    try:
        print(checker.check())
    except Unreadable as error:
        sys.exit(f"Not checked, as the file cannot be read: line {max(checker.line, 1)}: {error}.")
    except Unproven as error:
        sys.exit(f"Not proven: line {checker.line}: {error}.")
    except MemoryError:
        sys.exit("Not checked: out of memory.")


if __name__ == "__main__":
    main()
