"""Fails if modules of one folder use each other in a circle.

A folder counts as one module among its siblings. Its own `mod.rs` or `lib.rs` holds what its modules share, so they
may use it and it may use them. A name that it only exports again counts for the module that defines it.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

Module = tuple[str, ...]

PATH = re.compile(r"\b(?:crate|super|self)(?:::\w+)*(?:::\{(?:[^{}]|\{[^{}]*\})*\})?")
USE = re.compile(r"\buse ([^;]+);")


def code_of(file: Path) -> str:
    """Without comments and unit tests, which may use anything."""
    return re.sub(r"//.*", "", file.read_text().split("#[cfg(test)]\nmod tests {")[0])


def expanded(path: str) -> Iterator[Module]:
    """`a::{b, c::d}` as `a::b` and `a::c::d`."""
    start, brace, group = path.partition("{")
    names = tuple(name.split()[0] for name in start.split("::") if name.strip())
    if not brace:
        yield names
    for item in re.findall(r"(?:[^,{}]|\{[^{}]*\})+", group[:-1]):
        yield from (names + rest for rest in expanded(item.strip()) if rest)


def defining_module(modules: dict[Module, str], start: Module, path: Module) -> Module:
    here = start
    for name in path:
        if name == "crate":
            here = ()
        elif name == "super":
            if not here:  # In a module that is written inside the crate's root.
                return here
            here = here[:-1]
        elif (*here, name) in modules:
            here = (*here, name)
        elif name != "self":
            imports = (found for use in USE.findall(modules[here]) for found in expanded(use))
            source = next((found for found in imports if found[-1] == name and len(found) > 1), None)
            return (
                defining_module(modules, here, source) if source and is_ours(modules, here, source) else here
            )
    return here


def is_ours(modules: dict[Module, str], here: Module, path: Module) -> bool:
    return path[0] in ("crate", "super", "self") or (*here, path[0]) in modules


def circles_in(source: Path) -> Iterator[str]:
    files = (file for file in sorted(source.rglob("*.rs")) if file.name not in ("main.rs", "tests.rs"))
    modules = {
        tuple(
            name for name in file.relative_to(source).with_suffix("").parts if name not in ("mod", "lib")
        ): code_of(file)
        for file in files
    }
    uses: dict[Module, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for user, code in modules.items():
        for path in (path for text in PATH.findall(code) for path in expanded(text)):
            used = defining_module(modules, user, path)
            fork = next((depth for depth, (a, b) in enumerate(zip(user, used)) if a != b), None)
            if fork is not None:
                uses[user[:fork]][user[fork]].add(used[fork])
    for folder, graph in uses.items():
        try:
            TopologicalSorter(graph).prepare()
        except CycleError as error:
            yield f"{source.joinpath(*folder)}: {' uses '.join(reversed(error.args[1]))}"


if __name__ == "__main__":
    sources = [Path("src"), *sorted(Path("crates").glob("*/src"))]
    sys.exit("\n".join(circle for source in sources for circle in circles_in(source)) or None)
