"""Where the program starts. It imports next to nothing until Ctrl-C is taken care of."""

import gc
import os
import signal


def main() -> None:
    # There is nothing to tidy up yet, and an exception could be garbled or lost inside an import.
    signal.signal(signal.SIGINT, lambda number, _: os._exit(128 + number))
    gc.set_threshold(20_000)  # imports and messages make many objects, and next to no cycles
    from goalie import cli

    cli.main()


if __name__ == "__main__":
    main()
