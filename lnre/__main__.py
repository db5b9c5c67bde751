"""Run the command line as `python -m lnre`."""

from lnre.cli import main

raise SystemExit(main())
