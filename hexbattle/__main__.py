"""`python -m hexbattle`."""

import sys

from hexbattle.cli.main import main

sys.exit(main())
