"""`python -m hexbattle`, and the start of the desktop bundle."""

import sys

if __name__ == "__main__":
    if getattr(sys, "frozen", False):
        # A bundle starts a worker process by running itself again. That copy must not open a window.
        import multiprocessing

        multiprocessing.freeze_support()

    from hexbattle.cli.main import main

    sys.exit(main())
