"""Printing: results go to standard output, and notes to standard error."""

import sys
from argparse import Namespace
from typing import Any

from lnre.display import to_json


def note(text: str) -> None:
    """Tell the user something that is not part of the result."""
    print(text, file=sys.stderr)


def show(args: Namespace, result: Any) -> None:
    """Print a result's `summary()`, or its `to_dict()` under `--json`."""
    print(to_json(result.to_dict()) if args.json else result.summary())
