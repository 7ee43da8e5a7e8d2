"""The `deduce` command."""

import signal
import sys

from . import _native


def main() -> None:
    """Runs the command line, and exits with its code."""
    # The program sees to Ctrl-C itself. If it is ignored, it stays so.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_native.run_command(["deduce", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
