#!/usr/bin/env python3
"""A legal player for the Clue room race. Make `choose` cleverer.

Usage: player.py HOST PORT [MAP]
"""

import re
import socket
import sys
from pathlib import Path

# A place is what stands between its brackets: "17 24", or "U V" for a room.
Place = str
DEFAULT_MAP = """\
#CCCC#4#IIIII##LLL#5#SSSS
#CCCCC--IIIIIiLLLLL--SSSS
#CCCCC--IIIII-LLLLL--SSSS
#CCCCC--IIIII-LLLLL--SSSS
#CCCCC--IIIIIlLLLLL--SSSS
#CCCCC--IIIII-LLLLL--SSSS
#CCCCc--IIIII-LLLLL--SSSS
##-------i-----LLL--sSSS#
#----b----------l--------
#-BBBBBB------------h---#
3-BBBBBBb-#######-HHHHHHH
#BBBBBBB--#######-HHHHHHH
#BBBBBBB--#######hHHHHHHH
#BBBBBBB--#######hHHHHHHH
#BBBBBBB--#######-HHHHHHH
2-BBBBBBb---------HHHHHHH
#-BBBBBB----d-----------#
#----b----DDDDDD--------0
##--------DDDDDDd-uUUUUU#
#KKKKKK---DDDDDD---UUUUUU
#KKKKKKk-DDDDDDD---UUUUUU
#KKKKKK--DDDDDDD---UUUUUU
#KKKKKK--DDDDDDD---UUUUUU
#KKKKKK--DDDDDDD---UUUUUU
#KKKKK#-#DDDDDDD#1#UUUUUU
"""


class Map:
    def __init__(self, text: str) -> None:
        rows = text.splitlines()[:25]
        self.tiles = {(r, c): tile for r, row in enumerate(rows) for c, tile in enumerate(row[:25])}
        self.steps: dict[Place, list[Place]] = {}
        for (r, c), tile in self.tiles.items():
            if tile in "-012345" or tile.islower():
                around = [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]
                self.steps[f"{r} {c}"] = [f"{y} {x}" for y, x in around if self.is_corridor(y, x)]
            if tile.islower():
                self.steps[f"{r} {c}"].append(f"{tile.upper()} V")
                self.steps.setdefault(f"{tile.upper()} V", []).append(f"{r} {c}")
        corners = [self.room_nearest(r, c) for r, c in [(0, 0), (0, 24), (24, 0), (24, 24)]]
        self.passage = {a: b for a, b in zip(corners, reversed(corners), strict=True) if a != b}

    def is_corridor(self, row: int, column: int) -> bool:
        tile = self.tiles.get((row, column), "#")
        return tile == "-" or tile.islower()

    def room_nearest(self, row: int, column: int) -> Place:
        cells = [(abs(r - row) + abs(c - column), f"{tile} V") for (r, c), tile in self.tiles.items()]
        return min(cell for cell in cells if cell[1] in self.steps)[1]

    def moves(self, at: Place, roll: int, closed: set[Place]) -> set[Place]:
        """Where exactly `roll` steps can end. Entering a room ends a move early."""
        ends: set[Place] = set()
        for step in self.steps[at]:
            if step in closed:
                continue
            if roll == 1 or is_room(step):
                ends.add(step)
            else:
                ends |= self.moves(step, roll - 1, closed | {step})
        return ends


def is_room(place: Place) -> bool:
    return place[0].isalpha()


def choose(moves: set[Place], visited: set[Place], board: Map) -> Place:
    """The move that is fewest steps from a room not yet visited."""
    frontier = [place for place in sorted(board.steps) if is_room(place) and place not in visited]
    seen = set(frontier)
    for place in frontier:
        if place in moves:
            return place
        frontier += [step for step in board.steps[place] if step not in seen]
        seen.update(board.steps[place])
    return min(moves)


def main() -> None:
    board = Map(Path(sys.argv[3]).read_text() if len(sys.argv) > 3 else DEFAULT_MAP)
    server = socket.create_connection((sys.argv[1], int(sys.argv[2])))
    lines = server.makefile()  # Reading whole lines copes with any split into packets.
    server.sendall(b"example\n")
    visited: set[Place] = set()
    for line in lines:
        if line.startswith(";"):
            sys.exit(line)
        places = [place.replace(" S", " V") for place in re.findall(r"\((\w+ \w+)\)", line)]
        at = places[int(line.split()[-1])]
        closed = {place for place in places if not is_room(place)} | {at}
        passage = board.passage.get(at)
        take_passage = passage and (passage not in visited or not board.moves(at, 2, closed))
        server.sendall(b"no-roll\n" if take_passage else b"roll\n")
        roll = int(lines.readline())
        moves = board.moves(at, roll, closed) if roll else {passage or at}
        to = choose(moves or {at}, visited, board)
        visited.add(to)
        server.sendall(f"({to})\n".encode())


if __name__ == "__main__":
    main()
