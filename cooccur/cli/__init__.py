"""Word pairs: count, score, draw and evaluate.

examples:
  cooccur collocates eyes novels/
  cooccur count novels/ | cooccur score - -m log.likelihood -o scored.csv
"""

from collections.abc import Sequence

from lnre.cli._main import dispatch


def main(argv: Sequence[str] | None = None) -> int:
    """Run the `cooccur` command and return its exit code."""
    return dispatch(__name__, argv)
