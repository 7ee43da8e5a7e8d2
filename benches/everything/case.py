"""One piece of work, in each interface that offers it."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Case:
    title: str
    # The arguments of `deduce`.
    command: str | None = None
    # An expression, in which `dg` is the package.
    python: str | None = None
    # A call of the app's service, and its body.
    app: tuple[str, Any] | None = None
