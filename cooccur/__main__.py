"""Run the command line as `python -m cooccur`."""

from cooccur.cli import main

raise SystemExit(main())
