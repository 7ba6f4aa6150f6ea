"""The `stonehop` command, in a process made to look like the Rust binary's."""

import os
import signal
import sys

from ._native import run


def main() -> int:
    # Python's handler only sets a flag, which the command would never look at.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform != "win32":
        # Python ignores it, and the solutions that `check` runs would inherit that.
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
        # Else the first file opened would take the place of a closed standard stream.
        while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
            os.set_inheritable(descriptor, True)
        os.close(descriptor)
    return run(sys.argv)


if __name__ == "__main__":
    sys.exit(main())
